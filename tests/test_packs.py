"""Homebrew packs."""

import pickle
import re
from pathlib import Path

import attrs
import pytest

import frostgrave_rules as fg
from frostgrave_rules import interpret, odds, play, warbands
from frostgrave_rules.catalog import verifying
from frostgrave_rules.model import words
from frostgrave_rules.model.clauses import Verb
from frostgrave_rules.model.entries import Aura
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import Lasting, Repeat
from frostgrave_rules.model.magic import Aim, Category
from frostgrave_rules.model.sheets import STATES
from frostgrave_rules.model.triggers import Moment, Trigger, Upshot
from frostgrave_rules.storage import packs

PAGE = (Path(__file__).parents[1] / "docs/homebrew.md").read_text("utf-8")
MARSH = re.search(r"```toml\n(.*?)```", PAGE, re.S)[1]


@pytest.fixture
def load(tmp_path):
    def written(text):
        (tmp_path / "pack.toml").write_text(text, "utf-8")
        return fg.load_pack(tmp_path / "pack.toml")

    return written


@pytest.fixture
def rules(load):
    return fg.ruleset(books=[load(MARSH)])


def test_its_entries_work_in_the_odds(rules):
    carrier = fg.figure("Thug", treasure=True, rules=rules)
    wins = sum(ours + 5 > theirs + 2 for ours in range(1, 21) for theirs in range(1, 21)) / 400
    assert odds.fight("Reedcutter", carrier, rules=rules).attacker_wins == pytest.approx(wins)
    witch = fg.figure("Wizard", school="Witch", spells=["Marsh Light"], rules=rules)
    # Casting Rolls of 10 to 14 count as 14, and a thug needs a die of one more than that.
    takes = sum(min(max(roll, 14), 19) for roll in range(10, 21)) / 400
    assert odds.cast(witch, "Marsh Light", "Thug", rules=rules).damage_to_target.mean == pytest.approx(2 * takes)


def test_a_game_with_it_is_saved_whole_and_replays(rules):
    band = warbands.builtin("Witch", rules=rules)
    band = warbands.hire(warbands.dismiss(band, band.soldiers[-1]), "Reedcutter", strict=False, rules=rules)
    short = fg.ruleset(books=rules.books, turn_limit=3)
    record = play.game([band, warbands.builtin("Summoner", rules=rules)], seed=1, bots="random", rules=short)
    assert fg.loads(fg.dumps(record)).final == record.final
    assert warbands.check(fg.loads(fg.dumps(band))) == warbands.check(band, rules=rules)


def test_its_item_adds_to_the_initiative_roll(load):
    charm = '[[item]]\nname = "Charm"\nbase = "Dagger"\nclauses = [{ add = 3, to = "initiative" }]'
    rules = fg.ruleset(books=[load(f'name = "Omens"\n{charm}')], turn_limit=1)
    band = warbands.builtin("Witch", rules=rules)
    lucky = attrs.evolve(band, soldiers=(fg.figure("Thug", id="thug", items=["Charm"], rules=rules),))
    states = play.game([lucky, band], seed=1, bots="random", rules=rules).states()
    assert "adds 3 to its Initiative Roll" in next(each for each in states if each.turn).explain()


def test_a_saved_figure_carries_its_pack(rules):
    for figure in (
        fg.figure("Fen Hag", rules=rules),
        fg.figure("Wizard", items=["Scroll of Marsh Light"], rules=rules),
    ):
        assert "Bog Iron Axe" in fg.dumps(figure)
        assert fg.loads(fg.dumps(figure)) == figure


def test_rules_with_it_go_to_another_process(rules):
    assert pickle.loads(pickle.dumps(rules)) is rules


def test_a_changed_pack_is_not_taken_for_the_old_one(load, rules):
    changed = load(MARSH.replace("cost = 60", "cost = 70"))
    assert fg.entry("soldier", "Reedcutter", rules=fg.ruleset(books=[changed])).cost == 70
    with pytest.raises(fg.RulesError, match="two different packs"):
        fg.ruleset(books=[changed, *rules.books])


