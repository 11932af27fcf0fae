"""Terrain compiled for speed: convex upright blocks, with the holes already cut out, and an index to find them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import atan2, ceil, cos, hypot, pi, radians, sin, sqrt, tau
from operator import or_

from frostgrave_rules.table.terrain import Point, Shape, Table, Terrain, TerrainKind

EPS = 1e-6
FAR = 1e9
RAMP_SHARE = 0.02
"""The share of a base's radius that counts on a ramp, since a whole base cannot lie flat on one."""
_USUAL_BASE = 0.65
_MOST_SQUARES = 2048
Flat = tuple[float, float]
Span = tuple[float, float]
"""A stretch of a line, whose start is 0 and whose end is 1."""
Side = tuple[float, float, float]
"""An outward unit normal, and how far along it the side lies."""


class Block:
    """A convex part of one piece of terrain. A ramp's `bottom` and `top` are those at x = y = 0."""

    __slots__ = ("bottom", "bounds", "outline", "piece", "reach", "rim", "round", "sides", "slope", "top", "x", "y")

    def __init__(self, piece: Terrain, outline: Sequence[Flat], bottom: float, top: float, *, round: bool) -> None:
        self.piece, self.outline, self.bottom, self.top, self.round = piece, outline, bottom, top, round
        self.x = sum(x for x, _ in outline) / len(outline)
        self.y = sum(y for _, y in outline) / len(outline)
        self.reach = piece.length / 2 if round else max(hypot(x - self.x, y - self.y) for x, y in outline)
        self.sides = _sides(outline)
        self.rim = self.sides if round else self.sides + _bevels(outline, self.sides)
        self.slope = _slope(piece)
        axes = zip(*((x, y, x + y, x - y) for x, y in outline), strict=True)
        self.bounds = [bound for axis in axes for bound in (min(axis), -max(axis))]

    def lift(self, x: float, y: float) -> float:
        """What to add to `bottom` and `top` at this place."""
        return self.slope[0] * x + self.slope[1] * y if self.slope else 0.0

    def covers(self, x: float, y: float, grow: float) -> bool:
        """Whether a base of radius `grow` overlaps it, seen from above. On a ramp only the centre counts."""
        if self.round:
            return hypot(x - self.x, y - self.y) < self.reach + grow
        if self.slope:
            grow *= RAMP_SHARE
        for nx, ny, far in self.rim:  # noqa: SIM110 - a generator is twice as slow
            if nx * x + ny * y >= far + grow:
                return False
        return True

    def cross(self, x: float, y: float, dx: float, dy: float, grow: float) -> Span | None:
        """The stretch of a line for which `covers` holds."""
        if self.round:
            return cross_circle(x - self.x, y - self.y, dx, dy, self.reach + grow)
        if self.slope:
            grow *= RAMP_SHARE
        first, last = 0.0, 1.0
        for nx, ny, far in self.rim if grow > EPS else self.sides:
            room = far + grow - nx * x - ny * y
            speed = nx * dx + ny * dy
            if room <= 0.0:
                if speed >= room:
                    return None
                if (t := room / speed) > first:
                    first = t
            elif speed > room and (t := room / speed) < last:
                last = t
        return (first, last) if first < last else None

    def meet(self, a: Point, b: Point, grow: float, low: float, high: float) -> Span | None:
        """The stretch of a line that is over it, and between two heights that slope as it does."""
        x, y, z = a
        dx, dy, dz = b[0] - x, b[1] - y, b[2] - z
        if self.slope:
            z, dz = z - self.lift(x, y), dz - self.lift(dx, dy)
        if -1e-12 < dz < 1e-12:
            return self.cross(x, y, dx, dy, grow) if low < z < high else None
        if span := self.cross(x, y, dx, dy, grow):
            enter, leave = ((low - z) / dz, (high - z) / dz) if dz > 0 else ((high - z) / dz, (low - z) / dz)
            first, last = max(span[0], enter), min(span[1], leave)
            if first < last:
                return first, last
        return None


def cross_circle(x: float, y: float, dx: float, dy: float, radius: float) -> Span | None:
    """The stretch of a line inside a circle round the origin."""
    square, outside = dx * dx + dy * dy, x * x + y * y - radius * radius
    if square < 1e-18:
        return (0.0, 1.0) if outside < 0 else None
    middle = -(x * dx + y * dy) / square
    if (spread := middle * middle - outside / square) <= 0:
        return None
    half = sqrt(spread)
    first, last = max(middle - half, 0.0), min(middle + half, 1.0)
    return (first, last) if first < last else None


def _sides(outline: Sequence[Flat]) -> tuple[Side, ...]:
    """Side i runs from corner i to the next."""
    sides = []
    for (x, y), (x2, y2) in zip(outline, [*outline[1:], outline[0]], strict=True):
        length = hypot(x2 - x, y2 - y)
        nx, ny = (y2 - y) / length, (x - x2) / length
        sides.append((nx, ny, nx * x + ny * y))
    return tuple(sides)


