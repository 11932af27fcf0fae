"""What the supplements' soldiers and items can do."""

from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = ()
