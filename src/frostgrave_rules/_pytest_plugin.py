"""Collects `*.cases.toml` files under pytest. The engine is imported only once there is one."""

from pathlib import Path

import pytest

_HELP = "a ruleset file that gives Frostgrave cases whatever they do not set for themselves"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("frostgrave").addoption("--frostgrave-rules", metavar="FILE", help=_HELP)
    parser.addini("frostgrave_rules", _HELP)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.lower().endswith(".cases.toml"):
        return None
    from frostgrave_rules.interpret.collecting import CaseFile

    return CaseFile.from_parent(parent, path=file_path)
