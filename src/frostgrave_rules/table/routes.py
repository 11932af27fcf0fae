"""Finding a way across the table."""

from collections.abc import Sequence
from math import dist, hypot

from frostgrave_rules.errors import BadArgument
from frostgrave_rules.table.blocks import EPS, Scene, along, gaps, scene_of
from frostgrave_rules.table.paths import WATER, Gait, Leg, cut, over_ground, resting
from frostgrave_rules.table.search import Barred, Edges, Place, Search
from frostgrave_rules.table.space import LEVEL, STEP, ground, is_held, landing, obstacles, room_near
from frostgrave_rules.table.terrain import Body, Point, Table

EDGES = ("south", "north", "west", "east")


def route(
    table: Table, gait: Gait, start: Point, goal: Point, most: float, *, within: float = 0.0, barred: Barred = ()
) -> tuple[Leg, ...]:
    """The first `most` inches of a cheap legal way to a place `within` inches of the goal, or as near as it can get.

    It keeps the figure's centre out of the `barred` circles, each a centre and a radius.
    """
    goal, within = _attainable(table, gait, goal, within)
    for centre, radius in barred:
        apart = hypot(centre.x - goal.x, centre.y - goal.y)
        if apart + within < radius - EPS and abs(centre.z - goal.z) < radius:
            within = radius + apart
    return _travel(table, gait, start, Place(scene_of(table), gait, goal, within), most, barred)


def way_off(
    table: Table, gait: Gait, start: Point, most: float, *, edges: Sequence[str] = EDGES, barred: Barred = ()
) -> tuple[Leg, ...]:
    """The first `most` inches of a cheap legal way off one of these edges. It ends just outside the table."""
    if not edges or any(edge not in EDGES for edge in edges):
        raise BadArgument(f"edges must be some of {', '.join(EDGES)}, not {edges!r}")
    return _travel(table, gait, start, Edges(scene_of(table), edges), most, barred)


def _attainable(table: Table, gait: Gait, goal: Point, within: float) -> tuple[Point, float]:
    """Swap a goal that is off the table, in mid-air or in a wall for the nearest that is not, to save searching."""
    scene = scene_of(table)
    if not scene.holds(goal):
        goal = Point(min(max(goal.x, 0.0), table.width), min(max(goal.y, 0.0), table.depth), goal.z)
    # The goal may be a figure that clings to a wall with a wider base than this one's.
    if not gait.flies and not is_held(scene, goal, max(gait.radius, within), gait.height):
        goal = landing(table, Body(goal, EPS, 0.0))
    inside = obstacles(scene, goal, max(gait.radius - within, 0.0), gait.height if within < gait.radius else LEVEL)
    if inside and not resting(scene, gait, goal):
        nearest = room_near(table, Body(goal, gait.radius, gait.height), (), within=4.0)
        if nearest:
            return nearest, max(within - dist(goal, nearest), 0.0)
    return goal, within


def _travel(
    table: Table, gait: Gait, start: Point, goal: Place | Edges, most: float, barred: Barred
) -> tuple[Leg, ...]:
    scene = scene_of(table)
    if most <= 0:
        return ()
    if gait.flies or (gait.phases and start.z <= STEP and goal.level <= STEP):
        legs = Search(scene, gait, goal, barred, through=True).run(start)
        moved = cut(table, gait, legs, most)
        # Something too thick to pass in one move has to be gone round or over.
        if not legs or (moved and dist(start, moved[-1].end) > min(most / 2, 0.2)) or goal.reached(start):
            return moved
        if moved and moved[-1].end == legs[-1].end:
            return moved
    legs = Search(scene, gait, goal, barred, through=False).run(start)
    if gait.aquatic and ground(table, start) in WATER:
        legs = _afloat(scene, legs)
    moved = cut(table, gait, legs, most)
    return moved if moved and dist(start, moved[-1].end) > EPS else ()


def _afloat(scene: Scene, legs: list[Leg]) -> list[Leg]:
    """As much of a way as stays in the water."""
    for index, leg in enumerate(legs):
        if dry := gaps(over_ground(scene, leg.start, leg.end, WATER)):
            t = dry[0][0] - LEVEL / dist(leg.start, leg.end)
            shore = [leg._replace(end=along(leg.start, leg.end, t))] if t > EPS and leg.how == "walk" else []
            return legs[:index] + shore
    return legs
