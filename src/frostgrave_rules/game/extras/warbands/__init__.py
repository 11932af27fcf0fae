"""What a warband's vault, base and pacts do in a game."""

from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = ()