def _bevels(outline: Sequence[Flat], sides: Sequence[Side]) -> tuple[Side, ...]:
    """Extra sides through the corners, so that a grown block has nearly round ones."""
    bevels = []
    for i, (x, y) in enumerate(outline):
        (ax, ay, _), (bx, by, _) = sides[i - 1], sides[i]
        start, turn = atan2(ay, ax), atan2(ax * by - ay * bx, ax * bx + ay * by)
        parts = ceil(turn / (pi / 4) - 1e-3)
        for part in range(1, parts):
            nx, ny = cos(start + turn * part / parts), sin(start + turn * part / parts)
            bevels.append((nx, ny, nx * x + ny * y))
    return tuple(bevels)


def _slope(piece: Terrain) -> Flat | None:
    if not piece.rise or piece.kind is not TerrainKind.FLOOR:
        return None
    steep, turn = piece.rise / max(piece.length, 1e-3), radians(piece.angle)
    return steep * cos(turn), steep * sin(turn)


def outline_of(piece: Terrain, corners: int = 8) -> list[Flat]:
    """The corners, anticlockwise. A cylinder gets a polygon that just holds it."""
    x, y, _ = piece.at
    long, wide = max(piece.length, 1e-3) / 2, max(piece.width, 1e-3) / 2
    if piece.shape is Shape.CYLINDER:
        far = long / cos(pi / corners)
        turns = [tau * (i + 0.5) / corners for i in range(corners)]
        return [(x + far * cos(turn), y + far * sin(turn)) for turn in turns]
    c, s = cos(radians(piece.angle)), sin(radians(piece.angle))
    box = (-long, -wide), (long, -wide), (long, wide), (-long, wide)
    return [(x + u * c - v * s, y + u * s + v * c) for u, v in box]


@lru_cache(maxsize=2048)
def block_of(piece: Terrain) -> Block:
    """A piece as one block, before any hole is cut in it."""
    x, y, bottom = piece.at
    if slope := _slope(piece):
        bottom += piece.rise / 2 - slope[0] * x - slope[1] * y
    return Block(piece, outline_of(piece), bottom, bottom + piece.height, round=piece.shape is Shape.CYLINDER)


def _behind(outline: Sequence[Flat], nx: float, ny: float, far: float) -> list[Flat]:
    """The part of a polygon behind a side, or nothing if that is a mere sliver."""
    out = [nx * x + ny * y - far for x, y in outline]
    if min(out, default=0.0) > -1e-3:
        return []
    kept = []
    for i, (x, y) in enumerate(outline):
        if (out[i - 1] < 0) != (out[i] < 0):
            (px, py), t = outline[i - 1], out[i - 1] / (out[i - 1] - out[i])
            kept.append((px + (x - px) * t, py + (y - py) * t))
        if out[i] < 0:
            kept.append((x, y))
    kept = [(x, y) for i, (x, y) in enumerate(kept) if hypot(x - kept[i - 1][0], y - kept[i - 1][1]) > 1e-5]
    return kept if len(kept) > 2 else []


def _without(block: Block, hole: Block) -> list[Block]:
    piece, lift = block.piece, block.lift(hole.x, hole.y)
    low, high = hole.bottom - lift, hole.top - lift
    if low > block.top or high < block.bottom:
        return [block]
    inside = outline_of(piece, 24) if block.round else block.outline
    parts = []
    for nx, ny, far in _sides(outline_of(hole.piece, 12)):
        parts.append((_behind(inside, -nx, -ny, -far), block.bottom, block.top))
        if not (inside := _behind(inside, nx, ny, far)):
            return [block]
    parts += [(list(inside), a, b) for a, b in ((block.bottom, low), (high, block.top)) if b - a > 1e-3]
    return [Block(piece, outline, bottom, top, round=False) for outline, bottom, top in parts if outline]


@lru_cache(maxsize=512)
def _carved(piece: Terrain, holes: tuple[Terrain, ...]) -> tuple[Block, ...]:
    blocks = [block_of(piece)]
    for hole in holes:
        blocks = [part for block in blocks for part in _without(block, block_of(hole))]
    return tuple(blocks)


