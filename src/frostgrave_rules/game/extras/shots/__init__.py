"""What follows from shots."""

from frostgrave_rules.game.extras.shots.gunfire import Gunfire
from frostgrave_rules.game.extras.shots.trick_shots import TrickShots
from frostgrave_rules.game.extras.shots.wild_shooters import WildShooters
from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = (Gunfire(), TrickShots(), WildShooters())
