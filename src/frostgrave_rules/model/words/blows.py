"""The supplements' words for fights and damage."""

from enum import StrEnum


class BlowQuantity(StrEnum):
    FOE_ARMOUR = "foe_armour"
    DAMAGE_PAST_ARMOUR = "damage_past_armour"  # added once Armour has been taken off
    SUPPORTERS = "supporters"
    FOE_SUPPORTERS = "foe_supporters"
    FOE_SUPPORT = "foe_support"  # what its foe's supporters add, before the two sides cancel
    SUPPORT_EACH = "support_each"  # what one of its supporters adds
    FOE_SUPPORT_EACH = "foe_support_each"
    PUSH = "push"  # inches of push-back
    WOUNDED_AT = "wounded_at"


class BlowFlag(StrEnum):
    DRAIN_PROOF = "drain_proof"
    STRIKES_WILL = "strikes_will"  # its foe's Armour counts as 9 and its Will
    UNMAKES_MAGIC = "unmakes_magic"  # its foe's magic items count as mundane
    NEVER_UNARMED = "never_unarmed"
    ARMS_FOES = "arms_foes"  # nobody counts as unarmed against it
    CLINGS = "clings"  # it cannot be pushed back without being damaged
    SLIPPERY = "slippery"  # nothing clings to it
    PUSHES_ON_TIE = "pushes_on_tie"


class BlowFact(StrEnum):
    SUPPORTED = "supported"
    OUTNUMBERED = "outnumbered"  # its foe has support
    AREA = "area"
