"""What a spellcaster does when it has no treasure."""

from collections.abc import Iterator
from math import dist

from frostgrave_rules.game import engaging, moving
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import (
    errands,
    escape,
    fighting,
    pace,
    soldiers,
    steps,
    targets,
    vantage,
    worth,
)
from frostgrave_rules.play.greedy.steps import PATIENCE

Kind = ActionKind
HURT = 4
_GOOD_SPELL = 0.4
"""Only a good spell is cast before moving, since the move may bring a better one into sight."""
_SAFE, _SUPPORTING = 8.5, 11.0


def orders(ref: Referee, piece: Piece) -> Iterator[Action]:
    """It casts first if it has a good spell, and otherwise moves in search of one."""
    goal, last = errands.errand(ref, piece), steps.is_last(ref, piece)
    if goal and _is_guarded(ref, piece, goal):
        goal = None
    gain, post = (0.0, None) if goal else vantage.in_the_race(ref, piece, to_cast=not last)
    if goal is None or last or pace.walk(piece.at, goal.at) > moving.allowance(ref, piece):
        if not last and piece.figure.health > 2 * HURT:
            yield from _lending_a_hand(ref, piece)
        yield from steps.magic(ref, piece, max(gain, steps.ANY_SPELL if last or post == piece.at else _GOOD_SPELL))
    if gain:
        yield Action(Kind.MOVE, figure=piece.id, at=post)
    if last and (post or (piece.moves and goal is None and ref.turn <= PATIENCE and piece.figure.health > HURT)):
        return
    yield from _moves(ref, piece, goal)
    if not last:
        yield from steps.magic(ref, piece, steps.ANY_SPELL)


def _lending_a_hand(ref: Referee, piece: Piece) -> Iterator[Action]:
    """It joins a combat only at good odds, and when treasure turns on it."""
    near = [it for it in targets.enemies(ref, piece) if dist(it.at, piece.at) < _SAFE and ref.foes(it)]
    vital = [it for it in near if targets.urgency(ref, piece.side, it) > 1 and worth.fight(ref, piece, it) > 0]
    return fighting.charges(ref, piece, fighting.WORTH_A_DETOUR, vital)


def _is_guarded(ref: Referee, piece: Piece, goal: errands.Goal) -> bool:
    """Whether going for a goal would mean a fight at poor odds, when spells could clear the way."""
    if ref.turn > PATIENCE or steps.is_at(ref, piece, goal):
        return False
    guards = [each for each in targets.enemies(ref, piece) if dist(each.at, goal.at) < fighting.JOINING / 2]
    return any(not ref.foes(each) and worth.fight(ref, piece, each) < fighting.FAIR_FIGHT for each in guards)


def _moves(ref: Referee, piece: Piece, goal: errands.Goal | None) -> Iterator[Action]:
    alone = not any(each.side == piece.side and not worth.is_caster(each) for each in ref.on_table)
    if piece.figure.health <= HURT and goal is None and _can_be_spared(ref, piece):
        yield Action(Kind.LEAVE, figure=piece.id)
    if goal:
        yield from steps.clearing(ref, piece, goal) if goal.is_token else ()
        if not steps.is_at(ref, piece, goal):
            yield steps.towards(piece, goal.id)
    elif alone and ref.turn > PATIENCE and not errands.goals(ref, piece.side):
        yield from soldiers.advance(ref, piece)
    elif not steps.is_last(ref, piece) and (view := vantage.to_shoot(ref, piece)):
        yield Action(Kind.MOVE, figure=piece.id, at=view)
    else:
        yield from _keeping_its_distance(ref, piece)


def _keeping_its_distance(ref: Referee, piece: Piece) -> Iterator[Action]:
    """Away from an enemy that is near, and otherwise after an enemy carrier or towards the treasure."""
    free = [it for it in targets.enemies(ref, piece) if not it.figure.treasure and engaging.could_force(ref, it, piece)]
    threat = min(free, key=lambda each: dist(each.at, piece.at), default=None)
    inches = dist(threat.at, piece.at) if threat else 2 * _SUPPORTING
    if threat and inches < _SAFE:
        yield steps.step(ref, piece, threat.at, -min(_SAFE + 1 - inches, moving.allowance(ref, piece)))
        return
    thief = next((each for each in targets.quarries(ref, piece) if each.figure.treasure), None)
    if thief and (room := min(dist(thief.at, piece.at) - _SAFE / 2, inches - _SAFE)) > 1:
        yield steps.step(ref, piece, thief.at, room)
    elif inches > _SUPPORTING and (tokens := [token.at for token in ref.tokens if token.in_play]):
        focus = errands.plan(ref, piece.side).focus
        at = focus.at if focus else min(tokens, key=lambda each: dist(each, ref.centre))
        if (room := min(inches - _SUPPORTING + 2, dist(at, piece.at) - _SAFE / 2)) > 1:
            yield steps.step(ref, piece, at, room)


def _can_be_spared(ref: Referee, piece: Piece) -> bool:
    won = errands.needed(ref, piece.side) <= 0 and not escape.threats(ref, piece.side)
    return won and any(each.side == piece.side for each in ref.others(piece))
