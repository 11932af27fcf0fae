"""The ways of the supplements' creatures."""

from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = ()
