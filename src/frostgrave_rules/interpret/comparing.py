"""Runs one case under two rulesets."""

from typing import Any, NamedTuple

from frostgrave_rules._reading import at
from frostgrave_rules.errors import DiceError, RulesError
from frostgrave_rules.interpret.cases import Case
from frostgrave_rules.interpret.reaching import MISSING, agrees, plain, reach
from frostgrave_rules.interpret.running import Played, play
from frostgrave_rules.interpret.summaries import summary
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.storage.tables import Table


class Run(NamedTuple):
    """A case under one ruleset."""

    played: list[Played]
    values: list[Table]
    """For each step, everything that came of it, by path."""
    rules: Ruleset

    @property
    def dice_fit(self) -> bool:
        return not any(each.unused_dice or isinstance(each.result, DiceError) for each in self.played)


class Changed(NamedTuple):
    step: int
    path: str
    first: Any
    second: Any


def run(case: Case, base: Ruleset) -> Run:
    with at(case.place):
        rules = case.rules(base)
        played = list(play(case, rules))
        return Run(played, [_values(each, rules) for each in played], rules)


def _values(played: Played, rules: Ruleset) -> Table:
    values = summary(played.result, rules)
    if not isinstance(played.result, RulesError) and not played.step.error:
        for path in played.step.expect:
            with at(f"expect.{path}"):
                values[path] = plain(reach(played.result, path, rules))
    return values | ({"unused dice": played.unused_dice} if played.unused_dice else {})


def changes(first: Run, second: Run) -> list[Changed]:
    found = []
    for step, (ours, theirs) in enumerate(zip(first.values, second.values, strict=False)):
        paths = ["error"] if "error" in ours | theirs else ours | theirs
        for path in paths:
            nothing = "none" if path == "error" else 0 if path == "unused dice" else MISSING
            if not agrees(ours.get(path, nothing), theirs.get(path, nothing)):
                found.append(Changed(step, path, ours.get(path, nothing), theirs.get(path, nothing)))
    return found
