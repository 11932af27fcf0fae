"""Into the Breeding Pits' underground play: darkness, rock, a ceiling and doors."""

from frostgrave_rules.game.modules.underground.doors import Doors
from frostgrave_rules.game.modules.underground.exploring import Exploring
from frostgrave_rules.game.modules.underground.rock import Rock
from frostgrave_rules.game.modules.underground.spells import AlteredSpells

HOOKS = (Exploring(), Rock(), Doors(), AlteredSpells())
