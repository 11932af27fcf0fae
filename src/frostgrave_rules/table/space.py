"""Where a figure can be: what it bumps into, stands on and clings to."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, hypot, sin, tau

from frostgrave_rules.table.blocks import EPS, FAR, Block, Scene, along, block_of, scene_of
from frostgrave_rules.table.terrain import Body, Point, Table, Terrain, TerrainKind

STEP = 0.5
"""A figure walks over anything this low. It is the height that stops a Push."""
GRIP = 0.1
"""How far from its base a figure can hold on to something."""
LEVEL = 0.01
"""Heights that differ by less are the same."""


def obstacles(scene: Scene, at: Point, radius: float, height: float) -> list[Block]:
    """The solid blocks that a body is inside. On a ladder it passes through floors."""
    x, y, z = at
    found = [
        block
        for block in scene.solid.at(x, y, radius - EPS)
        if block.bottom - height + EPS < z - block.lift(x, y) < block.top - EPS
    ]
    if found and on_ladder(scene, at, radius):
        return [block for block in found if block.piece.kind is not TerrainKind.FLOOR]
    return found


def on_ladder(scene: Scene, at: Point, radius: float) -> bool:
    return any(block.bottom - LEVEL < at.z < block.top + STEP for block in scene.ladders.at(at.x, at.y, radius))


def tops(scene: Scene, x: float, y: float, grow: float) -> list[float]:
    """The heights of the ground and of every top that a base overlaps, lowest first."""
    found = {block.top + block.lift(x, y) for block in scene.solid.at(x, y, grow)}
    return [0.0, *sorted([top for top in found if top > 0])] if found else [0.0]


def footed(scene: Scene, at: Point, radius: float) -> bool:
    """Whether some of a base is on a surface."""
    return at.z < LEVEL or any(abs(top - at.z) < LEVEL for top in tops(scene, at.x, at.y, radius + GRIP))


def has_room(scene: Scene, at: Point, radius: float, height: float) -> bool:
    return scene.holds(at) and at.z > -EPS and not obstacles(scene, at, radius, height)


def is_held(scene: Scene, at: Point, radius: float, height: float) -> bool:
    if footed(scene, at, radius) or on_ladder(scene, at, radius):
        return True
    walls = scene.solid.at(at.x, at.y, radius + GRIP)
    return any(is_grip(block) and block.bottom - height - LEVEL < at.z < block.top + LEVEL for block in walls)


def is_grip(block: Block) -> bool:
    return block.piece.climbable and not block.slope


def first_hit(
    scene: Scene, a: Point, b: Point, radius: float, height: float, over: float
) -> tuple[float, Block | None]:
    """How far along a line a body gets, and what stops it. It passes whatever is at most `over` above its feet."""
    soonest, hit = 1.0, None
    for block in scene.solid.near(a[0], a[1], b[0], b[1], radius):
        span = block.meet(a, b, radius - EPS, block.bottom - height + EPS, block.top - over - EPS)
        if span and span[0] < soonest:
            soonest, hit = span[0], block
    return soonest, hit


def fits(table: Table, body: Body) -> bool:
    """Whether the body's centre is on the table, and no part of it is inside anything solid."""
    return has_room(scene_of(table), *body)


def supported(table: Table, body: Body) -> bool:
    """Whether it stands on something, or clings to a climbable wall or a ladder."""
    return is_held(scene_of(table), *body)


def surfaces(table: Table, x: float, y: float, radius: float, height: float) -> list[Point]:
    """Every place above (x, y) where such a body can stand, lowest first."""
    scene = scene_of(table)
    places = (Point(x, y, top) for top in tops(scene, x, y, EPS))
    return [place for place in places if has_room(scene, place, radius, height)]


def _rings(x: float, y: float, within: float) -> Iterator[tuple[float, float]]:
    """Places ever further from (x, y), beginning with itself."""
    yield x, y
    far = 0.0
    while far < within:
        far = min(far + max(0.125, far / 6), within)
        count = 8 if far < 0.3 else 16 if far < 1.5 else 32
        for i in range(count):
            yield x + far * cos(tau * i / count), y + far * sin(tau * i / count)


