"""Checking and costing a path, by the book's section Movement."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from math import ceil, dist, hypot, isfinite
from typing import NamedTuple

from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.table.blocks import EPS, FAR, Scene, Span, along, gaps, merged, scene_of
from frostgrave_rules.table.space import GRIP, LEVEL, STEP, first_hit, footed, has_room, is_grip, is_held, tops
from frostgrave_rules.table.terrain import Body, Point, Table, TerrainKind

SAFE_FALL = 3.0
"""A fall of less than this does no harm."""
STANDING_JUMP = 1.0
SLOW = 2.0  # what an inch, or part of one, of rough ground or climbing counts as


class Gait(NamedTuple):
    """A figure's size, and the traits that change how it moves."""

    radius: float
    height: float
    climbs: bool = False
    nimble: bool = False
    phases: bool = False
    flies: bool = False
    swims: bool = False
    shuns_deep: bool = False
    aquatic: bool = False
    short_jump: float = 0.0
    """Inches off the furthest that it could otherwise jump across."""


class Leg(NamedTuple):
    """A straight part of a move. `how` is "walk" (which includes flying), "climb", "jump" or "fall"."""

    start: Point
    end: Point
    cost: float
    how: str


def manner(scene: Scene, gait: Gait, a: Point, b: Point) -> str:
    """How a figure gets straight from a to b without jumping, or "" if it cannot."""
    if gait.flies:
        return "walk"
    if _walkable(scene, gait, a, b):
        return "walk" if gait.phases or not first_hit(scene, a, b, gait.radius, gait.height, STEP)[1] else ""
    if not gait.phases and _stopped(scene, gait, a, b):
        return ""
    holds = [
        block.meet(a, b, gait.radius + GRIP, block.bottom - gait.height - LEVEL, block.top + LEVEL)
        for block in scene.solid.near(a.x, a.y, b.x, b.y, gait.radius + GRIP)
        if is_grip(block) or gait.phases
    ]
    if not gaps(holds + _ladders(scene, gait, a, b)):
        return "climb"
    drop = hypot(b.x - a.x, b.y - a.y) < EPS and 0 < a.z - b.z < SAFE_FALL - EPS
    return "fall" if drop and footed(scene, b, gait.radius) else ""


def _walkable(scene: Scene, gait: Gait, a: Point, b: Point) -> bool:
    """Whether there is something underfoot all the way."""
    if a.z < LEVEL and b.z < LEVEL:
        return True
    if not (footed(scene, a, gait.radius) and footed(scene, b, gait.radius)):
        return False
    rise, grow = b.z - a.z, gait.radius + GRIP
    under = [
        (block, span)
        for block in scene.solid.near(a.x, a.y, b.x, b.y, grow)
        if (span := block.meet(a, b, grow, block.top - STEP - LEVEL, block.top + STEP + LEVEL))
    ]
    if abs(rise) > STEP + EPS and not any(block.slope for block, _ in under):
        return False
    spans = [span for _, span in under]
    if min(a.z, b.z) <= STEP + EPS:
        t = min(max((STEP + LEVEL - a.z) / rise, 0.0), 1.0) if rise else 1.0
        spans.append((t, 1.0) if rise < 0 else (0.0, t))
    return not gaps(spans)


def _ladders(scene: Scene, gait: Gait, a: Point, b: Point) -> list[Span | None]:
    near = scene.ladders.near(a.x, a.y, b.x, b.y, gait.radius)
    return [block.meet(a, b, gait.radius, block.bottom - LEVEL, block.top + STEP) for block in near]


def _stopped(scene: Scene, gait: Gait, a: Point, b: Point) -> bool:
    """Whether anything is in the way of a climb or a fall. Ladders pass through floors."""
    for block in scene.solid.near(a.x, a.y, b.x, b.y, gait.radius):
        # What can be walked over at the bottom is no obstacle on the way up.
        low = block.top + block.lift(a.x, a.y) <= min(a.z, b.z) + STEP and footed(scene, min(a, b, key=_z), gait.radius)
        top = block.top - (STEP if low else 0.0)
        if span := block.meet(a, b, gait.radius - EPS, block.bottom - gait.height + EPS, top - EPS):
            hatches = merged(_ladders(scene, gait, a, b)) if block.piece.kind is TerrainKind.FLOOR else []
            if not any(first <= span[0] and span[1] <= last for first, last in hatches):
                return True
    return False


