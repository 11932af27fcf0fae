"""The words for mimics, and for creatures that guard something."""

from enum import StrEnum


class ConclaveQuantity(StrEnum):
    FLITS_WITHIN = "flits_within"  # an enemy this near as the Creature phase begins makes it teleport away
    SWALLOWS_ON = "swallows_on"  # a d20 of this or more stops a spell that reaches it, and heals it fully
    READ_WITHIN = "read_within"  # from how far off a spellcaster can spend an action to read it
    READING_EXPERIENCE = "reading_experience"
    RETURNS_ON = "returns_on"  # once it has fallen, this roll as a turn ends brings it back whole


class ConclaveFlag(StrEnum):
    ANIMATED_TREASURE = "animated_treasure"  # it leaves a token when it falls
    AT_PANEL = "at_panel"
