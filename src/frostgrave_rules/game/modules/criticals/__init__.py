"""The table's part of Casting Roll Criticals."""

from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.modules.criticals.lingering import Lingering

HOOKS: tuple[Hooks, ...] = (Lingering(),)
