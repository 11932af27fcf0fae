"""Every roll table covers its die and names real things, and what a treasure is worth."""

from collections import Counter

import pytest

import frostgrave_rules as fg
from frostgrave_rules import campaign
from frostgrave_rules.campaign import finds, injuries, treasure
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model import prizes

RULES = fg.ruleset()
CONTENT = RULES.content
TABLES = {table.name: table for table in (*CONTENT.tables, prizes.treasure_table(RULES.options.treasure_table))}


def faces(table):
    return sorted(face for row in table.rows for face in range(row.least, row.most + 1))


def named(table):
    return [name for row in table.rows for name in row.gives]


def test_no_two_tables_share_a_name():
    assert len(TABLES) == len(CONTENT.tables) + 1


@pytest.mark.parametrize("name", TABLES)
def test_a_table_covers_its_die_exactly_once(name):
    assert faces(TABLES[name]) == list(range(1, TABLES[name].sides + 1))


def is_real(table, name):
    if name in TABLES:
        return True
    if "Encounter" in table:
        return fg.entry("creature", name)
    if table == "Random Scenario":
        return fg.entry("scenario", name)
    if table.startswith("Random Spell"):
        return fg.entry("spell", name)
    if "Survival" in table:
        return name in ("Dead", "Badly Wounded", "Close Call", "Full Recovery")
    if "Injur" in table:
        return fg.entry("injury", name)
    words = (treasure.ROLL, treasure.ADDED_ROLL, treasure.TREASURE)
    return name in words or prizes.gold_in(name) or finds.source_of(name, RULES)


@pytest.mark.parametrize("name", [name for name in TABLES if name != "Lock Box Crate"])
def test_a_table_names_only_real_things(name):
    assert all(is_real(name, each) for each in named(TABLES[name]))


@pytest.mark.parametrize(("reading", "legs", "arms"), [("smashed_leg", 4, 4), ("crushed_arm", 3, 5)])
def test_the_injury_table_gives_one_injury_for_each_roll(reading, legs, arms):
    rules = fg.ruleset(injury_six=reading)
    found = Counter(injuries.injury_of(TABLES["Permanent Injury"].read(face), rules).name for face in range(1, 21))
    assert (len(found), found["Smashed Leg"], found["Crushed Arm"]) == (9, legs, arms)


def test_the_crates_hold_only_real_creatures_and_spells():
    listed = [row.gives for row in TABLES["Lock Box Crate"].rows if row.gives[:1] in (("creature",), ("spell",))]
    assert listed
    assert all(fg.entry(kind, name) for kind, *names in listed for name in names)


def test_the_random_spell_table_has_each_of_the_eighty_spells_once():
    spells = Counter(name for column in named(TABLES["Random Spell"]) for name in named(TABLES[column]))
    assert (len(spells), set(spells.values())) == (80, {1})


def test_every_potion_can_be_found():
    found = {*named(TABLES["Lesser Potion"]), *named(TABLES["Greater Potion"])} - {"Greater Potion"}
    assert {naming.item(name, CONTENT) for name in found} == {each for each in CONTENT.items if each.kind == "potion"}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("1-19:50gc", "has 0 for 20"),
        ("1-10:50gc,10-20:potion", "has 2 for 10"),
        ({"1-9": "50gc", "11-20": "scroll"}, "has 0 for 10"),
        ("1-21:50gc", "from 1 to 20"),
        ("20-1:50gc", "from 1 to 20"),
        ("1-20:dragon", "dragon"),
        ("1-20:9potions", "at most 6"),
        ({"1-20": 50}, "treasure_table"),
        ("", "treasure_table"),
        (7, "treasure_table"),
    ],
)
def test_a_faulty_treasure_table_is_refused(table, cause):
    with pytest.raises(BadArgument, match=cause):
        fg.ruleset(treasure_table=table)


def test_a_treasure_table_can_be_text_or_a_table():
    typed = fg.ruleset(treasure_table={"11-20": "20gc + 2 Potions", "1-10": "50gc"})
    assert typed == fg.ruleset(treasure_table="1-10:50gc,11-20:20gc+2potions")


def test_the_worth_of_a_treasure_from_the_printed_sale_prices():
    greater = (200 + 200 + 300 + 300 + 200 + 300 + 200 + 400 + 200 + 1000) / 10
    lesser = [50, 40, 30, 30, 50, 30, 100, 80, 80, 30, 120, 30, 80, 30, 50, 80, 200, 140]
    potion = (sum(lesser) + 2 * greater) / 20
    weapon = (125 * 7 + 200 * 6 + 250 * 5 + 150 + 300) / 20
    item = (150 * 6 + 200 * 6 + 100 * 5 + 130 + 250 + 300) / 20
    gold = 50 + 105 + 210 + 4 * (20 + 40) + 20 + 40 + 60 + 80 + 100 + 120
    odds = campaign.treasure_odds()
    assert odds.gold == gold / 20
    assert odds.worth.mean == pytest.approx((gold + 5 * potion + 3 * 30 + 3 * weapon + 3 * item + 7 * 200) / 20)


def test_the_worth_of_a_second_roll():
    odds = campaign.treasure_odds(rules=fg.ruleset(treasure_table="1-10:nothing,11-20:100gc"))
    assert (odds.worth.mean, odds.central, odds.secret) == (50, 75, 75)
