"""The Wildwoods' Rules of the Wild: a dominant terrain and its hazards, the weather, and water."""

from frostgrave_rules.game.modules.wilderness.boats import Boats
from frostgrave_rules.game.modules.wilderness.bog import Bog
from frostgrave_rules.game.modules.wilderness.climate import Climate
from frostgrave_rules.game.modules.wilderness.forest import Forest
from frostgrave_rules.game.modules.wilderness.ice import Ice
from frostgrave_rules.game.modules.wilderness.mountain import Mountain
from frostgrave_rules.game.modules.wilderness.waters import Waters

HOOKS = (Climate(), Forest(), Mountain(), Bog(), Boats(), Ice(), Waters())
