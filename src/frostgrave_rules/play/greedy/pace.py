"""How far places are, and how soon a figure can be at them."""

from functools import lru_cache
from math import atan2, ceil, cos, dist, hypot, inf, sin
from typing import NamedTuple

from frostgrave_rules.game import activations
from frostgrave_rules.game.kits import ACTIONS, kit_of
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Activation, Piece
from frostgrave_rules.game.travelling import gait_of
from frostgrave_rules.game.treasure import TOKEN_RADIUS
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.table import routes
from frostgrave_rules.table.paths import Gait
from frostgrave_rules.table.terrain import Point, Table

_CLIMBING = 2.0
_ANY_DISTANCE, _TOUCHING = 200.0, 0.01
_FAR_OFF, _WINDING = 16.0, 1.1
"""A long route is slow to find, so it is taken to be a little longer than the straight line."""
_SLIPPAGE = 0.6
"""The inches that are lost where a move has to stop short of a wall or a friend."""
_WHOLE_TURNS = 0.6
"""A token is picked up in one turn or the next, but a guess at the distance may be wrong, so inches count too."""


def walk(start: Point, end: Point) -> float:
    """A guess at the inches of movement between two places."""
    return hypot(start[0] - end[0], start[1] - end[1]) + _CLIMBING * abs(start[2] - end[2])


def guess(start: Point, token: Point) -> float:
    """The inches to touch a token, with no terrain in the way."""
    return max(walk(start, token) - 2 * TOKEN_RADIUS, 0)


def veering(start: Point, aim: Point, inches: float, angle: float) -> Point:
    """The point so far from another, at an angle to the level line towards a third."""
    bearing = atan2(aim.y - start.y, aim.x - start.x) + angle
    return Point(start.x + inches * cos(bearing), start.y + inches * sin(bearing), start.z)


def to_edge(ref: Referee, at: Point) -> float:
    return min([inches_to(ref, at, edge) for edge in ref.exits], default=inf)


def inches_to(ref: Referee, at: Point, edge: str) -> float:
    return {"west": at.x, "east": ref.table.width - at.x, "south": at.y, "north": ref.table.depth - at.y}[edge]


def to_token(ref: Referee, piece: Piece, start: Point, token: Point) -> float:
    """The inches of movement, over and round the terrain, that it would take to touch a token."""
    inches = guess(start, token)
    return inches * _WINDING if inches > _FAR_OFF else _routed(ref.table, gait_of(ref, piece), start, token)


@lru_cache(maxsize=256)
def _routed(table: Table, gait: Gait, start: Point, token: Point) -> float:
    within = gait.radius + TOKEN_RADIUS
    legs = routes.route(table, gait, start, token, _ANY_DISTANCE, within=within)
    short = max(dist(legs[-1].end if legs else start, token) - within, 0)
    return sum([leg.cost for leg in legs]) + _CLIMBING * short


class Pace(NamedTuple):
    """How many inches a figure can cover."""

    left: float
    """In what remains of this turn."""
    grab: float
    """And still pick something up in this turn; below 0 if it has no action for that."""
    turn: float
    """In each later turn."""
    later_grab: float
    """And still pick something up in a later turn."""

    def turns(self, inches: float) -> int:
        """In how many turns it can pick up a token that is so far off: 0 is this one."""
        if inches <= self.grab + _TOUCHING:
            return 0
        return 1 + ceil(max(inches + _SLIPPAGE * bool(self.left) - self.left - self.later_grab, 0) / self.turn)

    def time(self, inches: float) -> float:
        """Much the same, but with every inch counted."""
        smooth = max(1 + (inches - self.left - self.later_grab) / self.turn, inches / self.turn / 2)
        return _WHOLE_TURNS * self.turns(inches) + (1 - _WHOLE_TURNS) * smooth

    def spent(self) -> "Pace":
        return self._replace(left=0.0, grab=-1.0)

    def times(self, factor: float) -> "Pace":
        return Pace(*[inches * factor for inches in self])


def of(ref: Referee, piece: Piece) -> Pace:
    active = activations.of(ref, piece) if piece.activated else None
    gait = _pace(piece, ref.rules, active)
    return gait.spent() if piece.figure.treasure and ref.foes(piece) else gait


@lru_cache(maxsize=256)
def _pace(piece: Piece, rules: Ruleset, active: Activation | None) -> Pace:
    kit = kit_of(piece.figure, rules)
    usual = ACTIONS if kit.action_limit is None else min(kit.action_limit, ACTIONS)
    actions = active.actions if active else 0 if piece.activated else usual
    first = kit.move / 2 if piece.moves else kit.move
    return Pace(
        left=first + kit.move / 2 * (actions - 1) if actions else 0.0,
        grab=-1.0 if not actions or (active and not active.not_moving) else first * (actions > 1),
        turn=max(kit.move * (1.5 if usual > 1 else 1), 1),
        later_grab=kit.move * (usual > 1),
    )
