"""Placing treasure, choosing an edge and deploying."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from math import cos, dist, exp, hypot, inf, sin, tau

from attrs import evolve

from frostgrave_rules.game import activations, bounds, looking, placing, setting_up
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import EDGES
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Phase, Piece
from frostgrave_rules.play.greedy import errands, pace, race, worth
from frostgrave_rules.table.terrain import Point

_SPACING = 1.1
_ALONG = 10
_RINGS, _BEARINGS = (8.9, 7.5, 6.2), 12
_USUAL = 5.0
_EVENS, _SPREAD, _IN_ANY_CASE = 2.3, 1.0, 0.002
_APART, _FURTHEST_OUT, _TO_CARRY = 6.0, 9.0, 0.3
_PER_INCH = 0.3
_STARTS, _MUCH_THE_SAME, _EASY_REACH = (0, 3, 4, 7, 8), 0.7, 12.0


def opening(ref: Referee, listed: Sequence[Action], seed: int) -> Iterator[Action]:
    if ref.phase is Phase.TREASURE:
        yield from (evolve(listed[0], at=at) for at in _best_places(ref))
        yield listed[seed % len(listed)]
    elif ref.phase is Phase.EDGES:
        yield min(listed, key=lambda action: _race(ref, action.what))
    else:
        yield from _deploying(ref)
        yield Action(ActionKind.DEPLOY)


def _best_places(ref: Referee) -> list[Point]:
    """Such that, whichever edge we get, enough tokens to win are near it or level with the centre."""
    (x, y, _), angles = ref.centre, [tau * step / _BEARINGS for step in range(_BEARINGS)]
    ring = [Point(x + far * cos(angle), y + far * sin(angle)) for far in _RINGS for angle in angles]
    ring = [at for at in ring if all(dist(at, token.at) > _APART for token in ref.tokens)]
    placed = [token.at for token in ref.tokens]
    # A rival's tokens may fall in any quarter. Those that we have yet to place are left out of account.
    to_come = sum(player != ref.order[ref.seat] for player in ref.order[ref.seat :])
    quarters = [Point(x + across * _USUAL, y + up * _USUAL) for across in (-1, 1) for up in (-1, 1)]
    futures = [placed + list(more) for more in combinations(quarters, min(to_come, len(quarters)))]
    tables = [[sorted([_difficulty(ref, edge, at) for at in tokens]) for edge in EDGES] for tokens in futures]
    deciding = min((len(placed) + len(ref.order) - ref.seat) // 2, len(futures[0]))

    def contested(at: Point) -> float:
        own, total = [_difficulty(ref, edge, at) for edge in EDGES], 0.0
        for table in tables:
            risks = [_risk(sorted([*rest, new])[deciding]) for rest, new in zip(table, own, strict=True)]
            total += min(risks) + sum(risks) / len(risks)  # half the time we choose the edge
        return total + _IN_ANY_CASE * sum(own)

    return sorted(ring, key=contested)


def _risk(difficulty: float) -> float:
    """How much is left to luck if the token that wins is so hard to get."""
    return 1 / (1 + exp((_EVENS - difficulty) / _SPREAD))


def _difficulty(ref: Referee, edge: str, at: Point) -> float:
    """The inches by which a token lies beyond the centre, and more if it is a long way from every edge."""
    (x, y, _), width, depth = at, ref.table.width, ref.table.depth
    across = ("west" in edge) - ("east" in edge), ("south" in edge) - ("north" in edge)
    beyond = ((x - width / 2) * across[0] + (y - depth / 2) * across[1]) / hypot(*across)
    return beyond + _TO_CARRY * (min(x, y, width - x, depth - y) - _FURTHEST_OUT)


def _race(ref: Referee, edge: str) -> float:
    """It is the last of the prizes that is fought over, so that one counts for most."""
    inches = [_difficulty(ref, edge, at) for at in _prizes(ref, edge)]
    return inches[-1] + sum(inches) / 10


def _prizes(ref: Referee, edge: str) -> list[Point]:
    """The easiest goals that are enough to win."""
    places = sorted([goal.at for goal in errands.goals(ref, ref.player)], key=lambda at: _difficulty(ref, edge, at))
    return places[: len(places) // 2 + 1] or [ref.centre]


def _deploying(ref: Referee) -> Iterator[Action]:
    """A runner opposite each prize, the quickest for the hardest. The rest stand by the hardest two."""
    player = ref.order[ref.seat]
    edge, waiting = ref.edges[player], setting_up.undeployed(ref, player)
    if edge not in EDGES or ref.scenario.deployment_zone(ref, player):
        return
    prizes, placed = _prizes(ref, edge)[::-1], [each for each in ref.on_table if each.side == player]
    runners = [each for each in waiting if race.can_run(ref, each) and not worth.is_caster(each)]
    places: Iterable[Point]
    if runners and len(placed) < len(prizes):
        piece = min(runners, key=lambda each: worth.worth(each) - _PER_INCH * worth.plain(ref, each).move)
        prize = prizes[len(placed)]
        places = _best_start(ref, piece, _front_line(ref, piece, edge, prize), prize)
    else:
        piece = max(waiting, key=lambda each: (worth.is_caster(each), worth.worth(each)))
        prize = prizes[(len(placed) - len(prizes)) % min(len(prizes), 2)]
        places = _front_line(ref, piece, edge, min([each.at for each in placed] or [prize], key=partial(dist, prize)))
    yield from (Action(ActionKind.DEPLOY, figure=piece.id, at=at) for at in places)


def _front_line(ref: Referee, piece: Piece, edge: str, near: Point) -> Iterator[Point]:
    """The free places at the front of the deployment zone, those nearest to a point first."""
    home = bounds.home(ref, edge)
    inwards = looking.heading(home, ref.centre)
    x, y, _ = looking.along(home, inwards, setting_up.STRIP + piece.radius)
    line = [
        Point(x - inwards[1] * step * _SPACING, y + inwards[0] * step * _SPACING) for step in range(-_ALONG, _ALONG + 1)
    ]
    for at in sorted(line, key=partial(dist, near)):
        if placing.can_stand(ref, piece, at) and not activations.is_water(ref, at):
            yield at


def _best_start(ref: Referee, piece: Piece, line: Iterator[Point], prize: Point) -> list[Point]:
    """The nearest place, unless the way is clearer from one to the side of it."""
    best: list[Point] = []
    least = inf
    for number, at in enumerate(islice(line, max(_STARTS) + 1)):
        if number in _STARTS and pace.guess(at, prize) < least - _MUCH_THE_SAME:
            if (inches := pace.to_token(ref, piece, at, prize)) < least:
                best, least = [at], inches
            if least < _EASY_REACH:
                break
    return best
