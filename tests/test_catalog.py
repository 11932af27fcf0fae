"""The core book's entries, against tables typed from the book."""

import attrs
import pytest

import frostgrave_rules as fg
from frostgrave_rules.catalog import verifying
from frostgrave_rules.catalog.naming import keys_of
from frostgrave_rules.catalog.rulesets import shelves
from frostgrave_rules.model.magic import Deed
from frostgrave_rules.resolve.deeds import DEEDS

EVERYTHING = fg.ruleset(books=["all"]).content, fg.ruleset("1e").content
CONTENT = fg.ruleset().content
SHELVES = shelves(fg.ruleset())
EVERY_ENTRY = [entry for shelf in SHELVES.values() for entry in shelf]


def rows(text):
    return [[cell.strip() for cell in row.split("|")] for row in text.replace(";", "\n").splitlines() if row.strip()]


def numbers(text):
    return [None if each == "-" else int(each) for each in text.split()]


def names(entries):
    return sorted(entry.name for entry in entries)


def listed(text):
    return sorted(text.split(", ")) if text else []


def name_of(row):
    return row[0]


# Move Fight Shoot Armour Will Health, then the cost.
STANDARD = rows("""
    Thug | 6 2 0 10 -1 10 0 | Hand Weapon
    Thief | 7 1 0 10 0 10 0 | Dagger
    War Hound | 8 1 0 10 -2 8 10 |
    Infantryman | 6 3 0 11 0 10 50 | Two-Handed Weapon, Light Armour
    Man-at-Arms | 6 3 0 12 1 12 75 | Hand Weapon, Shield, Light Armour
    Apothecary | 6 1 0 10 3 12 75 | Staff, Potion of Healing
""")
SPECIALISTS = rows("""
    Archer | 6 1 2 11 0 10 75 | Bow, Quiver, Dagger, Light Armour
    Crossbowman | 6 1 2 11 0 10 75 | Crossbow, Quiver, Dagger, Light Armour
    Treasure Hunter | 7 3 0 11 2 12 100 | Hand Weapon, Dagger, Light Armour
    Tracker | 7 1 2 11 1 12 100 | Staff, Bow, Quiver, Light Armour
    Knight | 5 4 0 13 1 12 125 | Hand Weapon, Dagger, Shield, Heavy Armour
    Templar | 5 4 0 12 1 12 125 | Two-Handed Weapon, Heavy Armour
    Ranger | 7 2 2 11 2 12 125 | Bow, Quiver, Hand Weapon, Light Armour
    Barbarian | 6 4 0 10 3 14 125 | Two-Handed Weapon, Dagger
    Marksman | 5 2 2 12 1 12 125 | Crossbow, Quiver, Hand Weapon, Heavy Armour
""")
CREATURES = rows("""
    Bear | 6 4 0 12 0 14 | Animal, Large, Strong
    Boar | 6 2 0 12 2 8 | Animal, Bounty (10), Horns
    Giant Rat | 6 0 0 6 0 1 | Animal, Pack Hunter
    Ice Spider | 6 1 0 8 0 4 | Animal, Expert Climber, Poison
    Ice Toad | 4 2 0 10 0 5 | Amphibious, Animal, Powerful
    Snow Leopard | 8 3 0 10 2 10 | Animal, Expert Climber
    White Gorilla | 6 4 0 12 8 14 | Animal, Strong
    Wild Dog | 8 0 0 8 0 4 | Animal, Pack Hunter
    Wolf | 8 1 0 10 0 6 | Animal, Pack Hunter
    Small Construct | 6 1 0 11 0 10 | Construct
    Medium Construct | 5 3 0 12 0 12 | Construct
    Large Construct | 4 4 0 13 0 14 | Construct, Large, Strong
    Imp | 6 1 0 10 4 6 | Demon
    Minor Demon | 6 3 0 11 4 12 | Demon
    Major Demon | 6 5 0 12 6 15 | Demon, Large, Strong, True Sight
    Frost Giant | 6 5 0 15 4 25 | Elemental Resistance (2), Large, Strong
    Giant Worm | 7 4 0 10 5 20 | Burrowing, Large
    Snow Troll | 4 4 0 14 2 16 | Large, Strong
    Werewolf | 7 4 0 11 5 12 | Bounty (20), Expert Climber
    Armoured Skeleton | 6 2 0 12 0 1 | Pack Hunter, Undead
    Animated Skull | 3 0 0 10 -2 1 | Levitate, Undead
    Ghoul | 6 2 0 10 2 10 | Undead
    Skeleton | 6 1 0 10 0 1 | Undead
    Skeleton Archer | 6 0 0 10 0 1 | Undead, Bow
    Vampire | 7 4 0 12 5 14 | Immune to Normal Weapons, Magic Attack, Mind Lock, True Sight, Undead
    Wraith | 6 2 0 10 3 6 | Energy Drain, Ethereal, Immune to Normal Weapons, Magic Attack, Undead
    Zombie | 4 1 0 12 0 6 | Undead
""")
# Purchase price, sale price, and a greater potion's ingredients.
POTIONS = rows("""
    Potion of Healing | 75 50; Potion of Strength | 100 40; Potion of Toughness | 50 30; Elixir of Speed | 50 30
    Potion of Invisibility | 100 50; Explosive Cocktail | 100 30; Potion of Teleportation | 500 100
    Potion of Elemental Absorption | 200 80; Cordial of Clearsight | 200 80; Poison | 100 30; Philtre of Fury | 300 120
    Potion of Iron Mind | 50 30; Bottle of Burrowing | 200 80; Philtre of Fairy Dust | 50 30; Construct Oil | 100 50
    Potion of Fire Breath | 200 80; Potion of Preservation | 500 200; Elixir of the Chameleon | 400 140
    Cordial of Empowerment | 500 200 200; Shrinking Potion | 500 200 200; Potion of Restoration | 2000 300 750
    Bottle of Dreams and Nightmares | 2000 300 500; Shatterstar Draught | 1500 200 600
    Bottle of Darkness | 1500 300 600; Ethereal Vacuum | 2000 200 800; Potion of Invulnerability | - 400 2000
    Bottle of Null | - 200 1000; Elixir of Life | - 1000 3000
""")
MAGIC_ARMS = rows("""
    Hand Weapon (+1 damage) | 300 125; Hand Weapon (+1 Fight) | 500 200; Hand Weapon (+2 Will) | 300 125
    Two-Handed Weapon (+1 damage) | 300 125; Two-Handed Weapon (+1 Fight) | 500 200
    Two-Handed Weapon (+2 Will) | 300 125; Bow (+1 damage) | 300 125; Bow (+1 Shoot) | 600 250
    Crossbow (+1 damage) | 300 125; Crossbow (+1 Shoot) | 600 250; Dagger (+1 Fight) | 400 200
    Dagger (+1 damage) | 400 150; Dagger (+2 damage) | 500 200; Light Armour (+1 Armour) | 600 200
    Heavy Armour (Elemental Absorption) | 800 300; Ring of Protection | 600 250; Cloak of Protection | 600 250
    Cloak of Night | 500 200; Staff (+1 Fight) | 300 125; Shield (+1 Armour) | 700 250
""")
MAGIC_ITEMS = rows("""
    Staff of Power (1) | 300 150; Staff of Power (2) | 400 200; Ring of Transference | 400 150
    Ring of Power (1) | 200 100; Orb of Power (6) | 500 200; Staff of Casting | 500 200; Boots of Speed | 300 130
    Ring of Slow Fall | 200 100; Ring of Will | 300 150; Ring of Teleportation | 400 150; Gloves of Strength | 300 150
    Robes of Arrow Turning | 500 250; Amulet of Resistance | 300 100; Construct Hammer | 300 100
    Gloves of Casting | 500 200; Wand of Light | 400 200; Horn of Destruction | 300 100; Fate Stone | 500 200
    Wand of Power (1) | 300 150; Staff of Power (3) | 1200 300
""")
PRICED = [*POTIONS, *MAGIC_ARMS, *MAGIC_ITEMS, *rows("Scroll | 250 30; Grimoire | 500 200")]
# Aligned, then opposed.
SCHOOLS = rows("""
    Chronomancer | Elementalist, Necromancer, Soothsayer | Enchanter
    Elementalist | Chronomancer, Enchanter, Summoner | Illusionist
    Enchanter | Elementalist, Sigilist, Witch | Chronomancer
    Illusionist | Sigilist, Soothsayer, Thaumaturge | Elementalist
    Necromancer | Chronomancer, Summoner, Witch | Thaumaturge
    Sigilist | Enchanter, Illusionist, Thaumaturge | Summoner
    Soothsayer | Chronomancer, Illusionist, Thaumaturge | Witch
    Summoner | Elementalist, Necromancer, Witch | Sigilist
    Thaumaturge | Illusionist, Sigilist, Soothsayer | Necromancer
    Witch | Enchanter, Necromancer, Summoner | Soothsayer
""")


