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
_FAR_OUT, _BEARINGS = 8.9, 36


def opening(ref: Referee, listed: Sequence[Action], seed: int) -> Iterator[Action]:
    if ref.phase is Phase.TREASURE:
        # Tokens that lie together can be guarded together.
        placed = [token.at for token in ref.tokens if not token.central] or [
            listed[seed % len(listed)].at or ref.centre
        ]
        yield from (evolve(listed[0], at=at) for at in _towards_an_edge(ref, placed))
        yield min(listed, key=lambda action: sum(dist(action.at or ref.centre, at) for at in placed))
    elif ref.phase is Phase.EDGES:
        yield min(
            listed,
            key=lambda action: sum(dist(setting_up.home(ref, action.what), at) for at in _prizes(ref, action.what)),
        )
    else:
        yield from _deploying(ref)
        yield Action(ActionKind.DEPLOY)


def _towards_an_edge(ref: Referee, placed: list[Point]) -> list[Point]:
    """Places far out on the side where the treasure is gathering, from which a carrier is soon off the table."""
    homes = [setting_up.home(ref, edge) for edge in ("north", "east", "south", "west")]
    home = min(homes, key=lambda each: sum(dist(each, at) for at in placed))
    angles = [tau * step / _BEARINGS for step in range(_BEARINGS)]
    ring = [looking.along(ref.centre, (cos(angle), sin(angle), 0), _FAR_OUT) for angle in angles]
    return sorted([Point(at.x, at.y) for at in ring], key=lambda at: dist(at, home))[: _BEARINGS // 3]


def _prizes(ref: Referee, edge: str) -> list[Point]:
    """The nearest goals that are enough to win."""
    home = setting_up.home(ref, edge)
    places = sorted([goal.at for goal in errands.goals(ref, ref.player)], key=lambda at: dist(at, home))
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
