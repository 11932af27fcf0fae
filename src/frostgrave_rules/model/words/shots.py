"""The supplements' words for shooting."""

from enum import StrEnum


class ShotQuantity(StrEnum):
    SHOT_RANGE = "shot_range"  # gives a trait or a creature a shooting attack of its own
    SHOT_BONUS = "shot_bonus"  # stands in for Shoot


class ShotFlag(StrEnum):
    HAND_TO_HAND = "hand_to_hand"  # a missile weapon that can be fought with too
    LIMITED_SHOTS = "limited_shots"  # each shot with it uses a charge
    ELEMENTAL_SHOT = "elemental_shot"


class ShotFact(StrEnum):
    OWN_SHOT = "own_shot"  # the entry that has the clause is what is shot, or shot with
