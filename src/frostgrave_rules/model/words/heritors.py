"""The words for the moments in which a Heritor can call on an ability."""

from enum import StrEnum


class HeritorFact(StrEnum):
    ON_TABLE = "on_table"  # the game knows when, by the name in the upshot's `table`
    TARGETED = "targeted"  # by name, with a spell
    BEFORE_SWIMMING = "before_swimming"
    BOWSHOT = "bowshot"  # from a bow or a crossbow
    IN_COVER = "in_cover"
    FAR_OFF = "far_off"  # shot at from 6" or more
