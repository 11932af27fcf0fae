"""The supplements' words for the ways of creatures."""

from enum import StrEnum


class CreatureQuantity(StrEnum):
    """More for `Quantity`."""


class CreatureFlag(StrEnum):
    """More for `Flag`."""


class CreatureFact(StrEnum):
    """More for `Fact`."""
