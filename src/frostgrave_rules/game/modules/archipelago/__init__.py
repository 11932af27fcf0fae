"""What Ghost Archipelago adds to a game."""

from frostgrave_rules.game.modules.archipelago.abilities import Abilities
from frostgrave_rules.game.modules.archipelago.treasures import Treasures

HOOKS = (Abilities(), Treasures())
