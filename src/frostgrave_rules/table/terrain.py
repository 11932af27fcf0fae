"""A table and what stands on it. x runs west to east and y south to north, from a corner; z is up."""

from enum import StrEnum
from typing import NamedTuple

from attrs import frozen


class Point(NamedTuple):
    """A place on or above the table, in inches."""

    x: float
    y: float
    z: float = 0.0

    def __str__(self) -> str:
        return f"({self.x:.1f}, {self.y:.1f}{f', {self.z:.1f}' if self.z else ''})"


class Body(NamedTuple):
    """The upright cylinder that a figure fills. `at` is the centre of its base."""

    at: Point
    radius: float
    height: float


class Shape(StrEnum):
    BOX = "box"
    CYLINDER = "cylinder"


class TerrainKind(StrEnum):
    """What a piece of terrain does."""

    SOLID = "solid"  # walls, rubble and pillars: blocks sight and movement, and can be stood on
    FLOOR = "floor"  # a thin slab or bridge: stood on, and blocks sight and movement through it
    SOFT = "soft"  # undergrowth: walked through, and gives soft cover
    FOG = "fog"  # walked through, and blocks sight
    LADDER = "ladder"  # climbing inside it costs no extra, and passes through floors
    ROUGH = "rough"
    SHALLOW = "shallow"
    DEEP = "deep"
    HOLE = "hole"  # a doorway or gap: nothing solid is there, whatever else overlaps it


@frozen(kw_only=True, cache_hash=True)
class Terrain:
    """A turned box or an upright cylinder. `at` is the centre of its underside."""

    kind: TerrainKind = TerrainKind.SOLID
    shape: Shape = Shape.BOX
    at: Point
    length: float
    """Along x before it is turned; a cylinder's diameter."""
    width: float = 0.0
    height: float = 0.0
    angle: float = 0.0
    """Degrees anticlockwise."""
    rise: float = 0.0
    """How much higher a floor's far end is than its near one, which makes it a ramp."""
    climbable: bool = True
    name: str = ""
    """Pieces that share a name are one building, and count once as intervening terrain."""


@frozen(kw_only=True, cache_hash=True)
class Table:
    """The playing area."""

    width: float = 36.0
    depth: float = 36.0
    terrain: tuple[Terrain, ...] = ()