def _z(point: Point) -> float:
    return point.z


def over_ground(scene: Scene, a: Point, b: Point, kinds: Collection[TerrainKind]) -> list[Span]:
    """The stretches of a walk that are in these kinds of ground, and not on a low bridge over them."""
    near = scene.ground.near(a.x, a.y, b.x, b.y, 0.0)
    if not near:
        return []
    spans = merged(
        block.meet(a, b, 0.0, block.bottom - STEP, block.top + LEVEL) for block in near if block.piece.kind in kinds
    )
    if not spans:
        return spans
    bridges = [
        block.meet(a, b, 0.0, block.top - STEP - EPS, block.top - LEVEL)
        for block in scene.solid.near(a.x, a.y, b.x, b.y, 0.0)
        if block.piece.kind is TerrainKind.FLOOR
    ]
    return gaps([*gaps(spans), *bridges]) if any(bridges) else spans


WATER = (TerrainKind.DEEP, TerrainKind.SHALLOW)


def slow_ground(gait: Gait) -> tuple[TerrainKind, ...]:
    """The kinds of ground that slow a figure."""
    if gait.flies or gait.phases or gait.nimble:  # water of any depth counts as rough ground
        return ()
    return (TerrainKind.ROUGH,) if gait.swims or gait.aquatic else (*WATER, TerrainKind.ROUGH)


def slow_spans(scene: Scene, gait: Gait, a: Point, b: Point, how: str) -> list[Span]:
    """The stretches of a leg that count double."""
    if gait.flies:
        return []
    if how == "climb":
        return [] if gait.climbs else gaps(_ladders(scene, gait, a, b))
    if how != "walk" or gait.phases:
        return []
    if gait.aquatic and not gait.nimble:
        return gaps(over_ground(scene, a, b, WATER))
    return over_ground(scene, a, b, slow_ground(gait))


class _Tally(NamedTuple):
    """A move so far. Rough ground is rounded up once in a move, and climbing once in each unbroken climb."""

    spent: float = 0.0
    rough: float = 0.0
    climbed: float = 0.0

    def after(self, how: str, length: float, slow: Sequence[Span]) -> "_Tally":
        climbing = how == "climb"
        before = self.climbed if climbing else self.rough
        inches = length * sum(last - first for first, last in slow) if slow else 0.0
        spent = self.spent + length - inches + SLOW * (ceil(before + inches - EPS) - ceil(before - EPS))
        return _Tally(spent, self.rough, before + inches) if climbing else _Tally(spent, before + inches)

    def reach(self, how: str, length: float, slow: Sequence[Span], most: float) -> float:
        """How much of a leg, which is too dear as a whole, can be paid for."""
        left, done = most - self.spent, 0.0
        before = self.climbed if how == "climb" else self.rough
        paid = ceil(before - EPS) - before  # the rest of an inch that has been begun
        for first, last in slow:
            if left < (first - done) * length:
                break
            left -= (first - done) * length
            inches, affordable = (last - first) * length, paid + (left + 1e-9) // SLOW
            if affordable < inches - EPS:
                return first + max(affordable, 0.0) / length
            begun = ceil(inches - paid - EPS)
            left, paid, done = left - SLOW * begun, paid + begun - inches, last
        return done + max(left, 0.0) / length


def _length(scene: Scene, gait: Gait, a: Point, b: Point, how: str) -> float:
    """Stepping on or off something low adds nothing."""
    if how == "walk" and not gait.flies and 0 < abs(b.z - a.z) <= STEP + EPS:
        across = hypot(b.x - a.x, b.y - a.y)
        if across < EPS or not any(block.slope for block in scene.solid.at(b.x, b.y, GRIP)):
            return across
    return dist(a, b)


