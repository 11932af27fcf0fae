"""Figures that must rush at another, and figures that cannot be rushed from afar."""

from collections.abc import Iterator

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, combat, looking, moving
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.extras.creatures.stirring import stirs_of
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag, Quantity
from frostgrave_rules.model.habits import Cue
from frostgrave_rules.model.words.shots import ShotFlag

RUSH, _RUSHING = "rush", "rushing "


def _compelled(ref: Referee, piece: Piece) -> Action | None:
    """What it has to do next, if it is rushing at a figure and can go on."""
    activation = activations.of(ref, piece)
    ids = [tag.removeprefix(_RUSHING) for tag in activation.tags if tag.startswith(_RUSHING)] if activation else []
    if not (ids and ref.playing(ids[0])):
        return None
    kit = ref.kit(piece)
    if foes := ref.foes(piece):
        unable = Flag.CANNOT_ATTACK in kit.flags or activations.refusal(ref, piece, Cost.ACTION, in_combat=True)
        return None if unable or ref[ids[0]] not in foes else Action(ActionKind.FIGHT, figure=piece.id, target=ids[0])
    move = Action(ActionKind.MOVE, figure=piece.id, target=ids[0])
    try:
        moving.check(ref, piece, move)
        for hooks in [each for each in ref.hooked("check") if not isinstance(each, Urges)]:
            hooks.check(ref, piece, move)
        _check_approach(ref, piece, move)
    except RuleViolation:
        return None
    return move


def _check_approach(ref: Referee, piece: Piece, action: Action) -> None:
    for foe in [each for each in ref.enemies(piece) if ShotFlag.ENGAGED_ON_SIGHT in ref.kit(each).flags]:
        limit = looking.facing(ref, foe, piece).ceiling(Quantity.SEEN_FROM)
        legs = moving.way(ref, piece, action) if limit and looking.apart(piece, foe) > limit.amount else ()
        if limit and legs and looking.apart(piece.body._replace(at=legs[-1].end), foe) <= TOUCHING:
            raise RuleViolation(limit.source, f'{piece} must start within {limit.amount}" of {foe} to engage it')


class Urges(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        seen = [each for stir in stirs_of(ref, piece, Cue.RUSHES) if stir.holds for each in stir.reached()]
        seen = [each for each in seen if looking.notices(ref, piece, each) and looking.sees(ref, piece, each)]
        if seen and (activation := activations.of(ref, piece)):
            quarry = min(seen, key=lambda each: looking.apart(piece, each))
            ref.tell(piece, f"must go for {quarry}")
            activations.change(ref, piece, tags=(*activation.tags, _RUSHING + quarry.id))

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.kind is ActionKind.MOVE:
            _check_approach(ref, piece, action)
            for stir in stirs_of(ref, piece, Cue.MOVES) if action.double else ():
                raise RuleViolation(stir.source, f"{piece} makes its moves one at a time, as each sets something off")
        must = _compelled(ref, piece)
        if must and action.what != RUSH and (action.kind, action.target) != (must.kind, must.target):
            raise RuleViolation("Activation", f"{piece} must go for {ref[must.target]}")

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        """The move itself may not be among those that are listed."""
        if (must := _compelled(ref, piece)) and must.kind is ActionKind.MOVE:
            yield Action(ActionKind.SPECIAL, figure=piece.id, what=RUSH)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        self.creature_acts(ref, piece)

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        if must := _compelled(ref, piece):
            (combat.fight if must.kind is ActionKind.FIGHT else moving.perform)(ref, piece, must)
        return must is not None
