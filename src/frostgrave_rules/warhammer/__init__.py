"""Warhammer's first edition (1983): its resolvers. Their odds are in `frostgrave_rules.warhammer.odds`."""

from importlib import import_module
from typing import TYPE_CHECKING

from frostgrave_rules.warhammer.battles.combat import CombatResult, combat_round, fight
from frostgrave_rules.warhammer.battles.regiments import Regiment, regiment
from frostgrave_rules.warhammer.battles.shooting import shoot
from frostgrave_rules.warhammer.battles.volleys import VolleyResult
from frostgrave_rules.warhammer.results import Outcome, Result
from frostgrave_rules.warhammer.rule_files import load_rules
from frostgrave_rules.warhammer.rules import MissingValue, Ruleset, ruleset

__all__ = [
    "CombatResult",
    "MissingValue",
    "Outcome",
    "Regiment",
    "Result",
    "Ruleset",
    "VolleyResult",
    "combat_round",
    "fight",
    "load_rules",
    "regiment",
    "ruleset",
    "shoot",
]

if TYPE_CHECKING:
    from frostgrave_rules.warhammer import magic as magic
    from frostgrave_rules.warhammer import odds as odds
else:

    def __getattr__(name):
        if name in (
            "magic",
            "odds",
        ):  # only on demand, as it imports numpy
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
