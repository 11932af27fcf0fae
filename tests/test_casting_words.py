"""Words for casting that no case of an item shows, and what holds of all Casting Roll Criticals."""

import attrs
import pytest

import frostgrave_rules as fg
from frostgrave_rules.catalog.clause_forms import read_clause

CRITICALS = fg.ruleset(books=["spellcaster"], casting_criticals=True)


def wizard(spell, clause, **more):
    (ring,) = fg.figure("Thug", items=["Ring of Will"]).items
    return fg.figure("Wizard", spells={spell: 10}, items=[attrs.evolve(ring, clauses=(read_clause(clause),))], **more)


@pytest.mark.parametrize(("health", "success", "damage"), [(7, True, 6), (6, False, 0)])
def test_a_dearer_point_of_empowering_never_takes_the_last_health(health, success, damage):
    caster = wizard("Shield", {"add": 1, "to": "empowering_cost"}, health=health)
    result = fg.cast(caster, "Shield", empower=5, dice=fg.ScriptedDice([7]))
    assert (result.success, result.damage_to_caster) == (success, damage)


def test_every_core_spell_has_its_criticals():
    core = {spell.name for spell in CRITICALS.content.spells if spell.book == "Core Rules"}
    assert {each.name for each in CRITICALS.content.criticals} == core


@pytest.mark.parametrize("natural", [1, 20])
def test_a_critical_says_what_it_leaves_out_and_can_be_saved(natural):
    for critical in CRITICALS.content.criticals:
        caster = fg.figure("Wizard", spells={critical.name: 10}, rules=CRITICALS)
        result = fg.cast(caster, critical.name, dice=fg.ScriptedDice([natural, 7, 7]), rules=CRITICALS)
        left = (critical.failure if natural == 1 else critical.success).left
        assert result.success == (natural == 20)
        assert not left or f"{critical.name} (critical): {left}" in result.unmodelled
        assert fg.loads(fg.dumps(result.caster)) == result.caster
