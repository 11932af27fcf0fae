"""The supplements' missile weapons."""

from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = ()
