"""The links of the route search's graph. Each depends on its arguments alone, so each is cached."""

from functools import lru_cache
from math import dist, hypot

from frostgrave_rules.table.blocks import EPS, RAMP_SHARE, Block, Flat, Index, Scene, gaps
from frostgrave_rules.table.paths import SLOW, Gait, manner, slow_spans
from frostgrave_rules.table.space import GRIP, LEVEL, STEP, footed, is_grip, tops
from frostgrave_rules.table.terrain import Point, TerrainKind

CLEAR = GRIP / 2
"""How far from a wall a route keeps: out of it, and near enough to climb."""


def climb_rate(gait: Gait) -> float:
    return 1.0 if gait.climbs or gait.flies else SLOW


def has_stairs(scene: Scene, high: Point) -> bool:
    """Whether a ladder or a ramp is near enough to be the way up to a high place."""
    x, y, z = high
    ladders = scene.ladders.near(x, y, x, y, 5.0)
    return any(ladder.bottom < z for ladder in ladders) or any(b.slope for b in scene.solid.near(x, y, x, y, 5.0))


@lru_cache(maxsize=16384)
def stride(solid: Index, radius: float, height: float, a: Point, b: Point) -> tuple[float, Block | None]:
    """How much of a level line can be walked, and the block that ends it. With none, it ends at a drop."""
    x, y, z = a
    dx, dy = b[0] - x, b[1] - y
    length, offset, wide = hypot(dx, dy), dx * y - dy * x, radius * 1.09
    soonest, hit = 1.0, None
    near = solid.near(x, y, b[0], b[1], radius + CLEAR)
    knee, head = z + STEP + EPS, z + height - EPS
    for block in near:
        if block.slope:
            span = block.meet(a, b, radius, block.bottom - height + EPS, block.top - STEP - EPS)
        elif block.top <= knee or block.bottom >= head:
            continue
        elif abs(dx * block.y - dy * block.x - offset) <= (block.reach + wide) * length:
            span = block.cross(x, y, dx, dy, radius - EPS)
        else:
            continue
        if span and span[0] < soonest:
            soonest, hit = span[0], block
    if z >= LEVEL:
        level = [block for block in near if not block.slope and abs(block.top - z) < LEVEL]
        # Where a figure climbs up may be a little further out than where a route steps off.
        spans = [block.cross(x, y, dx, dy, radius + CLEAR) for block in level]
        outer = [block.cross(x, y, dx, dy, radius + GRIP) for block in level]
        spans += [(0.0, span[0]) for span, rim in zip(spans, outer, strict=True) if span and rim and rim[0] == 0]
        if (drops := gaps(spans)) and drops[0][0] < soonest and gaps(outer):
            return drops[0][0], None
    return soonest, hit


@lru_cache(maxsize=8192)
def surcharge(scene: Scene, gait: Gait, a: Point, b: Point, how: str) -> float:
    """What slow going adds to a leg, before any rounding."""
    slow = slow_spans(scene, gait, a, b, how)
    return dist(a, b) * sum(last - first for first, last in slow) if slow else 0.0


@lru_cache(maxsize=2048)
def _corners(block: Block, grow: float) -> list[Flat]:
    corners = []
    for i, (x, y) in enumerate(block.outline):
        (ax, ay, _), (bx, by, _) = block.sides[i - 1], block.sides[i]
        out = grow / max(1 + ax * bx + ay * by, 0.05)
        corners.append((x + (ax + bx) * out, y + (ay + by) * out))
    return corners


def tangents(block: Block, grow: float, at: Point) -> list[Point]:
    """The corners of a grown block at which its sides stop facing a place."""
    x, y, z = at
    out = [nx * x + ny * y - far for nx, ny, far in block.sides]
    least = min(grow, max(out)) - 1e-4
    corners = _corners(block, grow)
    return [Point(*corners[i], z) for i, far in enumerate(out) if (far > least) != (out[i - 1] > least)]


def _ends(ramp: Block) -> list[Point]:
    """The middles of a ramp's foot and head."""
    (x, y, _), (sx, sy) = ramp.piece.at, ramp.slope or (1.0, 0.0)
    half = ramp.piece.length / 2 / hypot(sx, sy)
    ends = (x - sx * half, y - sy * half), (x + sx * half, y + sy * half)
    return [Point(x, y, max(ramp.top + ramp.lift(x, y), 0.0)) for x, y in ends]


