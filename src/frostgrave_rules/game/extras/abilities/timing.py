"""Items that give actions, activations and initiative, or that last until their user next activates."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.game import activations, knacks, looking
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import aiming, effects
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Extra, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.words.table import TableFlag, TableQuantity

MOST_ACTIONS = 3
_BRIEF = "briefly under "
_QUICKENED = "quickened"
"""The tag of a figure to which the Initiative Roll has given another action."""


def _quicken(use: Use, done: Done) -> None:
    activations.add(use.ref, use.piece, use.magic.deeds[0].amount)


def _halt(use: Use, done: Done) -> None:
    activations.finish(use.ref, use.piece)


def _check_briefly(use: Use) -> None:
    if any(each.lasting == use.magic.lasting for each in use.piece.figure.effects):
        raise use.refusal(f"{use.piece} already has {use.magic.lasting}")


def _briefly(use: Use, done: Done) -> None:
    assert use.magic.lasting
    use.ref.tag(use.piece.id, _BRIEF + use.magic.lasting.id)


def _callable(use: Use) -> Iterator[Piece]:
    ref, piece = use.ref, use.piece
    due = [each.figure for each in ref.extras]
    for each in ref.others(piece):
        soldier = each.figure.type.kind in (FigureKind.SOLDIER, FigureKind.CREATURE)
        idle = not each.activated and each.id not in due and TableFlag.STEED not in ref.kit(each).flags
        near = looking.apart(piece, each) <= aiming.reach(use)
        if soldier and idle and near and each.side == piece.side and aiming.fits(ref, use.magic, each):
            yield each


def _leads(use: Use) -> bool:
    return Flag.CASTS in use.ref.kit(use.piece).flags


def _check_call(use: Use) -> None:
    if all(each.id != use.action.target for each in _callable(use)):
        raise use.refusal(f"{use.action.target!r} is no figure within reach that it can call, and has yet to activate")
    if not _leads(use) and any(each.taken or each.figure != use.piece.id for each in use.ref.activations):
        raise use.refusal(f"{use.piece} can only form a group before it acts")


def _call(use: Use, done: Done) -> None:
    """A spellcaster's call is answered later in its phase. Anyone else's makes a group of two."""
    ref, called = use.ref, use.subject
    if _leads(use):
        ref.tell(called, "will activate in this phase")
        ref.extras += (Extra(figure=called.id, phase=ref.phase),)
    else:
        activations.change(ref, use.piece, must_move=True)
        activations.begin(ref, called, group=True)


def _calls(use: Use) -> Iterator[Action]:
    return (evolve(use.action, target=each.id) for each in _callable(use))


def _check_tend(use: Use) -> None:
    if use.ref.foes(use.subject):
        raise use.refusal(f"{use.subject} is in combat")


PLAYS = {
    "tend": Play(check=_check_tend),
    "quicken": Play(_quicken),
    "halt": Play(_halt),
    "briefly": Play(_briefly, _check_briefly),
    "beckon": Play(_call, _check_call, things=_calls),
}


class Timing(Hooks):
    def initiative_bonus(self, ref: Referee, player: int) -> int:
        bonus = 0
        for piece in [each for each in ref.on_table if each.side == player]:
            sight = knacks.ready(ref, piece, TableQuantity.FORESIGHT)
            if sight and knacks.offer(ref, piece, sight, "on this Initiative Roll", advice=ref.turn > 1):
                bonus += sight.amount
        return bonus

    def initiative_rolled(self, ref: Referee, player: int, natural: int) -> None:
        for piece in [each for each in ref.on_table if each.side == player]:
            if (gift := knacks.ready(ref, piece, TableQuantity.QUICKENS_ON)) and natural == gift.amount:
                ref.tag_for_turn(piece.id, _QUICKENED)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if brief := [tag for tag in piece.tags if tag.startswith(_BRIEF)]:
            ref.untag(piece.id, *brief)
            effects.end_all(ref, piece, lambda lasting: _BRIEF + lasting.id in brief)
        if _QUICKENED in piece.turn_tags and (activation := activations.of(ref, piece)):
            ref.untag(piece.id, _QUICKENED)
            limit = ref.kit(piece).action_limit
            if activation.actions < (MOST_ACTIONS if limit is None else min(limit, MOST_ACTIONS)):
                ref.tell(piece, "has an extra action", "action")
                activations.add(ref, piece, 1)
