"""Laying out the middle of the table: clearings, walls and rooms."""

from math import hypot

from frostgrave_rules.game.referee import Referee
from frostgrave_rules.table.ruins import cleared
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

COMPASS = {"east": (1, 0), "north": (0, 1), "west": (-1, 0), "south": (0, -1)}
"""Anticlockwise."""
DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
THICK, DOOR_WIDTH, DOOR_HEIGHT = 0.3, 2.0, 2.25


def off(at: Point, x: float, y: float, z: float = 0.0) -> Point:
    return Point(round(at.x + x, 6), round(at.y + y, 6), at.z + z)


def cross(at: Point, inches: float) -> list[Point]:
    """Four points round another, in the order of `COMPASS`."""
    return [off(at, x * inches, y * inches) for x, y in COMPASS.values()]


def clear(ref: Referee, radius: float, *places: Point) -> None:
    for at in places:
        ref.table = cleared(ref.table, at, radius)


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
