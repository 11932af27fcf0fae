"""Spells, potions and magic items on the table."""

from collections.abc import Iterator

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece

HOOKS: tuple[Hooks, ...] = ()


def candidates(ref: Referee, piece: Piece) -> Iterator[Action]:
    yield from ()


def check_cast(ref: Referee, piece: Piece, action: Action) -> None:
    raise RuleViolation("Spellcasting", "magic cannot be used in a game")


check_use = cast = use = check_cast
