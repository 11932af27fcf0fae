"""Placing treasure, choosing an edge and deploying."""

from collections.abc import Iterator, Sequence
from math import cos, dist, sin, tau

from attrs import evolve

from frostgrave_rules.game import activations, looking, setting_up
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Phase
from frostgrave_rules.play.greedy import errands, worth
from frostgrave_rules.table.terrain import Point

_SPACING = 1.1
_ALONG = 14
_RINGS, _BEARINGS = (11.5, 8.9, 7.9), 36
_TO_WIN, _SAFELY_OURS = 3, 4.0


def opening(ref: Referee, listed: Sequence[Action], seed: int) -> Iterator[Action]:
    if ref.phase is Phase.TREASURE:
        # Tokens that lie together can be guarded together.
        placed = [token.at for token in ref.tokens if not token.central] or [
            listed[seed % len(listed)].at or ref.centre
        ]
        yield from (evolve(listed[0], at=at) for at in _towards_an_edge(ref, placed))
        yield min(listed, key=lambda action: sum(dist(action.at or ref.centre, at) for at in placed))
    elif ref.phase is Phase.EDGES:
        yield min(listed, key=lambda action: _race(ref, action.what))
    else:
        yield from _deploying(ref)
        yield Action(ActionKind.DEPLOY)


def _towards_an_edge(ref: Referee, placed: list[Point]) -> list[Point]:
    """Places far out on the side where the treasure is gathering, from which a carrier is soon off the table."""
    homes = [setting_up.home(ref, edge) for edge in ("north", "east", "south", "west")]
    home = min(homes, key=lambda each: sum(dist(each, at) for at in placed))
    angles = [tau * step / _BEARINGS for step in range(_BEARINGS)]
    ring = [looking.along(ref.centre, (cos(angle), sin(angle), 0), far) for far in _RINGS for angle in angles]
    return sorted([Point(at.x, at.y) for at in ring], key=lambda at: (_contested(ref, homes, at), dist(at, home)))


def _contested(ref: Referee, homes: list[Point], at: Point) -> float:
    """How hard the token that wins would be to reach, with one more placed. Half the time we choose the edge."""
    tokens = [at, *[token.at for token in ref.tokens]]
    if len(tokens) <= _TO_WIN:
        return 0.0
    winning = [sorted([_beyond_centre(ref, home, each) for each in tokens])[_TO_WIN - 1] for home in homes]
    hard = [min(max(inches, -_SAFELY_OURS), 1) for inches in winning]
    return min(hard) + sum(hard) / len(hard)


def _beyond_centre(ref: Referee, home: Point, at: Point) -> float:
    x, y, _ = looking.heading(home, ref.centre)
    return (at.x - ref.centre.x) * x + (at.y - ref.centre.y) * y


def _race(ref: Referee, edge: str) -> float:
    """It is the last of the prizes that is fought over, so that one counts for most."""
    inches = [_beyond_centre(ref, setting_up.home(ref, edge), at) for at in _prizes(ref, edge)]
    return inches[-1] + sum(inches) / 10


def _prizes(ref: Referee, edge: str) -> list[Point]:
    """The nearest goals that are enough to win."""
    home = setting_up.home(ref, edge)
    places = sorted([goal.at for goal in errands.goals(ref, ref.player)], key=lambda at: _beyond_centre(ref, home, at))
    return places[: len(places) // 2 + 1] or [ref.centre]


def _deploying(ref: Referee) -> Iterator[Action]:
    """On the front line, opposite the prizes: the cheapest figures get the best places, and casters stand behind."""
    player = ref.order[ref.seat]
    edge, waiting = ref.edges[player], setting_up.undeployed(ref, player)
    if "_" in edge or ref.scenario.deployment_zone(ref, player):
        return
    piece, home, prizes = min(waiting, key=worth.worth), setting_up.home(ref, edge), _prizes(ref, edge)
    prize, inwards = prizes[len(waiting) % len(prizes)], looking.heading(home, ref.centre)
    front = looking.along(home, inwards, setting_up.STRIP + piece.radius - _SPACING * worth.is_caster(piece))
    line = [looking.along(front, (-inwards[1], inwards[0], 0), step * _SPACING) for step in range(-_ALONG, _ALONG + 1)]
    for at in sorted(line, key=lambda each: dist(each, prize)):
        if not activations.is_water(ref, at):
            yield Action(ActionKind.DEPLOY, figure=piece.id, at=at)
