"""The tables and auras of the supplements' creatures name real things."""

import pytest

import frostgrave_rules as fg
from frostgrave_rules.catalog import naming
from frostgrave_rules.model.options.table import ENCOUNTER_TABLES

RULES = fg.ruleset(books=["all"])


def creatures_of(name, rules):
    tables = {each.name: each for each in rules.content.tables}
    for row in tables[name].rows:
        for each in row.gives:
            yield from creatures_of(each, rules) if each in tables else [each]


@pytest.mark.parametrize(("table", "book"), ENCOUNTER_TABLES.values())
def test_an_encounter_table_needs_only_its_own_book(table, book):
    rules = fg.ruleset(books=[book] if book else [])
    met = [fg.figure(name, rules=rules).type for name in set(creatures_of(table, rules))]
    assert len(met) > 10
    assert [each.name for each in met if each.kind == "soldier" and each.book != "Core Rules"] == []


@pytest.mark.parametrize(
    ("table", "family", "count"),
    [
        ("Minor Demonic Attributes", "attribute", 20),
        ("Major Demonic Attributes", "attribute", 20),
        ("Dragon Weaknesses", "weakness", 10),
    ],
)
def test_a_table_of_traits_has_each_once(table, family, count):
    traits = {naming.trait(name, RULES.content) for name in creatures_of(table, RULES)}
    assert [each.family for each in traits] == [family] * count


def test_auras_name_real_spells_and_creatures():
    content = RULES.content
    for entry in (*content.figures, *content.traits, *content.conditions):
        for habit in [aura.then for aura in entry.auras]:
            assert not habit.spell or naming.spell(habit.spell, content).name == habit.spell
            assert [naming.figure_type(each, content).name for each in habit.creatures] == list(habit.creatures)


class Leaver:
    def choose(self, decision):
        return decision.answers[-1]


@pytest.mark.parametrize(("foe", "roll", "moves"), [("Kaylakid", 8, 0), ("Kaylakid", 11, 1), ("Toravor", 8, 1)])
def test_it_takes_damage_to_get_away_from_a_kaylakid(foe, roll, moves):
    rules = fg.ruleset(books=["Forgotten Pacts"], push_back="any_win")
    result = fg.fight("Thug", foe, dice=fg.ScriptedDice([roll, 1]), choices=Leaver(), rules=rules)
    assert len(result.consequences) == moves
