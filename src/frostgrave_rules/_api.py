"""The names that `frostgrave_rules` offers."""

from typing import TYPE_CHECKING

from frostgrave_rules._lazy import deferred
from frostgrave_rules.catalog.building import effective_stats, figure
from frostgrave_rules.catalog.rulesets import entries, entry, ruleset
from frostgrave_rules.chance.choices import Advised, Answer, Choices, Decision, ScriptedChoices
from frostgrave_rules.chance.dice import Dice, RollRequest, ScriptedDice, SeededDice, Who
from frostgrave_rules.errors import DiceError, FormatError, LimitExceeded, RulesError, RuleViolation, UnknownName
from frostgrave_rules.model.entries import Entry, Injury, School, Status, Trait
from frostgrave_rules.model.figures import Figure, FigureType
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Modifier
from frostgrave_rules.model.stats import Stat, Stats
from frostgrave_rules.resolve.aiming import Cover
from frostgrave_rules.resolve.events import Consequence, Event
from frostgrave_rules.resolve.fights import fight
from frostgrave_rules.resolve.results import (
    Affected,
    CastResult,
    FallResult,
    FightResult,
    Result,
    RollResult,
    ShotResult,
    UseResult,
    Winner,
)
from frostgrave_rules.resolve.stat_rolls import shake_off, stat_roll

if TYPE_CHECKING:
    from frostgrave_rules.catalog.recipes import parse_figure
    from frostgrave_rules.model.warbands import Warband
    from frostgrave_rules.resolve.casting import cast
    from frostgrave_rules.resolve.hazards import fall, swim
    from frostgrave_rules.resolve.heritors import utilize
    from frostgrave_rules.resolve.mutating import mutate, roll_mutation
    from frostgrave_rules.resolve.shots import reload, shoot
    from frostgrave_rules.resolve.using import use
    from frostgrave_rules.storage.packs import load_pack
    from frostgrave_rules.storage.report_files import load_report
    from frostgrave_rules.storage.rulesets import load_rules
    from frostgrave_rules.storage.saving import dumps, load, loads, save
    from frostgrave_rules.storage.terrain import load_table
    from frostgrave_rules.storage.warbands import load_warband
else:
    __getattr__ = deferred(
        __name__,
        {
            "catalog.recipes": "parse_figure",
            "model.warbands": "Warband",
            "resolve.casting": "cast",
            "resolve.hazards": "fall swim",
            "resolve.heritors": "utilize",
            "resolve.mutating": "mutate roll_mutation",
            "resolve.shots": "reload shoot",
            "resolve.using": "use",
            "storage.packs": "load_pack",
            "storage.report_files": "load_report",
            "storage.rulesets": "load_rules",
            "storage.saving": "dumps load loads save",
            "storage.terrain": "load_table",
            "storage.warbands": "load_warband",
        },
    )

__all__ = [
    "Advised",
    "Affected",
    "Answer",
    "CastResult",
    "Choices",
    "Consequence",
    "Cover",
    "Decision",
    "Dice",
    "DiceError",
    "Effect",
    "Entry",
    "Event",
    "FallResult",
    "FightResult",
    "Figure",
    "FigureType",
    "FormatError",
    "Injury",
    "Item",
    "LimitExceeded",
    "Modifier",
    "Mutation",
    "Pack",
    "Result",
    "RollRequest",
    "RollResult",
    "RuleViolation",
    "RulesError",
    "Ruleset",
    "School",
    "ScriptedChoices",
    "ScriptedDice",
    "SeededDice",
    "ShotResult",
    "Spell",
    "Stat",
    "Stats",
    "Status",
    "Trait",
    "UnknownName",
    "UseResult",
    "Warband",
    "Who",
    "Winner",
    "cast",
    "dumps",
    "effective_stats",
    "entries",
    "entry",
    "fall",
    "fight",
    "figure",
    "load",
    "load_pack",
    "load_report",
    "load_rules",
    "load_table",
    "load_warband",
    "loads",
    "mutate",
    "parse_figure",
    "reload",
    "roll_mutation",
    "ruleset",
    "save",
    "shake_off",
    "shoot",
    "stat_roll",
    "swim",
    "use",
    "utilize",
]
