"""Who else a shot reaches on the table."""

from math import dist

from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.sheets import View
from frostgrave_rules.model.words.shots import ShotQuantity
from frostgrave_rules.resolve.shot_effects import deafened
from frostgrave_rules.table import sight


def reached(ref: Referee, piece: Piece, target: Piece, view: View, reach: float) -> tuple[list[Piece], list[Piece]]:
    """The figures that a shot may fall on, and the others that it attacks as well."""
    if half_inches := view.changed(ShotQuantity.SPREAD, 0):
        centre = target.at if view.find(ShotQuantity.SPOT_ROLL) else target
        near = [each for each in _solid(ref, target) if looking.apart(centre, each) <= half_inches / 2]
        if centre is target:
            return [target], [each for each in near if each.id != piece.id]
        return [target], [each for each in near if sight.sees(ref.table, target.body, each.body)]
    combat = looking.combat_of(ref, target)
    if not (most := view.changed(ShotQuantity.PIERCES, 0)):
        return combat, []
    behind = [each for each in _solid(ref, piece) if each not in combat and _is_behind(piece, target, each)]
    behind = [each for each in behind if looking.apart(piece, each) <= reach and looking.sees(ref, piece, each)]
    return combat, sorted(behind, key=lambda each: looking.apart(piece, each))[:most]


def _solid(ref: Referee, but: Piece) -> list[Piece]:
    return [each for each in ref.others(but) if Flag.UNTOUCHABLE not in ref.kit(each).flags]


def _is_behind(piece: Piece, target: Piece, other: Piece) -> bool:
    """Whether the line from centre to centre goes on through its base."""
    length, further = dist(piece.at, target.at), dist(piece.at, other.at)
    on_line = [start + (end - start) * further / length for start, end in zip(piece.at, target.at, strict=True)]
    return further > length and dist(on_line, other.at) <= other.radius


def deafen(ref: Referee, piece: Piece, view: View, done: list[Piece]) -> None:
    """The noise of a shot, for those that the shot itself has not dealt with."""
    if not view.find(ShotQuantity.DIN_RADIUS):
        return
    for other in _solid(ref, piece):
        if all(other.id != each.id for each in done) and ref.playing(other.id) and not ref.kit(other).is_object:
            figure = ref.felt(ref[other.id])
            harm.update(ref, deafened(ref.chance, view, ref.who(other), figure, looking.apart(piece, other)), piece)
