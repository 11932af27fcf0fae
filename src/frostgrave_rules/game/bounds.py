"""The table's edges and corners."""

from frostgrave_rules.game import looking
from frostgrave_rules.game.hooks import CORNERS, EDGES
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.table.terrain import Point

_INSIDE = 1.0


def is_off_table(ref: Referee, at: Point) -> bool:
    return not (0 <= at.x <= ref.table.width and 0 <= at.y <= ref.table.depth)


def edge_beyond(ref: Referee, at: Point) -> str:
    return "west" if at.x < 0 else "east" if at.x > ref.table.width else "south" if at.y < 0 else "north"


def inward(ref: Referee, edge: str, at: Point) -> float:
    """How far a point is from an edge; below 0 if it is beyond it."""
    return {"south": at.y, "north": ref.table.depth - at.y, "west": at.x, "east": ref.table.width - at.x}[edge]


def on_the_table(ref: Referee, at: Point, margin: float = 0.5) -> Point:
    return Point(
        min(max(at.x, margin), ref.table.width - margin), min(max(at.y, margin), ref.table.depth - margin), at.z
    )


def corner(ref: Referee, name: str) -> Point:
    return Point(ref.table.width * name.endswith("east"), ref.table.depth * name.startswith("north"))


def home(ref: Referee, edge: str) -> Point:
    """The middle of an edge, or a corner."""
    if edge in CORNERS:
        return corner(ref, edge)
    x, y = {"south": (0.5, 0), "north": (0.5, 1), "west": (0, 0.5), "east": (1, 0.5)}[edge]
    return Point(x * ref.table.width, y * ref.table.depth)


def just_inside(ref: Referee, at: Point) -> Point:
    """Where something comes on, at a point of an edge."""
    return looking.along(at, looking.heading(at, ref.centre), _INSIDE)


def random_edge(ref: Referee) -> str:
    return ref.draw(None, "roll for the edge", EDGES)
