"""The supplements' words for casting and resisting."""

from enum import StrEnum


class CastingQuantity(StrEnum):
    """More for `Quantity`."""


class CastingFlag(StrEnum):
    """More for `Flag`."""


class CastingFact(StrEnum):
    """More for `Fact`."""
