"""What the supplements' soldiers, items and horses do on the table."""

from frostgrave_rules.game.extras.abilities import (
    baggage,
    burdens,
    companions,
    footwork,
    laying,
    promptings,
    riding,
    shifting,
    snares,
    swaying,
    timing,
)
from frostgrave_rules.game.hooks import Hooks

HOOKS: tuple[Hooks, ...] = (
    timing.Timing(),
    promptings.Celerity(),
    promptings.Telepathy(),
    shifting.Teleports(),
    laying.Laid(),
    snares.Snares(),
    swaying.Sway(),
    baggage.Baggage(),
    riding.Riding(),
    burdens.Burdens(),
    companions.Companions(),
    footwork.Vertigo(),
)
PLAYS = timing.PLAYS | shifting.PLAYS | laying.PLAYS | swaying.PLAYS | footwork.PLAYS
