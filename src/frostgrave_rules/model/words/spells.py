"""The supplements' words for spells."""

from enum import StrEnum


class SpellQuantity(StrEnum):
    """More for `Quantity`."""


class SpellFlag(StrEnum):
    """More for `Flag`."""


class SpellFact(StrEnum):
    """More for `Fact`."""
