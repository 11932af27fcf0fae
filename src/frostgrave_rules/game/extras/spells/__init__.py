"""The supplements' spells."""

from collections.abc import Mapping

from frostgrave_rules.game.extras.spells import (
    astromancer,
    distortionist,
    fatecaster,
    fire_giant,
    rangifer,
    reactions,
    shared,
    spiritualist,
    vampire,
)
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.uses import Play

HOOKS: tuple[Hooks, ...] = (
    astromancer.Meteors(),
    astromancer.Scorching(),
    distortionist.Missteps(),
    distortionist.Recoil(),
    fatecaster.Fickleness(),
    fire_giant.Prone(),
    rangifer.Wilds(),
    vampire.Bonds(),
    vampire.Mist(),
    reactions.Reactions(),
)
PLAYS: Mapping[str, Play] = {
    **astromancer.PLAYS,
    **distortionist.PLAYS,
    **fatecaster.PLAYS,
    **fire_giant.PLAYS,
    **rangifer.PLAYS,
    **reactions.PLAYS,
    **shared.PLAYS,
    **spiritualist.PLAYS,
    **vampire.PLAYS,
}
