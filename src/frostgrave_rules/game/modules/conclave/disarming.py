"""Warbands that begin stripped of their arms. The usual stat lines then give the Missing Armour Modifiers."""

from frostgrave_rules.game import harm
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.resolve.changes import deprived

_ARMS = (ItemKind.MELEE, ItemKind.MISSILE, ItemKind.ARMOUR, ItemKind.SHIELD)


class Disarming(Hooks):
    def game_begins(self, ref: Referee) -> None:
        for figure in [each.figure for each in ref.on_table if each.member]:
            for item in figure.of_kind(*_ARMS):
                if item.slots and item in figure.carried:  # one that takes no slot is part of the body
                    figure = deprived(figure, item, ref.rules)
            harm.update(ref, figure)


HOOKS = (Disarming(),)
