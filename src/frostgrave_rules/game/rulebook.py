"""Finds a game's scenario, and the other rules that hook into it."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from frostgrave_rules._names import match
from frostgrave_rules.game import auras, magic
from frostgrave_rules.game.balancing import Balancing
from frostgrave_rules.game.bases import Bases
from frostgrave_rules.game.encounters import RandomEncounters
from frostgrave_rules.game.extra_treasure import ExtraTreasure
from frostgrave_rules.game.hooks import Hooks, Scenario
from frostgrave_rules.game.standard import Standard
from frostgrave_rules.model.options import OPTIONS
from frostgrave_rules.model.rules import Ruleset

_MODULES = "frostgrave_rules.game.modules"
_STANDARD = Standard()
_EXTRA_TREASURE = ExtraTreasure()
_ENCOUNTERS = RandomEncounters()
_BALANCING = Balancing()
_BASES = Bases()
_AURAS = auras.Auras()


def scenario_named(name: object, rules: Ruleset) -> Scenario:
    listed = {alias: entry for entry in rules.content.scenarios for alias in (entry.name, *entry.aliases)}
    entry = listed.get(match("scenario", name, [_STANDARD.name, *listed]))
    if entry is None:
        return _STANDARD
    found: Scenario = import_module(f"frostgrave_rules.game.scenarios.{entry.id.partition(':')[2]}").SCENARIO
    return found


def _modules(rules: Ruleset) -> list[Hooks]:
    names = list(dict.fromkeys(module for name in rules.changed if (module := OPTIONS[name].module)))
    if own := rules.frame.module:
        names = [own, *[f"{own}.{name}" if find_spec(f"{_MODULES}.{own}.{name}") else name for name in names]]
    return [hooks for name in names for hooks in import_module(f"{_MODULES}.{name}").HOOKS]


@cache
def hooks_for(name: str, rules: Ruleset) -> tuple[Scenario, tuple[Hooks, ...]]:
    scenario = scenario_named(name, rules)
    encounters = (_ENCOUNTERS,) if rules.options.random_encounters and scenario.random_encounters else ()
    balancing = (_BALANCING,) if rules.options.balancing else ()
    around = (_AURAS,) if auras.any_in(rules.content) else ()
    hidden = (_EXTRA_TREASURE,) if rules.options.spells_place_treasure else ()
    extras = import_module("frostgrave_rules.game.extras").HOOKS if rules.books else ()
    return scenario, (
        *magic.HOOKS,
        *around,
        *extras,
        *_modules(rules),
        _BASES,
        *hidden,
        *encounters,
        *balancing,
        scenario,
    )
