"""A* over a graph that is discovered as it is needed: head for the goal, and go round or over what is in the way."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import dist, hypot
from typing import NamedTuple

from frostgrave_rules.table.blocks import EPS, Block, Scene, along, block_of, cross_circle
from frostgrave_rules.table.links import CLEAR, climb_rate, has_stairs, levels, stride, surcharge, tangents, ways
from frostgrave_rules.table.paths import Gait, Leg, manner, over_ground, resting, slow_ground
from frostgrave_rules.table.space import GRIP, LEVEL, STEP, first_hit, is_grip, tops
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

Barred = Sequence[tuple[Point, float]]
MOST_STEPS = 1500
"""After this many steps a search settles for the nearest place that it has found."""
_OUTSIDE = 0.01
_NEAR = 4.0


class Place:
    """A goal: anywhere within some distance of a point, on its level, with no wall between."""

    def __init__(self, scene: Scene, gait: Gait, at: Point, within: float) -> None:
        self.scene, self.at, self.within, self.level = scene, at, within, at.z
        self.rate = 1.0 if at.z <= STEP or has_stairs(scene, at) else climb_rate(gait)

    def above(self, point: Point, block: Block) -> bool:
        """Whether climbing a block from here may be part of the way up to the goal."""
        near = hypot(point.x - self.at.x, point.y - self.at.y) < 2 * block.reach + self.within + 1
        return near and self.level > point.z + STEP

    def estimate(self, point: Point) -> float:
        x, y, z = self.at
        across, up = hypot(point[0] - x, point[1] - y) - self.within, z - point[2]
        return (across if across > 0 else 0.0) + (up * self.rate if up > STEP else -up if up < -STEP else 0.0)

    def aims(self, point: Point) -> list[Point]:
        x, y, _ = self.at
        far = hypot(point.x - x, point.y - y)
        if far <= self.within + EPS:
            return [point]
        share = self.within / far
        return [Point(x + (point.x - x) * share, y + (point.y - y) * share, point.z)]

    def wall(self, point: Point) -> Block | None:
        """What stands between a place and the goal."""
        z = max(point.z, self.level)
        return first_hit(self.scene, point._replace(z=z), self.at._replace(z=z), 0.0, STEP + LEVEL, STEP)[1]

    def reached(self, point: Point) -> bool:
        return self.estimate(point) <= EPS and not (self.within and self.wall(point))


class Edges:
    """A goal: just off any of some edges of the table."""

    level = 0.0

    def __init__(self, scene: Scene, edges: Sequence[str]) -> None:
        self.scene = scene
        lines = {
            "south": (1, -_OUTSIDE),
            "north": (1, scene.depth + _OUTSIDE),
            "west": (0, -_OUTSIDE),
            "east": (0, scene.width + _OUTSIDE),
        }
        self.lines = [line for edge, line in lines.items() if edge in edges]

    def estimate(self, point: Point) -> float:
        return min([abs(point[axis] - value) for axis, value in self.lines])

    def aims(self, point: Point) -> list[Point]:
        x, y, z = point
        return [Point(x, value, z) if axis else Point(value, y, z) for axis, value in self.lines]

    def reached(self, point: Point) -> bool:
        return self.estimate(point) <= EPS


class _Node(NamedTuple):
    at: Point
    cost: float
    how: str
    parent: "_Node | None"


_Step = Callable[[_Node, Point], None]


class Search:
    """One search. With `through`, solid terrain is no obstacle."""

    def __init__(self, scene: Scene, gait: Gait, goal: Place | Edges, barred: Barred, *, through: bool) -> None:
        self.scene, self.gait, self.goal, self.circles, self.through = scene, gait, goal, barred, through
        self.barred: list[tuple[Point, float, float]] = []
        self.slow = slow_ground(gait)
        can_drown = not (gait.flies or gait.phases or gait.swims or gait.aquatic)
        self.shuns = scene.has_deep_water and gait.shuns_deep and can_drown
        self.queue: list[tuple[float, int, _Step, _Node, Point]] = []
        self.count = 0
        self.visited: set[Point] = set()
        self.scaled: set[Point] = set()
        self.rounded: set[tuple[Point, Block]] = set()
        self.found: _Node | None = None
        self.nearest: list[_Node] = []

    def run(self, start: Point) -> list[Leg]:
        """The legs of the whole way, not yet costed."""
        if self.goal.reached(start):
            return []
        # A figure that starts inside a barred circle may go no further in.
        self.barred = [(at, min(radius, hypot(at.x - start.x, at.y - start.y)), radius) for at, radius in self.circles]
        first = node = _Node(start, 0.0, "", None)
        if start.z and not self.gait.flies and (low := self._underfoot(start)) != start:
            node = _Node(low, 0.0, "walk", first)
        self._visit(node, node.at)
        if not self.through:
            self._push(node.cost + self.goal.estimate(node.at), self._scale, node, node.at)
        for _ in range(MOST_STEPS):
            if self.found or not self.queue:
                break
            _, _, step, node, point = heappop(self.queue)
            step(node, point)
        end, legs = self.found or self._nearest(first), []
        while end.parent:
            if end.at != end.parent.at:
                legs.append(Leg(end.parent.at, end.at, 0.0, end.how))
            end = end.parent
        self.queue.clear()  # its bound methods would keep the search alive until a garbage collection
        return legs[::-1]

    def _underfoot(self, start: Point) -> Point:
        """The surface beneath whatever low thing a figure stands on."""
        for top in tops(self.scene, start.x, start.y, EPS):
            low = start._replace(z=top)
            if LEVEL < start.z - top <= STEP + EPS and manner(self.scene, self.gait, start, low) == "walk":
                return start if self._hindrance(low, low)[1] else low
        return start

    def _nearest(self, first: _Node) -> _Node:
        best = min(self.nearest, key=lambda node: (round(self.goal.estimate(node.at), 3), node.cost), default=first)
        return best if self.goal.estimate(best.at) < self.goal.estimate(first.at) - GRIP else first

    def _push(self, priority: float, step: _Step, node: _Node, point: Point) -> None:
        self.count -= 1  # ties go to the newest, which is the furthest on
        heappush(self.queue, (priority, self.count, step, node, point))

    def _try(self, step: _Step, node: _Node, point: Point) -> None:
        self._push(node.cost + dist(node.at, point) + self.goal.estimate(point), step, node, point)

    def _visit(self, node: _Node, at: Point) -> None:
        """Having got somewhere, head for the goal, and for the ways up to it or down from here."""
        if at in self.visited:
            return
        self.visited.add(at)
        goal, scene = self.goal, self.scene
        if goal.reached(at) and (self.through or not scene.holds(at) or resting(scene, self.gait, at)):
            self.found = node
            return
        self.nearest.append(node)
        for aim in goal.aims(at):
            flown = self.through and self.gait.flies and isinstance(goal, Place)
            self._try(self._head, node, aim._replace(z=goal.level) if flown else aim)
        if not self.through and abs(at.z - goal.level) > STEP:
            high = goal.at if isinstance(goal, Place) and goal.level > at.z else at
            # Looking for ways up is dear, so it is put off while the goal is far away.
            delay = max(hypot(high.x - at.x, high.y - at.y) - _NEAR, 0.0)
            self._push(node.cost + goal.estimate(at) + delay, self._seek, node, high)

    def _seek(self, node: _Node, high: Point) -> None:
        for x, y in ways(self.scene.solid, self.scene.ladders, high, self.gait.radius):
            if (way := Point(x, y, node.at.z)) not in self.scaled and self.scene.holds(way):
                self._try(self._approach, node, way)

    def _head(self, node: _Node, aim: Point) -> None:
        """Walk at the goal. Where something is in the way, consider going over it as well as round."""
        t, block, extra = self._trace(node, aim)
        goal = self.goal
        if t >= 1:
            there = _Node(aim, node.cost + dist(node.at, aim) + extra, "walk", node)
            if goal.reached(aim):
                self._push(there.cost, self._visit, there, aim)
            elif isinstance(goal, Place):
                self.nearest.append(there)
                self._push(there.cost + goal.estimate(aim), self._scale, there, aim)
                if abs(aim.z - goal.level) <= STEP and (block := goal.wall(aim)) and not self.through:
                    self._round(node, block, self.gait.radius)
                    self._try(self._approach, node, goal.at._replace(z=aim.z))
                elif self.through:
                    self._try(self._corner, node, goal.at._replace(z=aim.z))
        else:
            self._halt(node, aim, t, block)

    def _approach(self, node: _Node, way: Point) -> None:
        """Walk to a place where the figure may be able to change level."""
        if way in self.scaled:
            return
        t, block, extra = self._trace(node, way)
        if t >= 1:
            there = _Node(way, node.cost + dist(node.at, way) + extra, "walk", node)
            self._push(there.cost + self.goal.estimate(way), self._scale, there, way)
        else:
            self._halt(node, way, t, block)

    def _corner(self, node: _Node, corner: Point) -> None:
        if corner not in self.visited:
            t, _, extra = self._trace(node, corner)
            if t >= 1:
                there = _Node(corner, node.cost + dist(node.at, corner) + extra, "walk", node)
                if extra:
                    self._push(there.cost + self.goal.estimate(corner), self._visit, there, corner)
                else:
                    self._visit(there, corner)

    def _halt(self, node: _Node, aim: Point, t: float, block: Block | None) -> None:
        """Stop at the foot of a wall or the edge of a drop."""
        at, wall = node.at, block and block.piece.kind in (TerrainKind.SOLID, TerrainKind.FLOOR)
        if block and wall:
            span = block.cross(at.x, at.y, aim.x - at.x, aim.y - at.y, self.gait.radius + CLEAR)
            t = min(t, span[0]) if span else t
        elif block:
            t = max(t - 1e-4, 0.0)
        stop = along(at, aim, t)
        if not self.scene.holds(stop):
            return
        there = _Node(stop, node.cost + dist(at, stop), "walk", node)
        self.nearest.append(there)
        if not block or (wall and is_grip(block)):
            priority = there.cost + self.goal.estimate(stop)
            if block and not (isinstance(self.goal, Place) and self.goal.above(stop, block)):
                priority += (block.top - at.z) * (climb_rate(self.gait) + 1)  # up, and down the other side
            self._push(priority, self._wade, there, stop)

    def _wade(self, node: _Node, at: Point) -> None:
        """Pay for the rough ground on the way to a climb, which is only worked out if the climb is worth a look."""
        if node.parent:
            node = node._replace(cost=node.cost + surcharge(self.scene, self.gait, node.parent.at, at, "walk"))
        self._scale(node, at)

    def _scale(self, node: _Node, at: Point) -> None:
        """Go straight up or down to another level, or along a ramp."""
        if at in self.scaled or self.through:
            return
        self.scaled.add(at)
        for end, how, cost in levels(self.scene, self.gait, at, self.goal.level):
            if end not in self.visited and not self._hindrance(at, end)[1]:
                there = _Node(end, node.cost + cost, how, node)
                self._push(there.cost + self.goal.estimate(end), self._land, there, end)
        if isinstance(self.goal, Place) and self.goal.level:
            aim = self.goal.aims(at)[0]
            aim = self.goal.at if aim is at else aim
            for block in self.scene.solid.at(aim.x, aim.y, EPS):
                end = aim._replace(z=block.top + block.lift(aim.x, aim.y))
                if block.slope and manner(self.scene, self.gait, at, end) == "walk" and not self._hindrance(at, end)[1]:
                    self._try(self._land, _Node(end, node.cost + dist(at, end), "walk", node), end)

    def _land(self, node: _Node, at: Point) -> None:
        self._visit(node, at)
        if not self.found:
            self._scale(node, at)

    def _trace(self, node: _Node, aim: Point) -> tuple[float, Block | None, float]:
        """How much of a level line can be walked, what ends it, and what rough ground adds. Queues the ways round."""
        at, gait = node.at, self.gait
        t, block = (1.0, None) if self.through else stride(self.scene.solid, gait.radius, gait.height, at, aim)
        grow = gait.radius
        if self.barred or self.shuns:
            sooner, other = self._hindrance(at, aim)
            if other and sooner < t:
                t, block, grow = sooner, other, 0.0
        if block:
            self._round(node, block, 0.0 if block.slope else grow)
        if t < 1 or not (extra := surcharge(self.scene, gait, at, aim, "walk")):
            return t, block, 0.0
        for patch in self.scene.ground.near(at.x, at.y, aim.x, aim.y, 0.0):
            if patch.piece.kind in self.slow and not patch.covers(at.x, at.y, 0.0):
                self._round(node, patch, 0.0)
        return t, None, extra

    def _hindrance(self, a: Point, b: Point) -> tuple[float, Block | None]:
        """The first barred circle, or deep water that the figure shuns, on a line."""
        soonest, hit = 1.0, None
        x, y, z = a
        dx, dy, low, high = b.x - x, b.y - y, min(z, b.z), max(z, b.z)
        for centre, radius, tall in self.barred:
            span = cross_circle(x - centre[0], y - centre[1], dx, dy, radius - EPS)
            if span and span[0] < soonest and low - tall < centre.z < high + tall:
                soonest, hit = span[0], _circle(centre, radius)
        if self.shuns and (wet := over_ground(self.scene, a, b, (TerrainKind.DEEP,))):
            # One that is in already may swim out.
            t = next((first for first, _ in wet if first > 0 or (a == b and not self.visited)), 1.0)
            if t < soonest:
                there = along(a, b, t)
                return t, self.scene.ground.at(there.x, there.y, LEVEL)[0]
        return soonest, hit

    def _round(self, node: _Node, block: Block, grow: float) -> None:
        """Queue the two corners that lead round a block from here."""
        at = node.at
        if (at, block) not in self.rounded:
            self.rounded.add((at, block))
            for corner in tangents(block, grow + CLEAR, at):
                if corner not in self.visited and self.scene.holds(corner):
                    self._try(self._corner, node, corner)


@lru_cache(maxsize=256)
def _circle(centre: Point, radius: float) -> Block:
    return block_of.__wrapped__(Terrain(kind=TerrainKind.FOG, shape=Shape.CYLINDER, at=centre, length=2 * radius))
