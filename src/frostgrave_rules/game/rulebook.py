"""Finds a game's scenario, and the other rules that hook into it."""

from functools import cache

from frostgrave_rules._names import match
from frostgrave_rules.game import magic
from frostgrave_rules.game.encounters import RandomEncounters
from frostgrave_rules.game.hooks import Hooks, Scenario
from frostgrave_rules.model.rules import Ruleset

_STANDARD = Scenario()
_ENCOUNTERS = RandomEncounters()


def scenario_named(name: object, rules: Ruleset) -> Scenario:
    match("scenario", name, [_STANDARD.name])
    return _STANDARD


@cache
def hooks_for(name: str, rules: Ruleset) -> tuple[Scenario, tuple[Hooks, ...]]:
    scenario = scenario_named(name, rules)
    encounters = (_ENCOUNTERS,) if rules.options.random_encounters and scenario.random_encounters else ()
    return scenario, (*magic.HOOKS, *encounters, scenario)
