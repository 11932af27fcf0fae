"""When to fight, charge and shoot."""

from collections.abc import Iterator
from math import dist

from frostgrave_rules.game import activations, moving, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.machine import is_legal
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import (
    errands,
    pace,
    steps,
    targets,
    worth,
)
from frostgrave_rules.play.greedy.steps import PATIENCE

Kind = ActionKind
FAIR_FIGHT, WORTH_A_DETOUR = 0.05, 0.6
JOINING = 6.5
"""A figure this near to a combat can join it."""
_LOSING = -0.05
_EXPOSED = 0.12
"""The cost of each enemy that could join in against a figure, beyond the friends that could help it."""
_MOST_WEIGHED = 3
_CONTACT = 0.02


def in_combat(ref: Referee, piece: Piece, foes: list[Piece]) -> Iterator[Action]:
    """A figure that is losing leaves the attacking to its foe, unless it has to get away or nobody else will."""
    gain, _, foe = max([(worth.fight(ref, piece, each), each.id, each) for each in foes], key=lambda each: each[:2])
    must = piece.figure.treasure or worth.is_caster(piece) or ref.turn > PATIENCE or ref.kit(foe).is_object
    if ref.turn <= PATIENCE and targets.is_spared(ref, piece, foe) and not errands.errand(ref, piece):
        return
    if gain < _LOSING and ref.turn <= PATIENCE and targets.help_is_coming(ref, piece, foe):
        return  # even a figure that has to get away does better to let a friend strike
    if not must and len(ref.foes(foe)) == 1 and gain < WORTH_A_DETOUR and targets.help_is_coming(ref, piece, foe):
        return  # it holds its foe for a friend, who will strike with support
    if gain > _LOSING or must or foe.figure.treasure:
        yield Action(Kind.FIGHT, figure=piece.id, target=foe.id)


def charges(ref: Referee, piece: Piece, least: float, among: list[Piece]) -> Iterator[Action]:
    """The enemies in reach of this move whom it pays to fight. Support makes those already in combat the best."""
    reach = moving.allowance(ref, piece) + 2 * piece.radius
    near = [each for each in among if pace.walk(piece.at, each.at) <= reach]
    rated = [(of_charging(ref, piece, each), each.id) for each in near]
    for gain, id in sorted(rated, reverse=True):
        if (gain > least or ref.turn > PATIENCE) and _arrives(ref, piece, ref[id]):
            yield steps.towards(piece, id)


def _arrives(ref: Referee, piece: Piece, enemy: Piece) -> bool:
    """Whether a charge would get round the terrain, and past every other enemy."""
    legs = moving.way(ref, piece, steps.towards(piece, enemy.id))
    if not legs or dist(legs[-1].end[:2], enemy.at[:2]) > piece.radius + enemy.radius + _CONTACT:
        return False
    others = [each for each in targets.enemies(ref, piece) if each is not enemy]
    return all(placing.entry(*leg[:2], it.at, it.radius + piece.radius) is None for it in others for leg in legs)


def of_charging(ref: Referee, piece: Piece, enemy: Piece) -> float:
    """The gain from going into combat: less with no action left to fight, or among more enemies than friends."""
    near = [each for each in ref.on_table if dist(each.at, enemy.at) < JOINING and not each.figure.treasure]
    odds = sum(1 if each.side == piece.side else -1 for each in near if not ref.foes(each) and each is not piece) + 1
    pressure = _EXPOSED * max(min(odds, 1), -3) - _EXPOSED * (steps.is_last(ref, piece) and not ref.foes(enemy))
    return worth.fight(ref, piece, enemy) + targets.urgency(ref, piece.side, enemy) / 2 + pressure


def shooting(ref: Referee, piece: Piece, least: float) -> Iterator[Action]:
    activation = activations.of(ref, piece)
    yield Action(Kind.RELOAD, figure=piece.id)
    if not activation or not steps.can_act(ref, piece):
        return
    rated = []
    for enemy in targets.marks(ref, piece):
        if is_legal(ref, action := Action(Kind.SHOOT, figure=piece.id, target=enemy.id)):
            damage = worth.shot(ref, piece, enemy, hasty=activation.moved)
            rated.append((targets.harm(ref, piece.side, enemy, damage), action))
            if len(rated) == _MOST_WEIGHED:
                break
    for gain, action in sorted(rated, key=lambda each: -each[0]):
        if gain > least or (gain > 0 and steps.is_last(ref, piece)):
            yield action
