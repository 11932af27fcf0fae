"""The words for the moments in which a Heritor can call on an ability, and for the islands' treasure."""

from enum import StrEnum


class HeritorFact(StrEnum):
    ON_TABLE = "on_table"  # the game knows when, by the name in the upshot's `table`
    TARGETED = "targeted"  # by name, with a spell
    BEFORE_SWIMMING = "before_swimming"
    BOWSHOT = "bowshot"  # from a bow or a crossbow
    IN_COVER = "in_cover"
    FAR_OFF = "far_off"  # shot at from 6" or more


class IslandQuantity(StrEnum):
    DOWSES_ON = "dowses_on"  # the roll, before initiative, on which its bearer shifts a token
    DOWSED_INCHES = "dowsed_inches"
    REPELS_ANIMALS = "repels_animals"  # uncontrolled ones do not go for it while a crewmate is within so many inches
