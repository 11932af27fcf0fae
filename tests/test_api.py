"""The public surface."""

import pkgutil
import re
import subprocess
import sys

import api_snapshot
import pytest
from api_snapshot import API_PAGE, MODULES, PUBLIC, SNAPSHOT


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_every_public_name_is_documented(module):
    for name in module.__all__:
        assert getattr(module, name).__doc__, name
    section = API_PAGE.partition(f"## `{module.__name__}`\n")[2].partition("\n## ")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|([^|]*)", section, re.MULTILINE)))
    assert set(listed) == set(module.__all__), "docs/api.md must list the module's names, and no others"


def test_an_answer_prints_as_its_explanation():
    explained = [it for it in PUBLIC if hasattr(it, "explain") and "warhammer" not in it.__module__]
    assert [it.__name__ for it in explained if it.__str__ is object.__str__] == ["State"]  # it explains one step only


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_no_module_hides_a_public_name(module):
    modules = {found.name for found in pkgutil.iter_modules(getattr(module, "__path__", []))}
    assert modules.isdisjoint(module.__all__)


def test_resolving_a_fight_does_not_import_numpy():
    program = (
        "import sys, frostgrave_rules as fg; fg.fight('Knight', 'Thug', dice=fg.SeededDice(1)).explain();"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_nothing_that_was_released_is_broken():
    assert api_snapshot.breaks(SNAPSHOT.read_text("utf-8"), api_snapshot.current()) == []


def test_a_changed_default_of_an_option_would_be_found():
    old = "# game\nclass Options:\n    wounded = False"
    assert api_snapshot.breaks(old, old.replace("False", "True"))


def test_the_snapshot_has_every_addition():
    assert SNAPSHOT.read_text("utf-8") == api_snapshot.current(), "run python tests/api_snapshot.py"


@pytest.mark.parametrize(
    "new",
    [
        "class Thug:\n    fight: ...\ndef hit(foe, *, cover=0, dice): ...",
        "class Thug:\n    fight: ...\ndef hit(foe, *, cover=1): ...",
        "class Thug:\n    fight: ...\ndef hit(target, *, cover=0): ...",
        "class Thug: ...\ndef hit(foe, *, cover=0): ...",
        "class Thug:\n    fight: ...",
    ],
)
def test_a_break_would_be_found(new):
    old = "# game\nclass Thug:\n    fight: ...\ndef hit(foe, *, cover=0): ..."
    assert api_snapshot.breaks(old, f"# game\n{new}")
    assert api_snapshot.breaks(old, "")
    assert not api_snapshot.breaks(old, old.replace("cover=0", "cover=0, hasty=False"))
