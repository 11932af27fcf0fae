"""The standard game, whose treasure the options set out. A scenario keeps the layout that it was written for."""

from frostgrave_rules.game.hooks import Placement, Scenario
from frostgrave_rules.game.referee import Referee


class Standard(Scenario):
    def set_up(self, ref: Referee) -> None:
        if _has_centre(ref):
            super().set_up(ref)
        else:
            ref.admit("Placing treasure")

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        near_centre, anywhere = super().treasure_placements(ref)
        first = near_centre if _has_centre(ref) else anywhere
        return first, *[anywhere] * (ref.rules.options.treasure_per_player - 1)


def _has_centre(ref: Referee) -> bool:
    return ref.rules.options.treasure_placement == "central"
