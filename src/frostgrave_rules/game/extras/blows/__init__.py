"""What follows from blows."""

from frostgrave_rules.game.extras.blows.sequels import Sequels
from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = (Sequels(),)
