"""Who goes where: the sharing out of treasure and objectives."""

from itertools import combinations
from math import dist, inf
from typing import NamedTuple

from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import escape, pace, race, worth
from frostgrave_rules.table.terrain import Point

_RELUCTANCE = 0.4
"""The turns of walking that a figure is spared for each point that it is worth."""
_GUARDING = 6.0
_NUMBERS = 0.55
"""How much the weight of numbers near a goal counts, beside the chance of being first to it."""
_WORTH_A_TRY = 0.45
_PER_TURN = 0.02
_CHASED = 0.3
"""While an enemy is this much of a threat to a carrier, nobody is sent after a long shot."""
_LATE, _MUCH_THE_SAME = 3.0, 0.05
_MOST_BIDS, _LAST_RESORT = 4, 8.0
_A_RACE = 2
"""Terrain is reckoned with only for a token that is no more than so many turns away."""


class Goal(NamedTuple):
    """A token or a marker to go to."""

    id: str
    at: Point
    is_token: bool


class Plan(NamedTuple):
    shares: dict[str, Goal]
    """By the id of the figure that is to go."""
    focus: Goal | None
    """The least sure of the goals that it needs."""


def goals(ref: Referee, side: int | None) -> list[Goal]:
    found = [Goal(token.id, token.at, True) for token in ref.tokens if token.loose and not token.held]
    shown = [each for each in ref.markers if not each.hidden and each.objective and each.player in (None, side)]
    found += [Goal(each.id, each.at, False) for each in shown if each.at]
    # With nothing else to say how a token is freed, the way is to be found beside it.
    held = [Goal(token.id, token.at, False) for token in ref.tokens if token.held and token.loose]
    if held and not shown and not any(worth.is_objective(each) and each.side != side for each in ref.on_table):
        found += held
    return found


def needed(ref: Referee, side: int | None) -> int:
    """How many more tokens a side must take, besides those that it has, to hold most of them."""
    held = [each for each in ref.tokens if each.secured_by == side or (each.carrier and ref[each.carrier].side == side)]
    return sum([not each.lost for each in ref.tokens]) // 2 + 1 - len(held)


def errand(ref: Referee, piece: Piece) -> Goal | None:
    return None if piece.figure.treasure else plan(ref, piece.side).shares.get(piece.id)


def plan(ref: Referee, side: int | None) -> Plan:
    key = "plan", side
    if key not in ref.memo:
        ref.memo[key] = _planned(ref, side)
    found: Plan = ref.memo[key]
    return found


def _planned(ref: Referee, side: int | None) -> Plan:
    """The safest goals that are enough to win are shared out first, and then any others that are worth a try."""
    if not (found := goals(ref, side)):
        return Plan({}, None)
    short = needed(ref, side)
    ranked = sorted([(0.0 if len(found) == 1 <= short else -_prospect(ref, side, goal), goal) for goal in found])
    first = [goal for _, goal in ranked[: max(short, 0)]]
    others = [goal for against, goal in ranked[len(first) :] if -against > _WORTH_A_TRY]
    if not (first or others or any(threat > _CHASED for threat, _ in escape.threats(ref, side).values())):
        others = [ranked[0][1]]
    free = [each for each, _ in race.runners(ref, side)]
    shares = _shared_out(ref, free, first[: len(free)][::-1])
    spare = [each for each in free if each.id not in shares and not (first and worth.is_caster(each))]
    return Plan(shares | _shared_out(ref, spare, others), first[-1] if first else None)


def _prospect(ref: Referee, side: int | None, goal: Goal) -> float:
    def pull(figures: list[tuple[Piece, pace.Pace]]) -> float:
        return sum([1 / (dist(each.at, goal.at) + _GUARDING) ** 2 for each, _ in figures])

    ours, theirs = pull(race.runners(ref, side)), pull(race.rivals(ref, side))
    time = race.soonest(ref, side, goal.at)
    share = ours / (ours + theirs) if ours else 0.0
    return (1 - _NUMBERS) * race.chance(ref, side, goal.at, time) + _NUMBERS * share - time * _PER_TURN


def _bid(ref: Referee, piece: Piece, goal: Goal, *, exact: bool) -> float:
    """The cost of sending a figure: the time that it takes, the risk of its being late, and its other uses."""
    gait, inches = pace.of(ref, piece), pace.guess(piece.at, goal.at)
    if exact and goal.is_token and gait.turns(inches) < _A_RACE:
        inches = pace.to_token(ref, piece, piece.at, goal.at)
    time = gait.time(inches) + race.PINNED * bool(ref.foes(piece))
    late = 1 - race.chance(ref, piece.side, goal.at, time)
    return time + _LATE * late + worth.worth(piece) * _RELUCTANCE + worth.is_archer(piece) / 2


def _best_bid(ref: Referee, pieces: list[Piece], goal: Goal) -> tuple[float, str]:
    """A route is looked for only if the figure could win with it."""
    best = inf, ""
    nearest = sorted(
        pieces, key=lambda it: dist(it.at, goal.at) + _LAST_RESORT * worth.is_caster(it) - pace.of(ref, it).left
    )
    for least, id in sorted([(_bid(ref, each, goal, exact=False), each.id) for each in nearest[:_MOST_BIDS]]):
        if least >= best[0] - _MUCH_THE_SAME:
            break
        best = min(best, (_bid(ref, ref[id], goal, exact=True), id))
    return best


def _shared_out(ref: Referee, pieces: list[Piece], wanted: list[Goal]) -> dict[str, Goal]:
    """Each goal in turn has its pick of the figures. Then any two change goals if that is better."""
    shares: dict[str, Goal] = {}
    costs: dict[str, float] = {}
    for goal in wanted[: len(pieces)]:
        cost, id = _best_bid(ref, [each for each in pieces if each.id not in shares], goal)
        shares[id], costs[id] = goal, cost
    for one, other in combinations(list(shares), 2):
        for exact in (False, True):
            swapped = _bid(ref, ref[one], shares[other], exact=exact), _bid(ref, ref[other], shares[one], exact=exact)
            if sum(swapped) >= costs[one] + costs[other]:
                break
        else:
            shares[one], shares[other] = shares[other], shares[one]
            costs[one], costs[other] = swapped
    return shares
