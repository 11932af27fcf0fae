"""The rule cases that ship with the package. `frostgrave check FILE` runs one file."""

from itertools import groupby
from pathlib import Path

import pytest
from auditing import audit

import frostgrave_rules as fg
from frostgrave_rules.interpret.cases import SHIPPED, shipped_cases
from frostgrave_rules.interpret.checking import judge

FILES = {source: list(cases) for source, cases in groupby(shipped_cases(), lambda case: case.source)}


@pytest.mark.parametrize("source", FILES, ids=lambda source: Path(source).relative_to(SHIPPED).as_posix())
def test_cases(source, monkeypatch):
    audit(monkeypatch)
    verdicts = [judge(case, fg.ruleset()) for case in FILES[source]]
    assert all(each.passed for each in verdicts), "\n\n".join(each.explain() for each in verdicts if not each.passed)
