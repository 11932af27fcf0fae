"""Spells, potions and magic items on the table."""

from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.compulsions import Compulsions
from frostgrave_rules.game.magic.durations import Durations
from frostgrave_rules.game.magic.fixtures import Fixtures
from frostgrave_rules.game.magic.head_starts import HeadStarts
from frostgrave_rules.game.magic.offers import candidates
from frostgrave_rules.game.magic.performing import cast, check_cast, check_use, use
from frostgrave_rules.game.magic.specials import Specials

__all__ = ["HOOKS", "candidates", "cast", "check_cast", "check_use", "use"]

HOOKS: tuple[Hooks, ...] = (Specials(), Durations(), Fixtures(), Compulsions(), HeadStarts())
