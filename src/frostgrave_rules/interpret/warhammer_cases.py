"""Reads and plays the cases of a file that says `game = "warhammer"`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from frostgrave_rules import _checks, warhammer
from frostgrave_rules._names import key, match
from frostgrave_rules._reading import at
from frostgrave_rules.catalog.rulesets import ruleset
from frostgrave_rules.chance.dice import ScriptedDice
from frostgrave_rules.errors import BadArgument, RulesError
from frostgrave_rules.interpret.cases import (
    WARHAMMER,
    Case,
    Dialect,
    Step,
    checked_dice,
    expectations,
    kind_and_name,
    roster_of,
    seeded,
)
from frostgrave_rules.interpret.reaching import MISSING, reach
from frostgrave_rules.interpret.running import Played, in_turn, outcome_of
from frostgrave_rules.interpret.warhammer_calls import KINDS, WarhammerCall, call_named, makers
from frostgrave_rules.storage.tables import Table, keyed, need_keys, table
from frostgrave_rules.warhammer.rule_files import amended


class _Made(NamedTuple):
    """A value such as a regiment, as a call that will make it."""

    call: WarhammerCall
    arguments: Table


class _Named(NamedTuple):
    """A name that may be the roster's."""

    name: str


class _Earlier(NamedTuple):
    """A part of the last step's result."""

    path: str


def _setting(given: Table, defaults: Table, source: str) -> Table:
    match("game", given.get("game", defaults.get("game", WARHAMMER)), [WARHAMMER])
    rules = defaults.get("rules", warhammer.Ruleset())
    if "rules" in given:
        rules = warhammer.load_rules(Path(source).parent / _checks.text("rules", given["rules"], 1000))
    roster = roster_of(given.get("roster", {}), _regiment)
    return {"game": WARHAMMER, "rules": amended(rules, given), "roster": defaults.get("roster", {}) | roster}


def _regiment(given: object) -> object:
    return _value({"creature": given} if isinstance(given, str) else table("it", given), warhammer.Regiment)


def _step(given: Table, also: tuple[str, ...]) -> tuple[Step, Table]:
    call = call_named(*kind_and_name(given, KINDS))
    own = (call.kind, "expect", "note", *["dice"] * ("dice" in call.parameters or given.get("dice") == []), *also)
    proper = keyed("a step", given, (*own, *call.arguments))
    dice = checked_dice(proper)
    arguments = _arguments(call, {name: value for name, value in proper.items() if name not in own})
    expect, error = expectations(proper["expect"], warhammer.MissingValue) if "expect" in proper else ({}, None)
    step = Step(call, seeded(arguments), dice, None, expect, error)
    return step, {name: proper[name] for name in also if name in proper}


DIALECT = Dialect(("game", "rules", "attack_chart", "options", "values", "roster"), _setting, _step)


def _arguments(call: WarhammerCall, given: Table) -> Table:
    """Keys are checked on reading, so that a misspelt one can never pass for an error that a case expects."""
    proper, read = keyed(call.name, given, call.arguments), {}
    need_keys(call.name, proper, call.required)
    for name, value in proper.items():
        with at(name):
            read[name] = _value(value, call.hints[name])
    return read


def _value(given: Any, hint: object) -> Any:
    if isinstance(given, list):
        return [_value(each, hint) for each in given]
    if isinstance(given, str) and makers(hint):
        return _Named(given)
    if not isinstance(given, dict):
        return given
    if "from" in given:
        return _Earlier(_checks.text("from", keyed("an earlier result", given, ["from"])["from"]))
    calls = [call_named("resolve", given["make"])] if "make" in given else makers(hint)
    if not calls:
        return given
    rest = {name: value for name, value in given.items() if name != "make"}
    call = max(calls, key=lambda each: len({*map(key, rest)} & {*map(key, each.arguments)}))
    if "dice" in call.parameters and call.parameters["dice"].default is call.signature.empty:
        raise BadArgument(f"{call.name} rolls dice, so it needs a step of its own")
    return _Made(call, _arguments(call, rest))


def play(case: Case) -> Iterator[Played]:
    return in_turn(case, _Scene(case.setting["rules"], dict(case.setting["roster"])).play)


class _Scene:
    """What one step leaves to the next: its result, and whoever of the roster it changed."""

    def __init__(self, rules: warhammer.Ruleset, roster: Table) -> None:
        self._rules, self._roster = rules, roster
        self._last: object = None

    def play(self, step: Step) -> Played:
        call, dice = call_named(step.call.kind, step.call.name), ScriptedDice(step.dice)
        try:
            arguments = {name: self._built(value) for name, value in step.arguments.items()}
            result = self._last = call.make(arguments, dice=dice, rules=self._rules)
        except RulesError as error:
            return Played(step, outcome_of(step, error), dice.remaining, 0)
        for name, value in step.arguments.items():
            listed = isinstance(value, _Named) and key(value.name) in self._roster
            if listed and type(after := getattr(result, name, None)) is type(arguments[name]):
                self._roster[key(value.name)] = after
        return Played(step, result, dice.remaining, 0)

    def _built(self, value: Any) -> Any:
        if isinstance(value, _Named):
            listed = self._roster.get(key(value.name), value.name)
            # Names within an entry are the book's, so that a roster cannot go round in circles.
            return _Scene(self._rules, {})._built(listed)
        if isinstance(value, _Made):
            arguments = {name: self._built(each) for name, each in value.arguments.items()}
            return value.call.make(arguments, rules=self._rules)
        if isinstance(value, _Earlier):
            found = self._last if value.path == "." else reach(self._last, value.path, ruleset())
            if found is None or found is MISSING:
                raise BadArgument(f'no earlier step left anything at "{value.path}"')
            return found
        return [self._built(each) for each in value] if isinstance(value, list) else value
