"""Small boats: rowing, boarding, and being knocked overboard."""

from collections.abc import Iterator, Sequence
from math import dist, hypot

from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import activations, engaging, harm, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Heading, Hooks
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.modules.wilderness import land, rafts
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece, State
from frostgrave_rules.game.travelling import travel
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.options.wilderness import NONE
from frostgrave_rules.model.sheets import Modifier
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table import space
from frostgrave_rules.table.blocks import block_of
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

BOAT, BOARD, STAY = "boat", "board", "stay"
SEATS, SLOWEST, FASTEST = 6, 2, 6
TARGET, HELPING_HANDS = 14, Modifier("a friend aboard", 4)
_ROWED = "rowed"
_LEFT = "Small Boats: a cargo transport aboard, uncontrolled creatures' boarding, and magic that overfills one."
_FINE, _ALONGSIDE = 0.1, 0.25


def _boat_under(ref: Referee, piece: Piece) -> Terrain | None:
    return next((each for each in land.features(ref, BOAT) if rafts.is_on(each, piece.at, piece.radius)), None)


def _crew(ref: Referee, boat: Terrain) -> list[Piece]:
    return [each for each in rafts.riders(ref, boat) if not ref.kit(each).is_object]


def _row(ref: Referee, piece: Piece, boat: Terrain) -> Terrain:
    most = min(SLOWEST + len(_crew(ref, boat)), FASTEST)
    reach = {name: int(rafts.clear_water(ref, boat, way, most)) for name, way in looking.EIGHT_WAYS.items()}
    moves = {
        f"{name} {far}": (way, far) for name, way in looking.EIGHT_WAYS.items() for far in range(reach[name], 0, -1)
    }
    if moves and (answer := str(ref.ask(piece, "row", "where does the boat go?", (STAY, *moves)))) != STAY:
        boat = rafts.carry(ref, boat, *moves[answer])
        ref.tell(piece, f"rows to {boat.at}", "move")
        for rider in rafts.riders(ref, boat):
            placing.came_to_rest(ref, rider.id, "push")
    return boat


def _places(ref: Referee, piece: Piece, boat: Terrain, z: float) -> list[Point]:
    """A grid over a boat and round it, the nearest to a figure first."""
    steps = int((hypot(boat.length, boat.width) / 2 + 2 * piece.radius) / rafts.STEP) + 2
    offsets = [step * rafts.STEP for step in range(-steps, steps + 1)]
    grid = [Point(boat.at.x + x, boat.at.y + y, z) for x in offsets for y in offsets]
    return sorted(grid, key=lambda at: dist(at, piece.at))


def _seat(ref: Referee, piece: Piece, boat: Terrain) -> Point | None:
    if len(_crew(ref, boat)) >= SEATS:
        return None
    places = _places(ref, piece, boat, block_of(boat).top)
    return next((at for at in places if rafts.is_on(boat, at) and placing.can_stand(ref, piece, at)), None)


def _is_in_water(ref: Referee, at: Point) -> bool:
    return at.z < space.LEVEL and activations.is_water(ref, at)


def _to_board(ref: Referee, piece: Piece) -> tuple[Terrain, Point] | None:
    for boat in land.features(ref, BOAT) if _is_in_water(ref, piece.at) else ():
        if block_of(boat).covers(piece.at.x, piece.at.y, piece.radius + _ALONGSIDE) and (at := _seat(ref, piece, boat)):
            return boat, at
    return None


def _put(ref: Referee, piece: Piece, at: Point, how: str) -> None:
    ref.tell(placing.place(ref, ref[piece.id], at), f"{how} at {at}", "move")


def _bars(ref: Referee, piece: Piece, boat: Terrain, before: Point, at: Point) -> bool:
    """Whether a step would take a figure aboard from the water, or when there is no seat for it."""
    block, grow = block_of(boat), piece.radius - space.LEVEL
    if at.z > block.top + space.LEVEL or not block.covers(at.x, at.y, grow) or block.covers(before.x, before.y, grow):
        return False
    full = len([each for each in _crew(ref, boat) if each.id != piece.id]) >= SEATS
    return full or (_is_in_water(ref, before) and not land.is_airborne(ref, piece))