def measure(
    table: Table,
    gait: Gait,
    start: Point,
    path: Sequence[Point],
    *,
    jumps: Collection[int] = (),
    falls: Collection[int] = (),
    longest_jump: float | None = None,
) -> tuple[Leg, ...]:
    """Check and cost a path, one leg for each point. `jumps` and `falls` are the indices of points reached that way."""
    scene, tally, legs = scene_of(table), _Tally(), list[Leg]()
    if any(index not in range(len(path)) for index in (*jumps, *falls)) or any(index in falls for index in jumps):
        raise BadArgument("each jump and each fall must be the index of a different point of the path")
    for index, (a, b) in enumerate(pairwise((start, *path))):
        if not all(isfinite(value) and abs(value) < FAR for value in b) or b.z < -EPS:
            raise BadArgument(f"a point of a path must be finite and not below the table, not {tuple(b)}")
        if index < len(path) - 1 and not scene.holds(b):
            raise RuleViolation("Movement off the Table", f"a figure that leaves the table at {b} cannot return")
        if index in jumps:
            how = _jump(table, gait, legs, a, b, longest_jump)
        elif index in falls:
            how = _fall(scene, gait, a, b)
        elif not (how := manner(scene, gait, a, b)):
            hit = None if gait.phases else first_hit(scene, a, b, gait.radius, gait.height, 0.0)[1]
            why = f"{hit.piece.name or 'terrain'} is in the way" if hit else "there is nothing to walk on or climb"
            raise RuleViolation("Obstructions", f"{why} between {a} and {b}")
        before, tally = tally, tally.after(how, _length(scene, gait, a, b, how), slow_spans(scene, gait, a, b, how))
        legs.append(Leg(a, b, tally.spent - before.spent, how))
    if path and scene.holds(end := path[-1]):
        if not has_room(scene, end, gait.radius, gait.height):
            raise RuleViolation("Obstructions", f"a figure cannot stop inside terrain at {end}")
        if not gait.flies and not is_held(scene, end, gait.radius, gait.height):
            raise RuleViolation("Falling", f"there is nothing to stand on at {end}")
    return tuple(legs)


def _jump(table: Table, gait: Gait, legs: Sequence[Leg], a: Point, b: Point, longest: float | None) -> str:
    length, across = dist(a, b), hypot(b.x - a.x, b.y - a.y)
    if longest is not None and length > longest + EPS:
        raise RuleViolation("Jumping", f'a jump of {length:.1f}" is longer than the limit of {longest:g}"')
    run_up = 0.0
    for leg in reversed(legs):
        dx, dy = leg.end.x - leg.start.x, leg.end.y - leg.start.y
        # Within about 5 degrees of the jump's own direction.
        if leg.how != "walk" or not across or dx * (b.x - a.x) + dy * (b.y - a.y) < 0.996 * hypot(dx, dy) * across:
            break
        run_up += hypot(dx, dy)
    if length > max(run_up, STANDING_JUMP) + EPS:
        raise RuleViolation("Jumping", f'a jump of {length:.1f}" needs a straight run-up as long, not {run_up:.1f}"')
    if across > (most := max(min(max(run_up, STANDING_JUMP), longest or FAR) - gait.short_jump, 0)) + EPS:
        raise RuleViolation("Jumping", f'this figure can jump {most:.1f}" across from there, not {across:.1f}"')
    if gait.flies:
        return "jump"
    scene = scene_of(table)
    if not is_held(scene, a, gait.radius, gait.height):
        raise RuleViolation("Jumping", f"there is nothing to jump from at {a}")
    if not gait.phases and first_hit(scene, a, b, gait.radius, gait.height, STEP)[1]:
        raise RuleViolation("Jumping", f"terrain is in the way of a jump from {a} to {b}")
    return "jump"


def _fall(scene: Scene, gait: Gait, a: Point, b: Point) -> str:
    if b.z >= a.z or hypot(b.x - a.x, b.y - a.y) > LEVEL:
        raise RuleViolation("Falling", f"a fall goes straight down, not from {a} to {b}")
    if not (gait.phases or gait.flies) and _stopped(scene, gait, a, b):
        raise RuleViolation("Falling", f"terrain is in the way of a fall from {a} to {b}")
    if not gait.flies and not footed(scene, b, gait.radius):
        raise RuleViolation("Falling", f"there is nothing to land on at {b}")
    return "fall"


def resting(scene: Scene, gait: Gait, at: Point) -> Point | None:
    """Where a figure that stops here stands: here, or on top of something low that it is walking over."""
    radius, height = gait.radius, gait.height
    if has_room(scene, at, radius, height):
        return at if gait.flies or is_held(scene, at, radius, height) else None
    if gait.flies or footed(scene, at, radius):
        for top in tops(scene, at.x, at.y, radius):
            place = Point(at.x, at.y, top)
            if at.z < top <= at.z + STEP + EPS and has_room(scene, place, radius, height):
                return place
    return None