def test_the_book_has_so_many_of_each_kind():
    counts = {"spellcaster": 2, "soldier": 15, "creature": 27, "spell": 80, "trait": 29, "injury": 9, "school": 10}
    assert {kind: len(fg.entries(kind)) for kind in counts} == counts
    assert (len(POTIONS), len(MAGIC_ARMS), len(MAGIC_ITEMS)) == (28, 20, 20)
    assert names(item for item in fg.entries("item") if item.sale_price) == sorted(map(name_of, PRICED))
    assert names(item for item in fg.entries("item") if item.kind == "potion") == sorted(map(name_of, POTIONS))


def test_starting_spellcasters():
    wizard, apprentice = fg.entry("spellcaster", "Wizard"), fg.entry("spellcaster", "Apprentice")
    assert (*attrs.astuple(wizard.stats), wizard.slots) == (6, 2, 0, 10, 4, 14, 5)
    assert (*attrs.astuple(apprentice.stats), apprentice.slots, apprentice.cost) == (6, 0, 0, 10, 2, 12, 4, 100)


@pytest.mark.parametrize("row", STANDARD + SPECIALISTS, ids=name_of)
def test_soldier(row):
    name, line, gear = row
    soldier = fg.entry("soldier", name)
    assert [*attrs.astuple(soldier.stats), soldier.cost] == numbers(line)
    assert names(soldier.gear) == listed(gear)
    assert soldier.specialist == (row in SPECIALISTS)
    assert soldier.slots == (0 if name == "War Hound" else 1)
    assert fg.effective_stats(name) == soldier.stats