def _short_of_boats(ref: Referee, piece: Piece, legs: Sequence[Leg]) -> list[Leg] | None:
    boats = land.features(ref, BOAT)
    for number, leg in enumerate(legs) if boats else ():
        steps, before = int(dist(leg.start, leg.end) / _FINE) + 1, leg.start
        for step in range(1, steps + 1):
            at = placing.between(leg.start, leg.end, step / steps)
            # A walk up to a deck is a straight slope, so the figure is really still as low as it began.
            low = before._replace(z=leg.start.z) if leg.how == "walk" else before
            if any(_bars(ref, piece, each, low, at) for each in boats):
                return [*legs[:number], *[leg._replace(end=low)] * (leg.how == "walk" and step > 1)]
            before = at
    return None


class Boats(Hooks):
    def check_start(self, state: State) -> None:
        for each in state.table.terrain if state.rules.options.wilderness != NONE else ():
            shaped = each.kind is TerrainKind.FLOOR and space.LEVEL < each.height <= space.STEP
            if land.is_called(each, BOAT) and not (shaped and each.at.z == each.rise == 0):
                raise BadArgument(f'{each.name} must be a level floor on the ground, up to {space.STEP}" high')

    def game_begins(self, ref: Referee) -> None:
        if land.features(ref, BOAT):
            ref.list_unmodelled([_LEFT])

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        if piece.at.z and _boat_under(ref, piece):
            yield condition("Aboard a Boat", ref.rules)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        boat = _boat_under(ref, piece) if piece.side is not None else None
        if boat and all(each.to != boat.at for each in ref.marked(_ROWED)):
            ref.add_marker(_ROWED, to=_row(ref, piece, boat).at)

    def turn_ends(self, ref: Referee) -> None:
        for marker in ref.marked(_ROWED):
            ref.remove_marker(marker)

    def cuts_move_short(self, ref: Referee, piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        if (short := _short_of_boats(ref, piece, legs)) is not None:
            travel(ref, piece, short, moves=0)
        return short is not None

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if _to_board(ref, piece) and not activations.refusal(ref, piece, Cost.ACTION):
            yield Action(ActionKind.SPECIAL, figure=piece.id, what=BOARD)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        found = _to_board(ref, piece)
        assert found
        activations.spend(ref, piece, Cost.ACTION)
        bonus = [HELPING_HANDS] * any(each.side == piece.side for each in _crew(ref, found[0]))
        if harm.test(ref, piece, Stat.MOVE, TARGET, name="Move Roll to board", bonus=bonus).passed:
            _put(ref, piece, found[1], "climbs aboard")
            engaging.meet(ref, piece)
            placing.came_to_rest(ref, piece.id, "push")

    def pushed_back(self, ref: Referee, piece: Piece, direction: Heading, inches: float) -> float:
        """One that keeps its feet goes no further than the side."""
        if not (boat := _boat_under(ref, piece)) or land.is_airborne(ref, piece):
            return inches
        if harm.test(ref, piece, Stat.MOVE, TARGET, Fact.FALLING, name="Move Roll to stay aboard").passed:
            while inches > 0 and not rafts.is_on(boat, looking.along(piece.at, direction, inches)):
                inches -= _FINE
            return max(inches, 0.0)
        block, pushed = block_of(boat), looking.along(piece.at, direction, inches)
        outside = [at for at in _places(ref, piece, boat, 0.0) if not block.covers(at.x, at.y, piece.radius + _FINE)]
        outside.sort(key=lambda at: (not activations.is_water(ref, at), dist(at, pushed)))
        clear = (
            at for at in outside if all(looking.apart(each, at) > piece.radius + _FINE for each in ref.others(piece))
        )
        if (at := next((at for at in clear if placing.can_stand(ref, piece, at)), None)) is None:
            return inches
        _put(ref, piece, at, "falls overboard")
        return 0.0
