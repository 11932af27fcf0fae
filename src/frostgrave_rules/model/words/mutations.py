"""The words that mutations add."""

from enum import StrEnum


class MutationFlag(StrEnum):
    KEEPS_HANDS = "keeps_hands"  # it `has_hands`, unless its type cannot carry treasure
    CANNOT_EMPOWER = "cannot_empower"  # its Casting Roll; `spell:` narrows it
    SPARE_HAND = "spare_hand"  # it can carry a shield along with a staff or a two-handed weapon
    MENDS = "mends"  # Badly Wounded is a Full Recovery
    HALVES_FALLS = "halves_falls"  # the distance, and not just the damage
