"""The supplements' words for warbands and campaigns."""

from enum import StrEnum


class CampaignQuantity(StrEnum):
    """More for `Quantity`."""


class CampaignFlag(StrEnum):
    """More for `Flag`."""


class CampaignFact(StrEnum):
    """More for `Fact`."""
