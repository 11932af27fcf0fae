"""What follows from blows, and what fighting gear does on the table."""

from frostgrave_rules.game.extras.blows.fittings import Reservoirs, Smoke, Sockets
from frostgrave_rules.game.extras.blows.gear import Gear
from frostgrave_rules.game.extras.blows.grips import Grips
from frostgrave_rules.game.extras.blows.onslaughts import Onslaughts
from frostgrave_rules.game.extras.blows.sequels import Sequels
from frostgrave_rules.game.extras.blows.sharing import Sharing
from frostgrave_rules.game.extras.blows.tricks import Lifting, Openings, Repairs
from frostgrave_rules.game.extras.blows.unmaking import Unmaking
from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = (
    Sequels(),
    Gear(),
    Grips(),
    Openings(),
    Repairs(),
    Lifting(),
    Unmaking(),
    Reservoirs(),
    Smoke(),
    Sockets(),
    Onslaughts(),
    Sharing(),
)
