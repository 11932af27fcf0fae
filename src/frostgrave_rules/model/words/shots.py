"""The supplements' words for shooting."""

from enum import StrEnum


class ShotQuantity(StrEnum):
    """More for `Quantity`."""


class ShotFlag(StrEnum):
    """More for `Flag`."""


class ShotFact(StrEnum):
    """More for `Fact`."""
