"""The supplements' words for casting and resisting."""

from enum import StrEnum


class CastingQuantity(StrEnum):
    EMPOWERING_COST = "empowering_cost"  # the Health that a point costs, from 1


class CastingFlag(StrEnum):
    CASTS_IN_COMBAT = "casts_in_combat"


class CastingFact(StrEnum):
    """More for `Fact`."""