def cut(table: Table, gait: Gait, legs: Sequence[Leg], most: float) -> tuple[Leg, ...]:
    """The start of a move that costs at most `most`, and ends where the figure can stay."""
    scene, tally = scene_of(table), _Tally()
    kept: list[Leg] = []
    tallies = []
    reach = 1.0
    for a, b, _, how in legs:
        length, slow = _length(scene, gait, a, b, how), slow_spans(scene, gait, a, b, how)
        after = tally.after(how, length, slow)
        kept.append(Leg(a, b, after.spent - tally.spent, how))
        tallies.append(tally)
        if after.spent > most + 1e-9:
            reach = tally.reach(how, length, slow, most) if length and how in ("walk", "climb") else 0.0
            break
        tally = after
    else:
        if kept and not scene.holds(kept[-1].end):
            return tuple(kept)
    while kept:
        if ending := _ending(scene, gait, kept.pop(), tallies.pop(), reach, most):
            return (*kept, *ending)
        reach = 1.0
    return ()


def _ending(scene: Scene, gait: Gait, leg: Leg, tally: _Tally, reach: float, most: float) -> list[Leg]:
    """The most of a leg, up to `reach`, after which a figure can stop."""
    a, b, _, how = leg
    whole = dist(a, b)
    while reach >= 1 or reach * whole > 1e-3:
        stop = along(a, b, reach)
        for end in _stops(scene, gait, leg, stop) if reach < 1 else (stop,):
            # Part of a sloping leg need not be legal just because the whole is.
            now = how if reach >= 1 or (a.z == b.z == end.z and how == "walk") else manner(scene, gait, a, end)
            if now and (rest := resting(scene, gait, end)):
                length, slow = _length(scene, gait, a, end, now), slow_spans(scene, gait, a, end, now)
                step = _length(scene, gait, end, rest, "walk")
                if (spent := tally.after(now, length, slow).spent) + step <= most + 1e-9:
                    last = Leg(a, end, spent - tally.spent, now)
                    return [last] if rest is end else [last, Leg(end, rest, step, "walk")]
        if how in ("jump", "fall") or not whole:
            break
        reach -= 0.1 / whole
    return []


def _stops(scene: Scene, gait: Gait, leg: Leg, stop: Point) -> list[Point]:
    """A walk that passes a little above a surface is put down on it."""
    if leg.how != "walk" or gait.flies or footed(scene, stop, gait.radius):
        return [stop]
    return [stop._replace(z=top) for top in tops(scene, stop.x, stop.y, gait.radius) if abs(top - stop.z) <= STEP]


def can_leap(table: Table, body: Body, to: Point, inches: float) -> bool:
    """Whether a straight line, or an upright arc, of at most this length takes a body there clear of the terrain."""
    scene, (start, radius, height) = scene_of(table), body
    if dist(start, to) > inches + EPS or not has_room(scene, to, radius, height):
        return False
    if not first_hit(scene, start, to, radius, height, 0.0)[1]:
        return True
    # The shortest arc is a string pulled tight over the near and far edges of what is in the way.
    across, dx, dy = hypot(to.x - start.x, to.y - start.y), to.x - start.x, to.y - start.y
    edges = [(0.0, start.z), (1.0, to.z)]
    while True:
        arc = [Point(start.x + dx * t, start.y + dy * t, z) for t, z in _taut(edges)]
        if sum(dist(a, b) for a, b in pairwise(arc)) > inches + EPS:
            return False
        hit = next((block for a, b in pairwise(arc) if (block := first_hit(scene, a, b, radius, height, 0.0)[1])), None)
        if hit is None:
            return True
        span = hit.cross(start.x, start.y, dx, dy, radius - EPS / 2) if across else None
        over = [(t, hit.top + hit.lift(start.x + dx * t, start.y + dy * t)) for t in span or ()]
        if all(edge in edges for edge in over):
            return False  # it is overhead at one end
        edges[1:1] = over


def _taut(edges: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """The upper hull of some points, from the first to the last."""
    hull = [edges[0]]
    for t, z in (*sorted(edges[1:-1]), edges[-1]):
        while len(hull) > 1:
            (t0, z0), (t1, z1) = hull[-2:]
            if (t1 - t0) * (z - z0) <= (z1 - z0) * (t - t0):
                break
            hull.pop()
        hull.append((t, z))
    return hull
