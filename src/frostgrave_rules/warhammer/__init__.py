"""Warhammer's first edition (1983): its resolvers. Their odds are in `frostgrave_rules.warhammer.odds`."""

from importlib import import_module
from typing import TYPE_CHECKING

from frostgrave_rules.warhammer.battles.combat import CombatResult, combat_round, fight
from frostgrave_rules.warhammer.battles.free_blows import free_blow
from frostgrave_rules.warhammer.battles.individuals import individual
from frostgrave_rules.warhammer.battles.movement import chase, move
from frostgrave_rules.warhammer.battles.nerves import (
    fear_test,
    frenzy_test,
    morale_test,
    reactions,
    stupidity_test,
    terror_test,
)
from frostgrave_rules.warhammer.battles.occasions import break_door, change_shape, follow_on, regenerate, roll_on
from frostgrave_rules.warhammer.battles.regiments import Regiment, regiment
from frostgrave_rules.warhammer.battles.shooting import shoot
from frostgrave_rules.warhammer.battles.volleys import VolleyResult
from frostgrave_rules.warhammer.battles.ziggurat import ziggurat_score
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
    "break_door",
    "change_shape",
    "chase",
    "combat_round",
    "fear_test",
    "fight",
    "follow_on",
    "free_blow",
    "frenzy_test",
    "individual",
    "load_rules",
    "morale_test",
    "move",
    "reactions",
    "regenerate",
    "regiment",
    "roll_on",
    "ruleset",
    "shoot",
    "stupidity_test",
    "terror_test",
    "ziggurat_score",
]

if TYPE_CHECKING:
    from frostgrave_rules.warhammer import characters as characters
    from frostgrave_rules.warhammer import magic as magic
    from frostgrave_rules.warhammer import odds as odds
else:

    def __getattr__(name):
        # Only on demand, as the odds import numpy.
        if name in ("characters", "magic", "odds"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
