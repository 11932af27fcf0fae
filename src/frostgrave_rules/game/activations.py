"""An activation's actions: how many there are, and what each may be spent on."""

from enum import Enum
from typing import Any

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import harm
from frostgrave_rules.game.kits import ACTIONS
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Activation, Piece
from frostgrave_rules.model.clauses import Flag, Quantity
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.creatures import CreatureFlag
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.resolve.hazards import swimming
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point, TerrainKind

STRANDED_TARGET, STRANDED_DAMAGE = 16, 5
ASIDE = "aside"
"""The tag of an action that is given out of turn, whose end is not that of an activation."""


class Cost(Enum):
    """What an action takes."""

    MOVE = "move"
    ACTION = "action"
    EITHER = "either"  # it can stand in for the move
    FREE = "free"


def of(ref: Referee, piece: Piece) -> Activation | None:
    id = piece.figure.id
    for each in ref.activations:
        if each.figure == id:
            return each
    return None


def change(ref: Referee, piece: Piece, **changes: Any) -> None:
    ref.activations = tuple([evolve(each, **changes) if each.figure == piece.id else each for each in ref.activations])


def tag(ref: Referee, piece: Piece, *tags: str) -> None:
    """Remember something until the figure's activation ends, if it has one."""
    if activation := of(ref, piece):
        change(ref, piece, tags=(*activation.tags, *tags))


def add(ref: Referee, piece: Piece, more: int = 1) -> None:
    """Give an active figure more actions, of any sort."""
    if activation := of(ref, piece):
        change(ref, piece, actions=activation.actions + more, not_moving=activation.not_moving + more)


def begin(ref: Referee, piece: Piece, *, group: bool = False, most: int | None = None) -> None:
    piece, kit = ref.change(piece.id, activated=True), ref.kit(piece)
    limits = [each for each in (most, kit.action_limit) if each is not None]
    actions = min([kit.plus(ACTIONS, Quantity.ACTIONS), *limits])
    ref.activations += (Activation(figure=piece.id, actions=actions, not_moving=max(actions - 1, 1), must_move=group),)
    ref.tell(
        piece,
        "activates" + ("" if actions == ACTIONS else f", with {actions} action{'s' * (actions != 1)}"),
        "activation",
    )
    _in_or_out_of_water(ref, piece)
    for hooks in ref.hooked("activation_begins"):
        if of(ref, piece):
            hooks.activation_begins(ref, ref[piece.id])


def _in_or_out_of_water(ref: Referee, piece: Piece) -> None:
    flags = ref.kit(piece).flags
    if Flag.SWIMMER not in flags and ref.in_deep_water(piece):
        tested = swimming(ref.chance, ref.rules, ref.who(piece), ref.felt(piece))
        harm.update(ref, tested.figure)
        if not tested.passed:
            finish(ref, piece)
    elif Flag.AQUATIC in flags and not is_water(ref, piece.at):
        tested = harm.test(ref, piece, Stat.WILL, STRANDED_TARGET, name="Will Roll out of water")
        if not tested.passed:
            harm.hurt(ref, piece, STRANDED_DAMAGE, "for being out of water")


def is_water(ref: Referee, at: Point) -> bool:
    return space.ground(ref.table, at) in (TerrainKind.SHALLOW, TerrainKind.DEEP)


def is_locked(ref: Referee, piece: Piece) -> bool:
    """Whether combat leaves a figure nothing to do but fight."""
    return bool(ref.foes(piece)) and CreatureFlag.NEVER_LOCKED not in ref.kit(piece).flags


def check_cost(ref: Referee, piece: Piece, cost: Cost, *, in_combat: bool = False) -> Activation:
    """Raise unless a figure has an action of this sort left. In combat, only fighting is allowed."""
    if why := refusal(ref, piece, cost, in_combat=in_combat):
        raise RuleViolation(why[0], f"{piece} {why[1]}")
    activation = of(ref, piece)
    assert activation
    return activation


def refusal(ref: Referee, piece: Piece, cost: Cost, *, in_combat: bool = False) -> tuple[str, str] | None:
    activation = of(ref, piece)
    if activation is None or not activation.actions:
        return "Activation", "has no actions left"
    if not in_combat and is_locked(ref, piece):
        return "Movement into Combat", "is in combat, and can only fight"
    if cost is Cost.FREE:
        return None
    if activation.must_move:
        return None if cost is Cost.MOVE else ("Group Activation", "must move, or wait, before the group acts")
    if len(ref.activations) > 1 and any(each.must_move for each in ref.activations):
        return "Group Activation", "cannot act until all of the group have moved"
    if cost is Cost.ACTION and not activation.not_moving:
        return "Activation", "can only move with the action that it has left"
    return None


def spend(ref: Referee, piece: Piece, cost: Cost, **changes: Any) -> None:
    if cost is not Cost.FREE and (activation := of(ref, piece)):
        actions, not_moving = activation.actions - 1, activation.not_moving - (cost is Cost.ACTION)
        change(
            ref, piece, actions=actions, not_moving=not_moving, taken=activation.taken + 1, must_move=False, **changes
        )


def finish(ref: Referee, piece: Piece) -> None:
    """Take away a figure's remaining actions. Its activation is closed at the end of the step."""
    change(ref, piece, actions=0, must_move=False)


def close_spent(ref: Referee) -> None:
    """End each activation that has nothing left to do."""
    for activation in ref.activations:
        if not ref.playing(activation.figure):
            continue
        piece = ref[activation.figure]
        matters = activation.must_move or not activation.not_moving
        held = matters and is_locked(ref, piece) and TableFlag.DISENGAGES not in ref.kit(piece).flags
        if activation.must_move and held:  # it cannot move, and keeps its actions for fighting
            change(ref, piece, must_move=False)
        if not activation.actions or (not activation.not_moving and held):
            ref.activations = tuple([each for each in ref.activations if each.figure != piece.id])
            for hooks in ref.hooked("activation_ends") if ASIDE not in activation.tags else ():
                if ref.playing(piece.id):
                    hooks.activation_ends(ref, ref[piece.id])
