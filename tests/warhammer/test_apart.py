"""Neither game loads the other."""

import subprocess
import sys


def test_frostgrave_does_not_import_warhammer_until_it_is_asked_for():
    program = (
        "import sys, frostgrave_rules as fg; from frostgrave_rules.cli import main; main(['list', 'soldiers']);"
        "fg.fight('Knight', 'Thug', dice=fg.SeededDice(1)); fg.interpret.check;"
        "assert 'frostgrave_rules.warhammer' not in sys.modules; fg.warhammer.regiment('Orc')"
    )
    subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)


def test_resolving_imports_neither_numpy_nor_frostgrave():
    program = (
        "import random, sys; from frostgrave_rules import warhammer;"
        "warhammer.fight('Dwarf', 'Troll', dice=random.Random(1)).explain();"
        "warhammer.shoot('Man', 'Orc', weapon='Bow', distance=5, dice=random.Random(1));"
        "assert not {'numpy', 'frostgrave_rules.model'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
