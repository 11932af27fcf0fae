"""Night: nothing is seen from far off, unless it glows."""

from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.table.terrain import Point

SIGHT, GLOW = 16.0, "Glow"
SPRAYED, SPRAYED_SIGHT = "Phosphorescent", 24.0


def glows(target: Piece | Point, name: str = GLOW) -> bool:
    effects = target.figure.effects if isinstance(target, Piece) else ()
    return any(name in (each.lasting.name, each.lasting.counts_as) for each in effects)


class Night(Hooks):
    dark = True

    def seen_from(self, ref: Referee, target: Piece | Point) -> float | None:
        return None if glows(target) else SPRAYED_SIGHT if glows(target, SPRAYED) else SIGHT


HOOKS = (Night(),)