@pytest.mark.parametrize("row", CREATURES, ids=name_of)
def test_creature(row):
    name, line, notes = row
    creature = fg.entry("creature", name)
    assert list(attrs.astuple(creature.stats)) == numbers(line)
    assert names(creature.traits + creature.gear) == listed(notes)
    assert creature.slots == 0
    assert fg.effective_stats(name) == creature.stats


@pytest.mark.parametrize("row", PRICED, ids=name_of)
def test_prices(row):
    item = fg.entry("item", row[0])
    assert [item.price, item.sale_price, item.ingredients] == [*numbers(row[1]), None][:3]


@pytest.mark.parametrize("row", SCHOOLS, ids=name_of)
def test_a_school_sets_its_casting_numbers(row):
    name, aligned, opposed = row
    penalties = {name: 0, opposed: 6} | dict.fromkeys(listed(aligned), 2)
    known = fg.figure("Wizard", school=name, spells=fg.entries("spell")).spells
    assert sum(each.spell.school == name for each in known) == 8
    for each in known:
        assert each.casting_number - each.spell.casting_number == penalties.get(each.spell.school, 4)


@pytest.mark.parametrize(
    ("kind", "typed", "name"),
    [
        ("soldier", "MAN AT ARMS", "Man-at-Arms"),
        ("soldiers", "warhound", "War Hound"),
        ("soldier", "core:treasure_hunter", "Treasure Hunter"),
        ("creature", "armored skeleton", "Armoured Skeleton"),
        ("spell", "fools gold", "Fool's Gold"),
        ("item", "philter of fury", "Philtre of Fury"),
        ("item", "healing potion", "Potion of Healing"),
        ("item", "staff of power 2", "Staff of Power (2)"),
        ("item", "Magic bow, +1 damage modifier", "Bow (+1 damage)"),
        ("item", "scroll (wall)", "Scroll of Wall"),
        ("trait", "bounty (20gc)", "Bounty (20)"),
        ("trait", "immune to (curse)", "Immune to Curse"),
        ("injuries", "lost-eye", "Lost Eye"),
    ],
)
def test_names_are_forgiving(kind, typed, name):
    assert fg.entry(kind, typed).name == name


