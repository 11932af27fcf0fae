"""Markers that have a shape, and siting them.

A shape is a disc about `at`, or a strip from `at` to `to` that is twice `radius` wide.
"""

from collections.abc import Iterator
from math import cos, dist, hypot, radians, sin
from typing import Any

from attrs import evolve

from frostgrave_rules.game import looking, placing
from frostgrave_rules.game.modules import displacing, props
from frostgrave_rules.game.objectives import site
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import choose_site, sites
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.table import sight, space
from frostgrave_rules.table.blocks import Block, block_of
from frostgrave_rules.table.terrain import Body, Point, Shape, Terrain

PROP_RADIUS = 0.5


_CLEAR = 3.0


BESIDE = 0.1
"""A base this near to a prop is in contact with it. A route does not go nearer to a solid one."""


def take_off(ref: Referee, terrain: Terrain) -> None:
    kept = list(ref.table.terrain)
    kept.remove(terrain)
    ref.table = evolve(ref.table, terrain=tuple(kept))
    ref.forget()


def remake(ref: Referee, marker: Marker, **changes: Any) -> Marker:
    """Change a marker, and its terrain on the table with it."""
    changed = evolve(marker, **changes)
    for each in marker.terrain:
        take_off(ref, each)
    ref.add_terrain(*changed.terrain)
    ref.change_marker(marker.id, **changes)
    return changed


def is_beside(piece: Piece, terrain: Terrain) -> bool:
    block, (x, y, z) = block_of(terrain), piece.at
    return block.bottom - piece.height < z < block.top + space.STEP and block.covers(x, y, piece.radius + BESIDE)


def shape_of(terrain: Terrain) -> dict[str, Any]:
    """The fields of a marker that covers the same ground."""
    if terrain.shape is Shape.CYLINDER:
        return {"at": terrain.at, "radius": terrain.length / 2}
    way = cos(radians(terrain.angle)), sin(radians(terrain.angle)), 0.0
    start, end = [looking.along(terrain.at, way, side * terrain.length / 2) for side in (-1, 1)]
    return {"at": start, "to": end, "radius": terrain.width / 2, "facing": terrain.angle}


def middle(marker: Marker) -> Point:
    return placing.between(site(marker), marker.to, 0.5) if marker.to else site(marker)


def footprint(marker: Marker) -> Block:
    at, across = middle(marker), 2 * marker.radius
    if marker.to is None:
        return block_of(Terrain(shape=Shape.CYLINDER, at=at, length=across))
    return block_of(Terrain(at=at, length=dist(site(marker), marker.to), width=across, angle=marker.facing))


def is_on(marker: Marker, at: Point, grow: float = 0.0) -> bool:
    return abs(at.z - site(marker).z) <= space.STEP and footprint(marker).covers(at.x, at.y, grow)


def gap(marker: Marker, piece: Piece) -> float:
    """From the rim of a round marker to a figure's base."""
    return looking.apart(Body(site(marker), marker.radius, 0.0), piece)


def sees(ref: Referee, marker: Marker, piece: Piece) -> bool:
    """A marker's own terrain is not in its way."""
    others = evolve(ref.table, terrain=tuple([each for each in ref.table.terrain if each not in marker.terrain]))
    return sight.sees(others, Body(site(marker), marker.radius, piece.height), piece.body)


def from_line(at: Point, start: Point, end: Point) -> float:
    """Seen from above."""
    dx, dy = end.x - start.x, end.y - start.y
    part = ((at.x - start.x) * dx + (at.y - start.y) * dy) / (dx * dx + dy * dy or 1.0)
    nearest = placing.between(start, end, min(max(part, 0.0), 1.0))
    return hypot(at.x - nearest.x, at.y - nearest.y)


def make_room(ref: Referee) -> None:
    """Whoever terrain has come down on is moved just clear."""
    with displacing.all_at_once(ref):
        for piece in [each for each in ref.on_table if not space.fits(ref.table, each.body)]:
            displacing.put_down(ref, piece, piece.at)
    placing.settle_all(ref)


def places(ref: Referee, what: str, count: int = 1, apart: tuple[str, float] = ("", 0.0)) -> Iterator[Point]:
    """The source sites nothing, so the players take turns to. The default is the free place nearest the centre.

    `apart` is a kind of marker, and how far from any of those a place must be.
    """
    grid = sorted(sites(ref), key=lambda at: dist(at, ref.centre))
    for number in range(count):
        taken = [each.at for each in ref.on_table] + [each.at for each in ref.tokens]
        taken += [each.at for each in ref.markers if each.at and each.radius]
        grid = [at for at in grid if all(dist(at, site(each)) >= apart[1] for each in ref.marked(apart[0]))]
        if not (free := [at for at in grid if all(dist(at, each) >= props._CLEAR for each in taken)]):
            ref.list_unmodelled([f"The table has room for only {number} of {count}: {what}."])
            return
        yield choose_site(ref, number % len(ref.warbands), "place", f"where does the {what} go?", free)


def put_props(ref: Referee, kind: str, count: int = 1) -> None:
    for at in places(ref, kind.replace("_", " "), count):
        ref.add_marker(kind, at=at, radius=props.PROP_RADIUS)
