"""The words of Ragged Warbands and of Underworld Favours."""

from enum import StrEnum


class HardshipQuantity(StrEnum):
    MARKER_COST = "marker_cost"  # of hiring the figure that `self:` speaks of as muscle


class HardshipFlag(StrEnum):
    CAME_INJURED = "came_injured"  # a soldier that can have permanent injuries
