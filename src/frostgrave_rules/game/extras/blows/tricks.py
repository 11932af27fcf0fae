"""The special actions that tricks and modifications give."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, harm, looking, treasure, turns
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Phase, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.triggers import Moment
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.resolve.aftermath import outright
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.triggering import Armed, Party, at

LEADS_WITHIN = 3


class Openings(Hooks):
    """What a figure may declare on activating, for no action."""

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        yield from (Action(ActionKind.SPECIAL, figure=piece.id, what=source) for source in _open(ref, piece))

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        declared = _open(ref, piece)[action.what]
        activations.tag(ref, piece, action.what)
        ref.tell(piece, f"uses {action.what}", "action")
        harm.change(ref, piece, outright(ref.chance, declared))
        if most := declared.primed.trigger.then.leads:
            _lead(ref, ref[piece.id], most)


def _open(ref: Referee, piece: Piece) -> dict[str, Armed]:
    view, activation = ref.kit(piece).view, activations.of(ref, piece)
    if not view.sheet.triggers or activation is None or activation.taken:
        return {}
    found = [
        each for each in at(Moment.ACTIVATES, Party(ref.who(piece), view)) if each.primed.source not in activation.tags
    ]
    return {each.primed.source: each for each in found if not each.primed.trigger.then.leads or _followers(ref, piece)}


def _followers(ref: Referee, piece: Piece) -> list[Piece]:
    if ref.phase is not Phase.SOLDIER or len(ref.activations) > 1 or Flag.NO_GROUP in ref.kit(piece).flags:
        return []
    idle = [each for each in turns.due(ref)[0] if not each.activated and Flag.NO_GROUP not in ref.kit(each).flags]
    return [each for each in idle if each.side == piece.side and looking.apart(piece, each) <= LEADS_WITHIN]


def _lead(ref: Referee, piece: Piece, most: int) -> None:
    group: list[Piece] = []
    for each in _followers(ref, piece):
        if len(group) < most and ref.ask(piece, "lead", f"bring {each} into the group?", (True, False), source=each.id):
            group.append(each)
    activations.change(ref, piece, must_move=bool(group))
    for each in group:
        activations.begin(ref, ref[each.id], group=True)


class Repairs(Hooks):
    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        view = ref.kit(piece).view
        for source, _ in view.added(BlowQuantity.SELF_REPAIR)[:1]:
            hurt = piece.figure.health < view.value(Stat.HEALTH)
            if hurt and not activations.refusal(ref, piece, Cost.EITHER, in_combat=True):
                yield Action(ActionKind.SPECIAL, figure=piece.id, what=source)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.EITHER)
        ref.tell(piece, f"uses {action.what}", "action")
        harm.change(ref, piece, Change(healing=ref.kit(piece).plus(0, BlowQuantity.SELF_REPAIR)))


class Lifting(Hooks):
    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        kit, activation = ref.kit(piece), activations.of(ref, piece)
        lifter = BlowFlag.LIFTS_FREELY in kit.flags and kit.view.flagged(BlowFlag.LIFTS_FREELY)
        if lifter and activation and BlowFlag.LIFTS_FREELY not in activation.tags and not ref.foes(piece):
            for token in [each for each in ref.tokens if each.loose and not each.held]:
                if treasure.touches(piece, token) and not treasure.cannot_take(ref, piece, token):
                    yield Action(ActionKind.SPECIAL, figure=piece.id, what=lifter.source, target=token.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        token = ref.token(action.target)
        assert token
        activations.tag(ref, piece, BlowFlag.LIFTS_FREELY.value)
        treasure.grasp(ref, piece, token)
