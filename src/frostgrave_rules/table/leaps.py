"""Costing a path for a figure that can leap: in any direction, with no run-up, and clear of the ground."""

from collections.abc import Collection, Sequence
from math import dist

from frostgrave_rules.table import paths, space
from frostgrave_rules.table.paths import Gait, Leg
from frostgrave_rules.table.terrain import Body, Point, Table

_HALVINGS = 10


def measure(
    table: Table,
    gait: Gait,
    start: Point,
    path: Sequence[Point],
    *,
    leaps: Collection[int],
    falls: Collection[int],
    most: float,
) -> tuple[Leg, ...] | None:
    """The path's legs, or None if its leaps cannot be made within `most` inches in all."""
    legs: list[Leg] = []
    first = 0
    for place in [*sorted(set(leaps)), len(path)]:
        if place > first:
            drops = [each - first for each in falls if first <= each < place]
            legs += paths.measure(table, gait, start, path[first:place], falls=drops)
            start = path[place - 1]
        if place < len(path):
            if (inches := _arc(table, Body(start, gait.radius, gait.height), path[place], most)) is None:
                return None
            legs.append(Leg(start, path[place], inches, "jump"))
            start, most, first = path[place], most - inches, place + 1
    return tuple(legs)


def _arc(table: Table, body: Body, to: Point, most: float) -> float | None:
    """The length of the shortest leap to a place where it can stand."""
    if not (space.supported(table, body._replace(at=to)) and paths.can_leap(table, body, to, most)):
        return None
    least = dist(body.at, to)
    if paths.can_leap(table, body, to, least):
        return least
    for _ in range(_HALVINGS):
        middle = (least + most) / 2
        least, most = (least, middle) if paths.can_leap(table, body, to, middle) else (middle, most)
    return most