class Index:
    """Finds the blocks near a line. Each is a bit, and is bounded along x, y and both diagonals."""

    __slots__ = ("_bounds", "_squares", "blocks")

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = tuple(blocks)
        stride = len(self.blocks) // 512 + 1  # keeps memory linear on huge tables
        self._bounds = []
        self._squares: dict[tuple[float, float], list[Block]] = {}
        for axis in range(8):
            order = sorted([(block.bounds[axis], i) for i, block in enumerate(self.blocks)])
            masks = [0, *accumulate([1 << i for _, i in order], or_)]
            self._bounds.append(([bound for bound, _ in order[::stride]], [*masks[:-1:stride], masks[-1]]))

    def near(self, x: float, y: float, x2: float, y2: float, grow: float) -> list[Block]:
        """At least the blocks within `grow` of a line, in the table's order."""
        (k0, m0), (k1, m1), (k2, m2), (k3, m3), (k4, m4), (k5, m5), (k6, m6), (k7, m7) = self._bounds
        u, u2, v, v2 = x + y, x2 + y2, x - y, x2 - y2
        if x > x2:
            x, x2 = x2, x
        if y > y2:
            y, y2 = y2, y
        grow = grow * 1.09 + EPS  # the tips of bevelled corners
        find = bisect_right
        bits = m0[find(k0, x2 + grow)] & m1[find(k1, grow - x)] & m2[find(k2, y2 + grow)] & m3[find(k3, grow - y)]
        if not bits:
            return []
        if u > u2:
            u, u2 = u2, u
        if v > v2:
            v, v2 = v2, v
        grow *= 1.415
        bits &= m4[find(k4, u2 + grow)] & m5[find(k5, grow - u)] & m6[find(k6, v2 + grow)] & m7[find(k7, grow - v)]
        found, blocks = [], self.blocks
        while bits:
            lowest = bits & -bits
            found.append(blocks[lowest.bit_length() - 1])
            bits ^= lowest
        return found

    def at(self, x: float, y: float, grow: float) -> list[Block]:
        """The blocks that a base of radius `grow` overlaps, seen from above."""
        near = self._squares.get((x // 1, y // 1)) if grow <= _USUAL_BASE else self.near(x, y, x, y, grow)
        if near is None:
            near = self._survey(x // 1, y // 1)
        return [block for block in near if block.covers(x, y, grow)] if near else []

    def _survey(self, x: float, y: float) -> list[Block]:
        """Keep the blocks that a usual base could overlap from anywhere in a square inch."""
        if len(self._squares) >= _MOST_SQUARES:
            self._squares.clear()
        near = self._squares[x, y] = self.near(x + 0.5, y + 0.5, x + 0.5, y + 0.5, _USUAL_BASE + sqrt(0.5))
        return near


@lru_cache(maxsize=64)
def index_of(blocks: tuple[Block, ...]) -> Index:
    """Shared between tables, so that adding fog leaves the walls' index, and what is cached on it, alone."""
    return Index(blocks)


class Scene:
    """A table's blocks, indexed by what they do."""

    __slots__ = ("depth", "ground", "has_deep_water", "ladders", "opaque", "soft", "solid", "width")

    def __init__(self, table: Table) -> None:
        self.width, self.depth = table.width, table.depth
        kinds: dict[TerrainKind, list[Block]] = {kind: [] for kind in TerrainKind}
        for piece in table.terrain:
            kinds[piece.kind].append(block_of(piece))
        solid = kinds[TerrainKind.SOLID] + kinds[TerrainKind.FLOOR]
        if kinds[TerrainKind.HOLE]:
            holes = index_of(tuple(kinds[TerrainKind.HOLE]))
            whole, solid = solid, []
            for block in whole:
                near = holes.near(block.x, block.y, block.x, block.y, block.reach)
                solid += _carved(block.piece, tuple(hole.piece for hole in near)) if near else (block,)
        self.solid = index_of(tuple(solid))
        self.opaque = index_of((*solid, *kinds[TerrainKind.FOG]))
        self.soft = index_of(tuple(kinds[TerrainKind.SOFT]))
        self.ladders = index_of(tuple(kinds[TerrainKind.LADDER]))
        self.ground = index_of((*kinds[TerrainKind.DEEP], *kinds[TerrainKind.SHALLOW], *kinds[TerrainKind.ROUGH]))
        self.has_deep_water = bool(kinds[TerrainKind.DEEP])

    def holds(self, point: Point) -> bool:
        """Whether a point is over the table."""
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.depth


@lru_cache(maxsize=16)
def scene_of(table: Table) -> Scene:
    return Scene(table)


def along(a: Point, b: Point, t: float) -> Point:
    return b if t >= 1 else Point(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t)


def merged(spans: Iterable[Span | None]) -> list[Span]:
    """The union of some stretches, in order."""
    union: list[Span] = []
    for first, last in sorted(filter(None, spans)):
        if union and first <= union[-1][1] + 1e-9:
            union[-1] = union[-1][0], max(last, union[-1][1])
        else:
            union.append((first, last))
    return union


def gaps(spans: Iterable[Span | None]) -> list[Span]:
    """The stretches of a line that none of these covers."""
    ends = [0.0, *(end for span in merged(spans) for end in span), 1.0]
    return [(first, last) for first, last in zip(ends[::2], ends[1::2], strict=True) if last - first > 1e-9]
