"""What every kind of figure does in the same way."""

from collections.abc import Iterator
from math import dist

from frostgrave_rules.game import activations, looking, moving, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import (
    errands,
    spells,
    targets,
)
from frostgrave_rules.table.terrain import Point

Kind = ActionKind
PATIENCE = 12
"""After this turn a figure takes any fight, so that two sides cannot stand and stare."""
ANY_SPELL = 0.01
_MAGIC = (Kind.CAST, Kind.USE)


def towards(piece: Piece, target: str) -> Action:
    return Action(Kind.MOVE, figure=piece.id, target=target)


def can_act(ref: Referee, piece: Piece) -> bool:
    return not activations.refusal(ref, piece, Cost.ACTION)


def is_last(ref: Referee, piece: Piece) -> bool:
    activation = activations.of(ref, piece)
    return activation is None or activation.actions == 1


def magic(ref: Referee, piece: Piece, least: float) -> Iterator[Action]:
    figure = piece.figure
    kinds = _MAGIC if can_act(ref, piece) else (Kind.USE,)
    if (figure.items or figure.castable) and (action := spells.best(ref, piece, least, kinds=kinds)):
        yield action


def is_at(ref: Referee, piece: Piece, goal: errands.Goal) -> bool:
    token = ref.token(goal.id)
    return token is not None and goal.is_token and treasure.touches(piece, token)


def clearing(ref: Referee, piece: Piece, goal: errands.Goal) -> Iterator[Action]:
    """An enemy beside a token has to be dealt with before the token can be taken."""
    if dist(piece.at, goal.at) <= moving.allowance(ref, piece) + 1:
        near = treasure.CONTESTED_WITHIN + treasure.TOKEN_RADIUS
        for enemy in targets.enemies(ref, piece):
            if looking.apart(enemy, goal.at) <= near or looking.apart(enemy, piece) <= treasure.CONTESTED_WITHIN:
                yield towards(piece, enemy.id)


def step(ref: Referee, piece: Piece, towards: Point, inches: float) -> Action:
    x, y, _ = looking.along(piece.at, looking.heading(piece.at, towards), inches)
    at = Point(min(max(x, 1), ref.table.width - 1), min(max(y, 1), ref.table.depth - 1))
    return Action(Kind.MOVE, figure=piece.id, at=at)
