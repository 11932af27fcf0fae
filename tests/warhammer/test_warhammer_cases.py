"""The Warhammer cases that ship with the package."""

import pytest

import frostgrave_rules as fg
from frostgrave_rules.interpret.cases import SHIPPED_WARHAMMER, case_files, read_cases
from frostgrave_rules.interpret.checking import judge

CASES = [case for path in case_files(SHIPPED_WARHAMMER) for case in read_cases(path)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    verdict = judge(case, fg.ruleset())
    assert verdict.passed, verdict.explain()
