"""Case files as pytest collectors."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from frostgrave_rules.catalog.rulesets import ruleset
from frostgrave_rules.errors import RulesError
from frostgrave_rules.interpret.cases import Case, read_cases
from frostgrave_rules.interpret.checking import judge
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.storage.rulesets import load_rules


class CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            rules, cases = _rules(self.config), read_cases(self.path)
        except RulesError as error:
            raise self.CollectError(str(error)) from None
        for case in cases:
            yield CaseItem.from_parent(self, name=case.name, case=case, rules=rules)


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, rules: Ruleset, **others: Any) -> None:
        super().__init__(**others)
        self._case, self._rules = case, rules

    def runtest(self) -> None:
        try:
            verdict = judge(self._case, self._rules)
            problem = "" if verdict.passed else "\n".join([*verdict.problems, "", verdict.explanation])
        except RulesError as error:
            problem = str(error)
        if problem:  # out here, so that pytest shows no chain of exceptions
            pytest.fail(problem, pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name


def _rules(config: pytest.Config) -> Ruleset:
    if named := config.getoption("frostgrave_rules"):
        return load_rules(config.invocation_params.dir / named)
    named = config.getini("frostgrave_rules")
    return load_rules(config.rootpath / named) if named else ruleset()
