"""The ways of the supplements' creatures."""

from frostgrave_rules.game.extras.creatures.cues import PLAYS as PLAYS
from frostgrave_rules.game.extras.creatures.cues import Cues
from frostgrave_rules.game.extras.creatures.flitting import Flitting
from frostgrave_rules.game.extras.creatures.manners import Manners
from frostgrave_rules.game.extras.creatures.priorities import Priorities
from frostgrave_rules.game.extras.creatures.prisons import Prisons
from frostgrave_rules.game.extras.creatures.remains import Remains
from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = (Cues(), Manners(), Priorities(), Flitting(), Remains(), Prisons())