def test_ruleset_and_case_files_find_it_beside_them(rules, tmp_path):
    (tmp_path / "club.toml").write_text('books = ["pack.toml"]')
    assert fg.load_rules(tmp_path / "club.toml") == rules
    case = 'name = "x"\nresolve = "effective_stats"\nfigure = "Fen Hag"\nexpect.will = 4'
    (tmp_path / "a.cases.toml").write_text(f'books = ["pack.toml"]\n[[case]]\n{case}')
    assert interpret.check(tmp_path / "a.cases.toml").passed == 1


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("cost = 60", 'cost = "60"', "Reedcutter.*cost"),
        ("{ add = 2, to", "{ adds = 2, to", "Mire Grip.*did you mean 'add'"),
        ("cost = 60", "costs = 60", "Reedcutter.*costs"),
        ("will = 1, ", "", "Reedcutter.*stats.*will"),
        ("health = 12 }\ngear", "health = 0 }\ngear", "Reedcutter.*health"),
        ('gear = ["Hand Weapon"]', 'gear = "Hand Weapon"', "Reedcutter.*gear.*list"),
        ('"Amphibious"', '"Amphibian"', "Reedcutter.*traits.*Amphibious"),
        ("foe:undead", "foe:undaed", "Bog Iron Axe.*wielded.*when.*undead"),
        ('to = "damage"', 'to = "dmg"', "Bog Iron Axe.*wielded.*dmg"),
        ("magic = true", 'magic = "no"', "Bog Iron Axe.*magic"),
        ('base = "Two-Handed Weapon"', 'base = "Axe"', "Bog Iron Axe.*base"),
        ("then.healing = 2", 'then.gives = "Soaked"', "Bog Iron Axe.*triggers.*Soaked"),
        ('to = "self"', 'to = "me"', "Bog Iron Axe.*triggers.*to"),
        ('do = "damage"', 'do = "hurt"', "Marsh Light.*deeds.*do"),
        ('school = "Witch"', 'school = "Hedge"', "Marsh Light.*school"),
        ("casting_number = 10\n", "", "Marsh Light.*casting_number"),
        ('"after_activation"', '"never"', "Marsh Light.*shake_off"),
        ('name = "Fen Hag"', 'name = "Ghoul"', "Ghoul.*name.*Core Rules"),
        ('name = "The Marsh"', 'name = "Fireheart"', "name"),
        ('multiply = 2, to = "damage"', 'multiply = 2, to = "roll"', "Bog Iron Axe.*wielded.*roll takes only add"),
        ('multiply = 2, to = "damage"', 'add = 2, limit = 3, to = "damage"', "Bog Iron Axe.*limit"),
        ('{ add = 2, to = "fight", when', '{ offer = "reroll", when', "Mire Grip.*offer needs charges"),
        ("amount = 2 }", "amount = 2, to_user = true }", "Marsh Light.*deeds.*to_user"),
        ('on = "damages"', 'on = "kills"', "Bog Iron Axe.*natural.*kills"),
        ('on = "damages", natural = [19, 20]', 'on = "rolls", then.adds = 2', "Bog Iron Axe.*only be changed on hits"),
        ("natural = [19, 20]", "natural = [20, 19]", "Bog Iron Axe.*natural.*lowest"),
        ("natural = [19, 20]", 'test = "will"', "Bog Iron Axe.*against"),
        ("natural = [19, 20]", 'when = ["casting"], then.slays = true', "Bog Iron Axe.*slays.*Casting Roll"),
        ("then.healing = 2", "then.survives = true", "Bog Iron Axe.*survives.*would_fall"),
        ('"damages", natural = [19, 20], to = "self"', '"is_hit", then.prevents = 2', "Bog Iron Axe.*prevents.*self"),
        ("price = 300", "price = 2026-01-01", "date"),
    ],
)
def test_a_mistake_names_the_entry_and_the_key(load, right, wrong, named):
    assert right in MARSH
    with pytest.raises(fg.FormatError, match=f"pack.toml.*{named}"):
        load(MARSH.replace(right, wrong))


def test_elemental_damage_can_be_ignored(load):
    grip = '{ add = 2, to = "fight", when = ["melee", "foe:treasure"] }'
    rules = fg.ruleset(books=[load(MARSH.replace(grip, '{ ignore = "elemental_damage_taken" }'))])
    wizard = fg.figure("Wizard", school="Elementalist", spells=["Elemental Bolt"], rules=rules)
    bolt = fg.cast(wizard, "Elemental Bolt", "Reedcutter", dice=fg.ScriptedDice([19, 15, 1]), rules=rules)
    assert (bolt.targets[0].hit, bolt.damage_to_target) == (True, 0)
    assert fg.fight("Thug", "Reedcutter", dice=fg.ScriptedDice([15, 1]), rules=rules).damage_to_defender == 7


def test_every_word_of_the_format_is_still_known():
    classes = Trigger, Upshot, Aura, Item, Lasting
    known = {field.name for each in classes for field in attrs.fields(each)}
    known |= {*words.QUANTITIES, *words.FLAGS, *words.FACTS, *words.OFFERS, *STATES}
    known |= {word for each in (Verb, Moment, Aim, Category, Repeat, ItemKind) for word in each}
    known |= {word for each in packs._KEYS.values() for word in each.split()}
    known |= {word for each in (*packs._VALUES.values(), *verifying._VALUES[Aura].values()) for word in each}
    known |= {"books", "edition", "note", "limit", "unmodelled", *verifying._VALUES[Upshot]["breaks_weapon"]}
    assert set(re.findall(r"`(\w+)`", PAGE)) <= known


def test_a_part_cannot_be_made_of_itself(tmp_path):
    (tmp_path / "ours.toml").write_text('name = "Ours"\n[[mutation]]\nname = "Horn"\npart.base = "Horn"')
    with pytest.raises(fg.FormatError, match=r"Horn.*part"):
        fg.load_pack(tmp_path / "ours.toml")


def test_an_item_can_be_a_ring(tmp_path):
    (tmp_path / "rings.toml").write_text('name = "Rings"\n[[item]]\nname = "Tin Band"\nmagic = true\nring = true\n')
    rules = fg.ruleset(books=[fg.load_pack(tmp_path / "rings.toml")])
    assert fg.entry("item", "Tin Band", rules=rules).ring
