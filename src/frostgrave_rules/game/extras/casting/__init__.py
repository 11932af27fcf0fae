"""What casters' items do on the table between castings."""

from frostgrave_rules.game.extras.casting import doubles
from frostgrave_rules.game.extras.casting.trappings import Trappings
from frostgrave_rules.game.extras.casting.wellsprings import Wellsprings
from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = (Trappings(), Wellsprings())
PLAYS = doubles.PLAYS
