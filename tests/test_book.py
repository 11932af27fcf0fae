"""The rule cases that ship with the package."""

import pytest

import frostgrave_rules as fg
from frostgrave_rules.interpret.cases import shipped_cases
from frostgrave_rules.interpret.checking import judge

CASES = shipped_cases()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    verdict = judge(case, fg.ruleset())
    assert verdict.passed, verdict.explain()