@pytest.mark.parametrize(
    ("kind", "typed", "meant"),
    [
        ("soldier", "Kniht", "Knight"),
        ("creature", "troll", "Snow Troll"),
        ("item", "Bow (-1 Shoot)", "Bow (+1 Shoot)"),
        ("item", "Scroll of Wal", "Wall"),
        ("trait", "Strnog", "Strong"),
    ],
)
def test_an_unknown_name_gets_suggestions(kind, typed, meant):
    with pytest.raises(fg.UnknownName) as raised:
        fg.entry(kind, typed)
    assert meant in raised.value.suggestions
    assert meant in str(raised.value)


@pytest.mark.parametrize("kind", SHELVES)
def test_no_name_is_claimed_twice(kind):
    claimed = [name for entry in SHELVES[kind] for name in set(keys_of(entry))]
    assert len(claimed) == len(set(claimed))


def within(value):
    """A value and everything inside it."""
    yield value
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, tuple):
        for each in value:
            yield from within(each)


def test_entries_are_frozen_and_hashable_all_the_way_down():
    assert len(set(EVERY_ENTRY)) == len(EVERY_ENTRY)
    for value in within(CONTENT):
        if attrs.has(type(value)):
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(value, attrs.fields(type(value))[0].name, None)
        else:
            assert isinstance(value, tuple | str | int | float | None)


def test_an_entry_that_is_not_resolved_says_what_is_left():
    assert [entry for entry in EVERY_ENTRY if entry.status != "resolved" and not entry.left] == []


@pytest.mark.parametrize("edition", ["2e", "1e"])
def test_every_fact_and_name_is_of_something_real(edition):
    rules, usual = fg.ruleset(edition, books=["all"]), fg.ruleset(books=["all"])
    real = verifying.real_facts(rules.content)
    # What a supplement says of an entry that the edition lacks never holds, which is right.
    real = {kind: names | verifying.real_facts(usual.content)[kind] for kind, names in real.items()}
    for entry in [each for shelf in shelves(rules).values() for each in shelf] + [*rules.content.standing_rules]:
        if edition == "2e" or entry.book == "Core Rules":
            verifying.verify(entry, rules.content, real)


def test_every_deed_exists_and_is_used():
    everything = *EVERYTHING, fg.entries("mutation", rules=fg.ruleset(books=["Grave Mutations"]))
    assert {value.do for value in within(everything) if isinstance(value, Deed)} == set(DEEDS)


@pytest.mark.parametrize("name", ["Scroll (Shield)", "scroll: shield", "Scroll - Shield", "Scroll of Shield"])
def test_a_scroll_of_shield_is_not_the_scroll_shield(name):
    for rules in (fg.ruleset(), fg.ruleset(books=["all"])):
        assert fg.figure("Wizard", items=[name], rules=rules).items[0].spell == "Shield"
    assert fg.figure("Wizard", items=["Scroll Shield"], rules=rules).items[0].name == "Scroll Shield"
