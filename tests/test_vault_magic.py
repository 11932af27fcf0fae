"""An item that works on a casting from the vault, which a case on the table cannot stock."""

import attrs
import pytest

import frostgrave_rules as fg
from frostgrave_rules import game
from frostgrave_rules.catalog import naming
from frostgrave_rules.interpret.table_cases import opening

RULES = fg.ruleset(books=["folio"])
FIGURES = {
    "mage": fg.figure("Wizard", spells={"Enchant Weapon": 10}, rules=RULES),
    "golem": fg.figure("Small Construct", rules=RULES),
    "rival": fg.figure("Thief", rules=RULES),
}
PIECES = [
    {"id": "mage", "figure": "mage", "at": [5, 5], "player": 0},
    {"id": "golem", "figure": "golem", "at": [8, 5], "player": 0},
    {"id": "rival", "figure": "rival", "at": [30, 30], "player": 1},
]


@pytest.mark.parametrize(("vault", "effects"), [(["Book of the Construct"], ["Enchant Weapon"]), ([], [])])
def test_a_book_of_the_construct_works_from_the_vault(vault, effects):
    state = opening({"pieces": PIECES, "active": "mage"}, lambda name, *_: FIGURES[name], RULES)
    ours = attrs.evolve(state.warbands[0], vault=tuple([naming.item(name, RULES.content) for name in vault]))
    state = attrs.evolve(state, warbands=(ours, state.warbands[1]))
    action = game.Action("cast", figure="mage", what="Enchant Weapon", target="golem")
    after = game.apply(state, action, dice=fg.ScriptedDice([10]))
    assert [each.name for piece in after.pieces for each in piece.figure.effects] == effects
