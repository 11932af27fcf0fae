"""What follows from shots."""

from frostgrave_rules.game.extras.shots import emissions, forces, hurling
from frostgrave_rules.game.extras.shots.crumbling import Crumbling
from frostgrave_rules.game.extras.shots.deflecting import Deflecting
from frostgrave_rules.game.extras.shots.emissions import Emissions
from frostgrave_rules.game.extras.shots.forces import Forces
from frostgrave_rules.game.extras.shots.gunfire import Gunfire
from frostgrave_rules.game.extras.shots.stealth import Stealth
from frostgrave_rules.game.extras.shots.trick_shots import TrickShots
from frostgrave_rules.game.extras.shots.urges import Urges
from frostgrave_rules.game.extras.shots.wild_shooters import WildShooters
from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = (
    Crumbling(),
    Gunfire(),
    TrickShots(),
    Urges(),
    WildShooters(),
    Deflecting(),
    Emissions(),
    Forces(),
    Stealth(),
)
PLAYS = {**emissions.PLAYS, **forces.PLAYS, **hurling.PLAYS}
