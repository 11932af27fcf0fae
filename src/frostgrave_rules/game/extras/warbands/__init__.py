"""What a warband's vault, base and pacts do in a game."""

from frostgrave_rules.game.extras.warbands.belongings import Belongings, Prayers
from frostgrave_rules.game.extras.warbands.gifts import Gifts
from frostgrave_rules.game.extras.warbands.haunts import Haunts
from frostgrave_rules.game.extras.warbands.tallies import Harvests, Tallies
from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = (Haunts(), Belongings(), Prayers(), Gifts(), Tallies(), Harvests())
