"""Every name that an entry can give as its `play`."""

from collections.abc import Mapping

from frostgrave_rules.game.magic import fixtures, motion, specials, summons, tempo, undoing
from frostgrave_rules.game.magic.uses import Play

PLAYS: Mapping[str, Play] = {
    "": Play(),
    **fixtures.PLAYS,
    **motion.PLAYS,
    **specials.PLAYS,
    **summons.PLAYS,
    **tempo.PLAYS,
    **undoing.PLAYS,
}
