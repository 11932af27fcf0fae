"""The supplements' words for spells."""

from enum import StrEnum


class SpellQuantity(StrEnum):
    SIGHT_WHEN_DOUBLED = "sight_when_doubled"  # `at_most`: how far anyone sees under two doses of it
    DAMAGE_IF_ANY = "damage_if_any"  # more damage for a blow that does some, before the target halves or absorbs it
    MISPLACES = "misplaces"  # how far it can shift one enemy soldier as a game begins
    FEEDS_CASTER = "feeds_caster"  # Health for the effect's caster, whenever its bearer hurts the living


class SpellFlag(StrEnum):
    ALIGNED = "aligned"
    MISALIGNED = "misaligned"
    ARMOUR_BROKEN = "armour_broken"
    DEAFENED = "deafened"
    FICKLE = "fickle"  # a die decides how many actions it gets
    PRONE = "prone"
    INHABITED = "inhabited"
    INTANGIBLE = "intangible"
    HARMLESS = "harmless"  # its magic does no damage to others, even where there is no attack roll
    MISTY = "misty"  # it can walk out of combat


class SpellOffer(StrEnum):
    """These cannot be declined."""

    WORSE_OF_TWO = "worse_of_two"
    BETTER_OF_TWO = "better_of_two"
