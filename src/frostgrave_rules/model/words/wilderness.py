"""The words of the Rules of the Wild."""

from enum import StrEnum


class WildQuantity(StrEnum):
    TERRAIN_ROLL = "terrain_roll"  # added to Move Rolls against the terrain's hazards
    COLD = "cold"  # the target number of the Will Roll that it must pass to have more than one action
    SCOUTING = "scouting"  # added to its warband's Initiative Rolls; only the best counts
    GLEANING = "gleaning"  # supply points that it finds its warband in a game; likewise


class WildFlag(StrEnum):
    IN_FOREST = "in_forest"
    IN_MOUNTAIN = "in_mountain"
    IN_BOG = "in_bog"
    IN_ICE = "in_ice"
    AT_HOME = "at_home"  # while it holds of the figure alone, so does `self:at_home`
    AIRBORNE = "airborne"  # it needs no footing
    IN_LIGHT_COVER = "in_light_cover"  # at least, from any side
    WARM = "warm"  # cold does nothing to it
    NEVER_CHILLED = "never_chilled"
    CHILLED = "chilled"  # wounded, whatever its Health
    EXPLOSIVE = "explosive"  # of a spell: it starts fires and avalanches


class WildFact(StrEnum):
    SHELTERED = "sheltered"  # a shot that wind does not spoil
