"""A carrier's way off the table, and who can catch it."""

from math import ceil, dist, exp
from typing import NamedTuple

from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import pace, race
from frostgrave_rules.table.terrain import Point

_OUTWARDS = {"west": (-1, 0), "east": (1, 0), "south": (0, -1), "north": (0, 1)}
_PER_PURSUER, _PER_INCH = 0.15, 0.008
_CLOSE = 8.0
"""A pursuer this far behind is half the threat of one at a carrier's heels."""
_DETOUR = 6.0


class Way(NamedTuple):
    risk: float
    """A guess at the chance of being stopped, with a little added for each inch."""
    edge: str
    pursuers: dict[str, float]
    """How much of a threat each enemy is, from 0 to 1."""


def _way(ref: Referee, carrier: Piece, at: Point, edge: str, gait: pace.Pace) -> Way:
    inches, (dx, dy) = pace.inches_to(ref, at, edge), _OUTWARDS[edge]
    turns, stride = ceil(max(inches - gait.left, 0) / gait.turn), gait.left or gait.turn / 2
    soon, out = (at.x + dx * stride, at.y + dy * stride), (at.x + dx * inches, at.y + dy * inches)
    pursuers = {}
    for each, chase in race.rivals(ref, carrier.side) if turns else ():
        spare = chase.left + chase.turn * (turns - 0.5) + 2 - dist(each.at[:2], out)
        if spare > 0 and (spare := spare - chase.turn / 2 * bool(ref.foes(each))) > 0:
            nearness = 1 / (1 + (dist(each.at[:2], soon) / _CLOSE) ** 2)
            pursuers[each.id] = min(spare / chase.turn, 1) * nearness
    return Way(1 - exp(-_PER_PURSUER * sum(pursuers.values())) + _PER_INCH * inches, edge, pursuers)


def way_out(ref: Referee, carrier: Piece, at: Point, gait: pace.Pace) -> Way:
    """The least risky way from a point."""
    furthest = pace.to_edge(ref, at) + _DETOUR
    edges = [edge for edge in ref.exits if pace.inches_to(ref, at, edge) <= furthest]
    return min([_way(ref, carrier, at, edge, gait) for edge in edges], default=Way(0.0, "", {}))


def best_way(ref: Referee, carrier: Piece) -> Way:
    key = "way out", carrier.id
    if key not in ref.memo:
        ref.memo[key] = way_out(ref, carrier, carrier.at, pace.of(ref, carrier))
    found: Way = ref.memo[key]
    return found


def onwards(ref: Referee, carrier: Piece, inches: float, veer: float = 0.0) -> Point:
    """The point so far along its way out, or as far as it can go and still be on the table."""
    if not (edge := best_way(ref, carrier).edge):
        return carrier.at
    x, y = _OUTWARDS[edge]
    far = max(min(inches, pace.inches_to(ref, carrier.at, edge) - 1), 0)
    return pace.veering(carrier.at, Point(carrier.at.x + x, carrier.at.y + y), far, veer)


def threats(ref: Referee, side: int | None) -> dict[str, tuple[float, Piece]]:
    """For each enemy that could catch any of a side's carriers, its greatest threat and the carrier."""
    key = "threats", side
    if key not in ref.memo:
        found: dict[str, tuple[float, Piece]] = {}
        for each in ref.on_table:
            if each.side == side and each.figure.treasure:
                for id, threat in best_way(ref, each).pursuers.items():
                    if id not in found or threat > found[id][0]:
                        found[id] = threat, each
        ref.memo[key] = found
    known: dict[str, tuple[float, Piece]] = ref.memo[key]
    return known
