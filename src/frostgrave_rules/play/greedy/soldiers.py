"""What a soldier does when it has no treasure."""

from collections.abc import Iterator
from math import dist, inf

from frostgrave_rules.game import activations, moving
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import (
    carriers,
    errands,
    fighting,
    leading,
    pace,
    race,
    steps,
    targets,
    worth,
)
from frostgrave_rules.play.greedy.steps import PATIENCE

Kind = ActionKind
_GOOD_SHOT = 0.05
_BOWSHOT = 8.5
"""An archer comes no nearer to an enemy than this."""
_MOST_TRIED = 3
_THERE = 0.02


def orders(ref: Referee, piece: Piece) -> Iterator[Action]:
    yield from steps.magic(ref, piece, steps.ANY_SPELL)
    if goal := errands.errand(ref, piece):
        yield from _running(ref, piece, goal)
    elif worth.is_archer(piece):
        yield from _archer(ref, piece)
    else:
        yield from fighting.charges(ref, piece, fighting.FAIR_FIGHT, targets.enemies(ref, piece))
        yield from advance(ref, piece)


def _running(ref: Referee, piece: Piece, goal: errands.Goal) -> Iterator[Action]:
    if goal.is_token:
        yield from steps.clearing(ref, piece, goal)
    if worth.is_archer(piece) and pace.guess(piece.at, goal.at) > moving.allowance(ref, piece):
        yield from fighting.shooting(ref, piece, 3 * _GOOD_SHOT)
    if goal.is_token and (at := leading.in_call(ref, piece, goal)):
        if dist(at, piece.at) < _THERE:
            return
        yield Action(Kind.MOVE, figure=piece.id, at=at)
    if not steps.is_at(ref, piece, goal):
        yield steps.towards(piece, goal.id)
        yield from advance(ref, piece)


def _archer(ref: Referee, piece: Piece) -> Iterator[Action]:
    """After its shot it keeps near enough to the token in dispute to take it, or else screens a carrier."""
    yield from fighting.shooting(ref, piece, _GOOD_SHOT)
    activation = activations.of(ref, piece)
    if not (activation and activation.shots) or ref.turn > PATIENCE:
        yield from fighting.charges(ref, piece, fighting.WORTH_A_DETOUR, targets.enemies(ref, piece))
        yield from advance(ref, piece)
    elif focus := errands.plan(ref, piece.side).focus:
        nearest = min([dist(each.at, piece.at) for each, _ in race.rivals(ref, piece.side)], default=inf)
        if (room := min(nearest - _BOWSHOT, dist(focus.at, piece.at) - fighting.JOINING)) > 1:
            yield steps.step(ref, piece, focus.at, room)
    else:
        yield from carriers.screening(ref, piece)


def advance(ref: Referee, piece: Piece) -> Iterator[Action]:
    """Go where the game is being decided, but stop short of a fight that it would lose."""
    focus, quarries = errands.plan(ref, piece.side).focus, targets.quarries(ref, piece)
    reach, patient = moving.allowance(ref, piece), ref.turn <= PATIENCE
    yield from (steps.towards(piece, it.id) for it in quarries[:1] if targets.holds_a_carrier(ref, piece.side, it))
    if patient and focus is None:
        yield from carriers.screening(ref, piece)
    elif patient and focus and pace.guess(piece.at, focus.at) > reach:
        yield steps.towards(piece, focus.id)
    for enemy in quarries[:_MOST_TRIED]:
        close = patient and pace.walk(piece.at, enemy.at) <= reach + 2 * piece.radius + 1
        if close and (worth.is_archer(piece) or fighting.of_charging(ref, piece, enemy) <= fighting.FAIR_FIGHT):
            return
        yield steps.towards(piece, enemy.id)
    yield from (steps.towards(piece, goal.id) for goal in errands.goals(ref, piece.side)[:_MOST_TRIED])
