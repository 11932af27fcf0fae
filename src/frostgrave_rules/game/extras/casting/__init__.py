"""The supplements' aids to casting, and criticals."""

from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = ()