def _walled(scene: Scene, a: Point, b: Point) -> bool:
    """Whether a wall lies between two places. One that the first is inside does not count."""
    for block in scene.solid.near(a.x, a.y, b.x, b.y, 0.0):
        span = block.meet(a, b, EPS, block.bottom - STEP, block.top - STEP - EPS)
        if span and span[0] > 0:
            return True
    return False


@lru_cache(maxsize=2048)
def landing(table: Table, body: Body) -> Point:
    """The highest surface at or below a body, nudged so that it fits. Clinging does not count."""
    scene, ((x, y, z), radius, height) = scene_of(table), body
    x, y = min(max(x, 0.0), table.width), min(max(y, 0.0), table.depth)
    below = Point(x, y, max(top for top in tops(scene, x, y, EPS) if top <= max(z, 0.0) + LEVEL))
    if place := room_near(table, Body(below, radius, height), (), within=2 * radius + 1):
        return place
    # Wedged in a gap narrower than its base, it rests on what wedges it. The highest top always has room.
    places = [Point(x, y, top) for top in tops(scene, x, y, radius)]
    return next((place for place in places if place.z >= below.z and has_room(scene, place, radius, height)), below)


def room_near(table: Table, body: Body, others: Sequence[Body], *, within: float) -> Point | None:
    """The nearest standing place at about this level that is clear of the others, and not through a wall."""
    scene, (at, radius, height) = scene_of(table), body
    close = [other for other in others if hypot(other.at.x - at.x, other.at.y - at.y) < within + radius + other.radius]
    for x, y in _rings(at.x, at.y, min(within, table.width + table.depth)):
        beside = [other for other in close if hypot(other.at.x - x, other.at.y - y) < radius + other.radius - EPS]
        for z in tops(scene, x, y, EPS):
            if abs(z - at.z) > STEP + LEVEL or any(-height < z - other.at.z < other.height for other in beside):
                continue
            place = Point(x, y, z)
            if has_room(scene, place, radius, height) and not _walled(scene, at, place):
                return place
    return None


def slide(
    table: Table, body: Body, direction: tuple[float, float, float], inches: float, *, over: float = 0.0
) -> Point:
    """Where a body stops if it is moved along a unit vector. It may be in mid-air, but it fits."""
    scene, (at, radius, height) = scene_of(table), body
    for place, speed, limit in zip(at, direction, (table.width, table.depth, FAR), strict=True):
        if abs(speed) > 1e-12:
            inches = min(inches, ((limit if speed > 0 else 0.0) - place) / speed)
    if inches <= 0:
        return at
    x, y, z = (place + speed * inches for place, speed in zip(at, direction, strict=True))
    end = Point(min(max(x, 0.0), table.width), min(max(y, 0.0), table.depth), max(z, 0.0))
    t, hit = first_hit(scene, at, end, radius, height, over)
    if hit:
        t -= 1e-4 / inches
    while t > 0:
        stop = along(at, end, t)
        if has_room(scene, stop, radius, height):
            return stop
        for top in tops(scene, stop.x, stop.y, radius):
            if stop.z < top <= stop.z + over + EPS and has_room(scene, stop._replace(z=top), radius, height):
                return stop._replace(z=top)
        t -= 0.05 / inches
    return at


def ground(table: Table, point: Point) -> TerrainKind | None:
    """The deep water, shallow water or rough ground underfoot, the worst first."""
    x, y, z = point
    for block in scene_of(table).ground.at(x, y, 0.0):
        if block.bottom - STEP < z < block.top + LEVEL:
            return block.piece.kind
    return None


def is_deep(table: Table, point: Point) -> bool:
    return scene_of(table).has_deep_water and ground(table, point) is TerrainKind.DEEP


def gap(a: Body, b: Body) -> float:
    """The distance between two bodies: across from base edge to base edge, and up from base to base."""
    (x, y, z), (x2, y2, z2) = a.at, b.at
    across = hypot(x2 - x, y2 - y) - a.radius - b.radius
    return hypot(across if across > EPS else 0.0, z2 - z)


def terrain_at(table: Table, point: Point, *, within: float = 0.0) -> list[Terrain]:
    """The pieces that hold a point or come `within` inches of it, in the table's order, as if they had no holes."""
    x, y, z = point
    grow = within + EPS
    return [
        block.piece
        for block in map(block_of, table.terrain)
        if block.covers(x, y, grow) and block.bottom - grow <= z - block.lift(x, y) <= block.top + grow
    ]
