"""Slippery ice: all of an icy table, and a frozen lake or a floe on any."""

from collections.abc import Sequence

from frostgrave_rules.game import harm, looking, placing, pushing
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.modules.wilderness import land
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.travelling import travel
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.resolve.events import Event
from frostgrave_rules.table import space
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point

SLIP_TARGET, SLIP_DAMAGE, SLIDE = 12, 1, 2.0
LAKE, FLOE, HOLE = "frozen lake", "ice floe", "broken ice"
_SLACK = 1e-6


def _is_over(ref: Referee, at: Point, *names: str) -> bool:
    return any(land.is_on(ref, at, each) for each in land.features(ref, *names))


def _is_slippery(ref: Referee, at: Point) -> bool:
    return (land.dominant(ref) == "ice" or _is_over(ref, at, LAKE, FLOE)) and not space.is_deep(ref.table, at)


def _first(legs: Sequence[Leg], inches: float) -> list[Leg]:
    """As much of a way as costs so much."""
    taken = []
    for leg in legs:
        if leg.cost > inches + _SLACK:
            if leg.how == "walk" and inches > _SLACK:
                taken.append(leg._replace(end=placing.between(leg.start, leg.end, inches / leg.cost), cost=inches))
            break
        taken.append(leg)
        inches -= leg.cost
    return taken


def _slip(ref: Referee, piece: Piece, natural: int) -> None:
    ref.tell(piece, "slips")
    harm.drop_treasure(ref, piece)
    harm.hurt(ref, piece, SLIP_DAMAGE, "from slipping")
    if natural == 1 and _is_over(ref, piece.at, LAKE):
        ref.add_marker(HOLE, terrain=(land.water(piece.at, piece.radius, HOLE),))
        ref.tell(piece, "goes through the ice")
    elif natural == 1 and _is_over(ref, piece.at, FLOE):
        ref.tell(piece, "tips the floe over")
        land.replace(ref, next(each for each in land.features(ref, FLOE) if land.is_on(ref, piece.at, each)))
        placing.settle_all(ref)
    elif ref.playing(piece.id):
        pushing.sweep(ref, piece, looking.random_heading(ref, piece), SLIDE)


def _stumbles(ref: Referee, piece: Piece, before: list[Leg]) -> bool:
    """The roll for a move that begins where these legs end. A figure that fails it gets no further."""
    if not _is_slippery(ref, before[-1].end if before else piece.at):
        return False
    logged = len(ref.chance.log)
    if land.terrain_roll(ref, piece, SLIP_TARGET, "slipping", Fact.FALLING).passed:
        return False
    rolls = [each for each in ref.chance.log[logged:] if isinstance(each, Event) and each.dice]
    if before:
        travel(ref, ref[piece.id], before, moves=0)
    if ref.playing(piece.id) and not (before and ref.foes(ref[piece.id])):
        _slip(ref, ref[piece.id], rolls[-1].dice[-1] if rolls else 0)
    return True


class Ice(Hooks):
    def cuts_move_short(self, ref: Referee, piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        if not legs or land.is_airborne(ref, piece):
            return False
        later = piece.moves > moves
        if later and _stumbles(ref, piece, []):
            return True
        inches = ref.kit(piece).move / (2 if later else 1)
        goes_on = moves > 1 and sum([leg.cost for leg in legs]) > inches + _SLACK
        return goes_on and _stumbles(ref, ref[piece.id], _first(legs, inches))
