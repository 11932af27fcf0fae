"""Every name that an entry can give as its `play`."""

from collections.abc import Mapping

from frostgrave_rules.game.magic import fixtures, head_starts, motion, specials, summons, tempo, undoing
from frostgrave_rules.game.magic.uses import Play

PLAYS: Mapping[str, Play] = {
    "": Play(),
    **fixtures.PLAYS,
    **head_starts.PLAYS,
    **motion.PLAYS,
    **specials.PLAYS,
    **summons.PLAYS,
    **tempo.PLAYS,
    **undoing.PLAYS,
}
