"""A transport as a marker: its `number` is the supply points aboard, and its `facing` the way that it lies."""

from collections.abc import Iterator
from math import cos, dist, radians, sin

from attrs import evolve

from frostgrave_rules.game import harm
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.reporting import TRANSPORT_LOST
from frostgrave_rules.game.state import Feat, Marker, Piece, Token
from frostgrave_rules.model.reports import Award
from frostgrave_rules.model.words.supplies import SupplyFlag
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Body, Point
from frostgrave_rules.warbands.household import adds, says

CART = "transport"
HALF_WIDTH, CLEARS = 1.0, 0.5
_ALONG = (-1.0, -0.5, 0.0, 0.5, 1.0)
_ADJACENT = 0.1


def place_of(cart: Marker) -> Point:
    assert cart.at
    return cart.at


def owner_of(cart: Marker) -> int:
    assert cart.player is not None
    return cart.player


def fitted(ref: Referee, cart: Marker, quantity: str) -> int:
    return sum(adds(each, quantity) for each in ref.warbands[owner_of(cart)].transport)


def spine(at: Point, facing: float) -> list[Point]:
    """The centres of the circles that make up its 2" by 4"."""
    angle = radians(facing)
    return [Point(at.x + each * cos(angle), at.y + each * sin(angle)) for each in _ALONG]


def gap(piece: Piece, at: Point, facing: float) -> float:
    return min(dist(each, piece.at) for each in spine(at, facing)) - HALF_WIDTH - piece.radius


def beside(ref: Referee, piece: Piece) -> list[Marker]:
    return [each for each in ref.marked(CART) if gap(piece, place_of(each), each.facing) <= _ADJACENT]


def has_room(ref: Referee, cart: Marker, at: Point, pusher: str = "") -> bool:
    """Only the part of it that is over the table is asked about."""
    floats = any(says(each, SupplyFlag.FLOATS) for each in ref.warbands[owner_of(cart)].transport)
    others = [it for each in ref.marked(CART) if each.id != cart.id for it in spine(place_of(each), each.facing)]
    for part in spine(at, cart.facing):
        if (
            0 <= part.x <= ref.table.width
            and 0 <= part.y <= ref.table.depth
            and (
                not space.fits(ref.table, Body(part._replace(z=CLEARS), HALF_WIDTH, HALF_WIDTH))
                or (space.is_deep(ref.table, part) and not floats)
                or any(dist(part, each) < 2 * HALF_WIDTH for each in others)
            )
        ):
            return False
    return all(gap(each, at, cart.facing) > -1e-6 for each in ref.on_table if each.id != pusher)


def stowed(cart: Marker) -> str:
    return f"aboard {cart.id}"


def treasure_on(ref: Referee, cart: Marker) -> list[Token]:
    return [each for each in ref.tokens if each.in_play and each.held == stowed(cart)]


def stock(ref: Referee, player: int, points: int, why: str) -> None:
    if points:
        ref.feats += (Feat(player=player, kind="award", what=why, award=Award(why=why, supplies=points)),)
        ref.tell(player, f"{'gains' if points > 0 else 'loses'} {abs(points)} supply points: {why}")


def unload(ref: Referee, cart: Marker, points: int, why: str) -> int:
    """Gives how many there were to take."""
    points = min(points, cart.number)
    ref.change_marker(cart.id, number=cart.number - points)
    stock(ref, owner_of(cart), -points, why)
    return points


def secure(ref: Referee, cart: Marker) -> None:
    for token in treasure_on(ref, cart):
        ref.change_token(token.id, held="", secured_by=cart.player)
        ref.tell(cart.id, f"secures {token.id}", "treasure")


def take_away(ref: Referee, cart: Marker, how: str) -> None:
    """Any treasure that is still on it stays behind."""
    ref.remove_marker(cart)
    ref.tell(cart.id, how)
    for token in treasure_on(ref, cart):
        ref.change_token(token.id, held="", at=harm.resting_place(ref, token.at))


def destroy(ref: Referee, cart: Marker) -> None:
    unload(ref, cart, cart.number, "the wreck of its transport")
    ref.feat(owner_of(cart), TRANSPORT_LOST)
    take_away(ref, cart, "is destroyed")


def berths(ref: Referee, cart: Marker, home: Point) -> Iterator[Point]:
    """Where it could start, wholly on the table, the nearest to home first."""
    across, along = range(2, int(ref.table.width) - 1), range(2, int(ref.table.depth) - 1)
    places = sorted((Point(float(x), float(y)) for x in across for y in along), key=lambda at: dist(at, home))
    return (at for at in places if has_room(ref, evolve(cart, at=at), at))
