"""The Perilous Dark's solo and co-operative play. A target point and spawning can also join a game between rivals."""

from frostgrave_rules.game.modules.solo.hunting import Hunting, TargetPoint
from frostgrave_rules.game.modules.solo.party import Party
from frostgrave_rules.game.modules.solo.spawning import Spawning

HOOKS = (Party(), Hunting(), TargetPoint(), Spawning())