def _verges(ramp: Block, at: Point, radius: float) -> list[Point]:
    """Where to step off either side of a ramp."""
    out = (radius + CLEAR) * RAMP_SHARE
    sides = [(nx, ny, far + out - nx * at.x - ny * at.y) for nx, ny, far in ramp.sides if abs(ramp.lift(nx, ny)) < EPS]
    return [Point(at.x + nx * away, at.y + ny * away, at.z) for nx, ny, away in sides]


@lru_cache(maxsize=4096)
def levels(scene: Scene, gait: Gait, at: Point, wanted: float) -> list[tuple[Point, str, float]]:
    """The places straight above or below, or at the ends of a ramp, that a figure can get to: how, and at what cost."""
    x, y, z = at
    ends = [Point(x, y, top) for top in sorted({*tops(scene, x, y, gait.radius + GRIP), wanted}) if abs(top - z) > EPS]
    for block in scene.solid.at(x, y, gait.radius + GRIP):
        # From the edge of a floor a figure can hang by its hands, and drop the rest of the way.
        if is_grip(block) and 0 < (hang := block.bottom - gait.height) < z - LEVEL and z < block.top + LEVEL:
            ends.append(Point(x, y, hang))
    for block in scene.solid.at(x, y, EPS):
        if block.slope and abs(block.top + block.lift(x, y) - z) < LEVEL:
            ends += [end for end in _ends(block) + _verges(block, at, gait.radius) if scene.holds(end)]
    found = []
    for end in ends:
        # A flier needs no hold, but on this sort of route it still keeps out of solid things.
        how = manner(scene, gait._replace(flies=False), at, end)
        if how and (how == "climb" or footed(scene, end, gait.radius)):
            how = "walk" if gait.flies else how
            found.append((end, how, dist(at, end) + surcharge(scene, gait, at, end, how)))
    return found


@lru_cache(maxsize=512)
def ways(solid: Index, ladders: Index, high: Point, radius: float) -> list[Flat]:
    """Where to climb to or from a high place: by the ladders, ramps and walls that touch what it stands on."""
    x, y, z = high
    near = solid.at(x, y, radius + GRIP)
    under = [block for block in near if abs(block.top + block.lift(x, y) - z) <= STEP + EPS]
    return list(dict.fromkeys(way for block in under or near for way in _ways_onto(solid, ladders, block, radius)))


@lru_cache(maxsize=1024)
def _ways_onto(solid: Index, ladders: Index, top: Block, radius: float) -> list[Flat]:
    ways = []
    for ladder in ladders.near(top.x, top.y, top.x, top.y, top.reach + 1):
        rungs = [(ladder.x, ladder.y), *_beside(ladder, radius * 0.9)]
        for x, y in rungs:
            walls = [block for block in solid.at(x, y, radius) if block.piece.kind is TerrainKind.SOLID]
            if not any(wall.top > ladder.bottom + STEP and wall.bottom < ladder.top for wall in walls):
                ways.append((x, y))
                break
    for block in solid.near(top.x, top.y, top.x, top.y, top.reach + 1):
        if block.slope:
            ways += [(end.x, end.y) for end in _ends(block)]
        elif block is top or (is_grip(block) and block.top >= top.top - STEP and _adjoins(block, top)):
            beside = _beside(block, radius + CLEAR)[: 4 if block is top else 2]
            ways += [(x, y) for x, y in beside if not top.covers(x, y, radius)]
    return ways


def _adjoins(block: Block, other: Block) -> bool:
    corners = zip(block.outline, [*block.outline[1:], block.outline[0]], strict=True)
    return any(other.cross(x, y, x2 - x, y2 - y, GRIP) for (x, y), (x2, y2) in corners)


def _beside(block: Block, away: float) -> list[Flat]:
    """A place off the middle of each side, the longest first."""
    found = []
    for i, (nx, ny, _) in enumerate(block.sides):
        (x, y), (x2, y2) = block.outline[i], block.outline[(i + 1) % len(block.outline)]
        found.append((-round(hypot(x2 - x, y2 - y), 6), (x + x2) / 2 + nx * away, (y + y2) / 2 + ny * away))
    return [(x, y) for _, x, y in sorted(found)]
