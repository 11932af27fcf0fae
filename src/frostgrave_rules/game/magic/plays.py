"""Every name that an entry can give as its `play`."""

from collections.abc import Mapping
from importlib import import_module

from frostgrave_rules.game.magic import fixtures, head_starts, motion, specials, summons, tempo, undoing
from frostgrave_rules.game.magic.uses import Play


class _Plays(dict[str, Play]):
    """The supplements' plays are imported when the first is asked for."""

    def __missing__(self, name: str) -> Play:
        found: Play = import_module("frostgrave_rules.game.extras").PLAYS[name]
        return found


PLAYS: Mapping[str, Play] = _Plays(
    {
        "": Play(),
        **fixtures.PLAYS,
        **head_starts.PLAYS,
        **motion.PLAYS,
        **specials.PLAYS,
        **summons.PLAYS,
        **tempo.PLAYS,
        **undoing.PLAYS,
    }
)
