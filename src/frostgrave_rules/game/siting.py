"""Laying out a table, and choosing places on it."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import dist, hypot, sqrt

from frostgrave_rules.game import placing
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import EDGES
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.table import space
from frostgrave_rules.table.ruins import cleared
from frostgrave_rules.table.terrain import Body, Point, Shape, Terrain, TerrainKind

COMPASS = {"east": (1, 0), "north": (0, 1), "west": (-1, 0), "south": (0, -1)}
"""Anticlockwise."""
DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
THICK, DOOR_WIDTH, DOOR_HEIGHT = 0.3, 2.0, 2.25
_SITE_GRID, _SITES_OFFERED = 1.5, 12


def off(at: Point, x: float, y: float, z: float = 0.0) -> Point:
    return Point(round(at.x + x, 6), round(at.y + y, 6), at.z + z)


def from_centre(ref: Referee, east: float, north: float, up: float = 0.0) -> Point:
    return off(ref.centre, east, north, up)


def cross(at: Point, inches: float) -> list[Point]:
    """Four points round another, in the order of `COMPASS`."""
    return [off(at, x * inches, y * inches) for x, y in COMPASS.values()]


def square(ref: Referee, inches: float) -> list[Point]:
    """The corners of a square, each so far from the centre."""
    side = inches / sqrt(2)
    return [from_centre(ref, east, north) for north, east in product((-side, side), repeat=2)]


def clear(ref: Referee, radius: float, *places: Point) -> None:
    for at in places:
        ref.table = cleared(ref.table, at, radius)


def footing(ref: Referee, at: Point) -> Point:
    """The lowest place there that a figure can stand in. If there is none, terrain makes way."""
    if not (places := space.surfaces(ref.table, at.x, at.y, 0.5, 1.25)):
        clear(ref, 1, at)
    return places[0] if places else at


def pillar(at: Point, height: float) -> Terrain:
    return Terrain(shape=Shape.CYLINDER, at=at, length=1.0, height=height, climbable=False)


def walls(at: Point, side: float, height: float, name: str) -> list[Terrain]:
    """A square room, `side` across on the outside."""
    return [
        Terrain(at=middle, length=THICK, width=side, height=height, angle=90.0 * quarter, name=name)
        for quarter, middle in enumerate(cross(at, (side - THICK) / 2))
    ]


def door(at: Point, side: float, facing: str, name: str, level: float = 0.0) -> Terrain:
    """An opening in the middle of one wall of such a room."""
    (x, y), half = COMPASS[facing], (side - THICK) / 2
    return Terrain(
        kind=TerrainKind.HOLE,
        at=off(at, x * half, y * half, level),
        length=THICK + 0.2,
        width=DOOR_WIDTH,
        height=DOOR_HEIGHT,
        angle=90.0 * abs(y),
        name=name,
    )


def beyond(at: Point, middle: Point, side: float) -> float:
    """How far a point is outside a square, seen from above."""
    return hypot(max(abs(at.x - middle.x) - side / 2, 0), max(abs(at.y - middle.y) - side / 2, 0))


def starting_edges(ref: Referee) -> tuple[str, ...]:
    """A player who starts in a corner has both of its edges."""
    return tuple([edge for edge in EDGES if any(edge in start for start in ref.edges)])


def sites(ref: Referee) -> list[Point]:
    """A grid of places at ground level with room for any figure."""
    columns, rows = int(ref.table.width / _SITE_GRID), int(ref.table.depth / _SITE_GRID)
    grid = [Point(x * _SITE_GRID, y * _SITE_GRID) for x, y in product(range(1, columns), range(1, rows))]
    return [at for at in grid if space.fits(ref.table, Body(at, **placing.BIG_BASE))]


def sides_of(ref: Referee, piece: Piece, at: Point, inches: float) -> dict[str, Point]:
    """The places so far from a point where a figure can stand, by compass direction."""
    places = zip(COMPASS, cross(at, inches), strict=True)
    return {name: place for name, place in places if placing.can_stand(ref, piece, place)}


def chosen(ref: Referee, chooser: Piece | int, question: str, places: dict[str, Point]) -> Point | None:
    if len(places) < 2:
        return next(iter(places.values()), None)
    return ref.choose(chooser, "place", question, places)


def choose_site(ref: Referee, player: int, kind: str, question: str, places: list[Point]) -> Point:
    """One of an even spread of the places. The first is advised."""
    offered = {str(at): at for at in places[:: -(-len(places) // _SITES_OFFERED)]}
    return ref.choose(player, kind, question, offered)


def grid(ref: Referee, piece: Piece, inches: float) -> Iterator[Point]:
    """The places to stand within so far of a figure, an inch apart, as a decision can only list its answers."""
    steps = range(-int(inches), int(inches) + 1)
    for east, north in product(steps, steps):
        at = Point(piece.at.x + east, piece.at.y + north)
        if 0 < hypot(east, north) <= inches and not is_off_table(ref, at):
            yield from space.surfaces(ref.table, at.x, at.y, piece.radius, piece.height)


def from_enemies(ref: Referee, piece: Piece, at: Point) -> float:
    return min([dist(at, each.at) for each in ref.enemies(piece)], default=0.0)


def choose_place(ref: Referee, chooser: Piece | int, question: str, places: Iterable[Point]) -> Point:
    """The first is the default."""
    named = {str(at): at for at in places}
    return ref.choose(chooser, "place", question, named)
