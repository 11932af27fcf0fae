"""The supplements' words for what figures can do on the table."""

from enum import StrEnum


class TableQuantity(StrEnum):
    """More for `Quantity`."""


class TableFlag(StrEnum):
    """More for `Flag`."""


class TableFact(StrEnum):
    """More for `Fact`."""
