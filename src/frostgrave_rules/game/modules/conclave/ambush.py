"""Waking Up: an ambushed figure needs a Will Roll before it is ready to fight."""

from frostgrave_rules.game import harm
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import members
from frostgrave_rules.game.state import COLOURS
from frostgrave_rules.model.stats import Stat

ASLEEP = "Half Asleep"
TARGETS = {1: 15, 2: 12, 3: 9}
"""By the turn. After those, no roll is needed."""


class Ambush(Hooks):
    def game_begins(self, ref: Referee) -> None:
        for piece in members(ref):
            if ref.rules.options.ambushed in ("everyone", COLOURS[piece.side or 0].lower()):
                put_under(ref, piece, ASLEEP)

    def turn_begins(self, ref: Referee) -> None:
        against = TARGETS.get(ref.turn)
        for piece in [each for each in ref.on_table if effects.is_under(each, ASLEEP)]:
            if against is None or harm.test(ref, piece, Stat.WILL, against, name="Will Roll to wake").passed:
                effects.end_named(ref, piece, ASLEEP)


HOOKS = (Ambush(),)
