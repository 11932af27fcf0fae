"""The terms on which an item is used: what it costs, when, and how often."""

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, looking
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.entries import Entry, has_flag
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.magic import Aim
from frostgrave_rules.model.words.mutations import MutationQuantity
from frostgrave_rules.model.words.table import TableFlag

_PEACE, _DIGESTED = 1.0, "drank a stored potion"


def is_swallowed(ref: Referee, piece: Piece, item: Entry) -> bool:
    """Whether it is a potion that the figure has stored in its body."""
    if not piece.figure.mutations:
        return False
    left = ref.kit(piece).plus(0, MutationQuantity.SWALLOWED) - piece.tags.count(_DIGESTED)
    drinks = [it for it in piece.figure.items if it.kind is ItemKind.POTION and it.use and it.use.aim is Aim.SELF]
    return any(each.id == item.id for each in drinks[: max(left, 0)])


def cost(ref: Referee, actor: Piece, item: Entry, *, drinks: bool) -> Cost:
    """`drinks` is whether it is a potion that can stand in for the move."""
    if has_flag(item, TableFlag.USED_FREELY) or (drinks and TableFlag.DRINKS_FREELY in ref.kit(actor).flags):
        return Cost.FREE
    if is_swallowed(ref, actor, item):
        return Cost.FREE
    return Cost.EITHER if drinks or has_flag(item, TableFlag.USED_FOR_MOVE) else Cost.ACTION


def check(ref: Referee, piece: Piece, action: Action) -> None:
    item, activation = naming.item(action.what, ref.rules.content), activations.of(ref, piece)
    assert activation
    used = f"used {item.id}"
    broken = {
        TableFlag.USED_BY_ITSELF: "is not used as an action",
        TableFlag.USED_AT_START: "is not used as an action",
        TableFlag.USED_FIRST: activation.taken and "can only be used before any action",
        TableFlag.USED_ONCE_AN_ACTIVATION: used in activation.tags and "has been used in this activation",
        TableFlag.USED_ONCE_A_TURN: used in piece.turn_tags and "has been used in this turn",
    }
    for flag, why in broken.items():
        if why and has_flag(item, flag):
            raise RuleViolation(item.name, f"{item} {why}")
    for enemy in ref.enemies(piece) if has_flag(item, TableFlag.USED_IN_PEACE) else ():
        if looking.apart(piece, enemy) <= _PEACE:
            raise RuleViolation(item.name, f'{enemy} is within {_PEACE:g}" of {piece}')


def digest(ref: Referee, piece: Piece, item: Entry) -> None:
    if is_swallowed(ref, piece, item):
        ref.tag(piece.id, _DIGESTED)


def note(ref: Referee, piece: Piece, action: Action) -> None:
    """Remember a use that may not be repeated at once."""
    item, activation = naming.item(action.what, ref.rules.content), activations.of(ref, piece)
    if activation and has_flag(item, TableFlag.USED_ONCE_AN_ACTIVATION):
        activations.tag(ref, piece, f"used {item.id}")
    if has_flag(item, TableFlag.USED_ONCE_A_TURN):
        ref.tag_for_turn(piece.id, f"used {item.id}")
