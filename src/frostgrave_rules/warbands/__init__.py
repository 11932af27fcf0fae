"""Building and checking warbands. Every change returns a new one."""

from frostgrave_rules.warbands.building import (
    add_creature,
    dismiss,
    give,
    hire,
    leave_at_home,
    mutate,
    replace,
    start,
    store,
    take,
)
from frostgrave_rules.warbands.checking import check
from frostgrave_rules.warbands.crews import crew
from frostgrave_rules.warbands.problems import Problem
from frostgrave_rules.warbands.ready_made import builtin, random

__all__ = [
    "Problem",
    "add_creature",
    "builtin",
    "check",
    "crew",
    "dismiss",
    "give",
    "hire",
    "leave_at_home",
    "mutate",
    "random",
    "replace",
    "start",
    "store",
    "take",
]
