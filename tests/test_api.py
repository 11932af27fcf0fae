"""The public surface."""

import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

API_PAGE = (Path(__file__).parent.parent / "docs" / "api.md").read_text("utf-8")
PUBLIC = [importlib.import_module(name) for name in re.findall(r"^## `([\w.]+)`", API_PAGE, re.MULTILINE)]


@pytest.mark.parametrize("module", PUBLIC, ids=lambda module: module.__name__)
def test_every_public_name_is_documented(module):
    for name in module.__all__:
        assert getattr(module, name).__doc__, name
        assert re.search(rf"`{name}\b", API_PAGE), f"docs/api.md does not list {name}"


@pytest.mark.parametrize("module", PUBLIC, ids=lambda module: module.__name__)
def test_no_module_hides_a_public_name(module):
    modules = {found.name for found in pkgutil.iter_modules(getattr(module, "__path__", []))}
    assert modules.isdisjoint(module.__all__)


def test_resolving_a_fight_does_not_import_numpy():
    program = (
        "import sys, frostgrave_rules as fg; fg.fight('Knight', 'Thug', dice=fg.SeededDice(1)).explain();"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
