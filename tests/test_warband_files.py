"""Typed warbands, telling formats apart, and the warband command."""

import json
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

import frostgrave_rules as fg
from frostgrave_rules._reading import parse_toml
from frostgrave_rules.cli import main
from frostgrave_rules.interpret import strategies
from frostgrave_rules.storage.typed_warbands import typed_warband, warband_text

SHORT = """\
soldiers = ["Knight", "3 x Thug", { type = "Archer", name = "Zoë", items = ["Bow (+1 Shoot)"] }]
apprentice = true
[wizard]
school = "Necromancer"
spells = ["Bone Dart", "Raise Zombie", "Steal Health", "Slow", "Leap", "Curse", "Wall", "Push"]
"""
FULL = """\
name = "All of it"
edition = "2e"
gold = 12
level = 3
experience = 40
games = 4
base = "Inn"
resources = ["Kennel"]
notes = "Two\\nlines"
vault = ["2 x Scroll of Wall", { name = "Staff of Power (3)", charges = 1 }]
unknown = [{ where = "captain", what = "not in these rules", raw = "{}" }]
dead = ["Thug", { type = "Apprentice", name = "Old Tom", school = "Witch", spells = ["Fog"], health = 0 }]
soldiers = [
    { type = "Bear", companion_of = "apprentice", id = "soldier-2" },
    { type = "Zombie", permanent = false, treasure = 1, traits = ["Strong"], unknown = ["a hat"] },
    { type = "Marksman", gear = [{ name = "Crossbow", loaded = false }, "Dagger"], away = "at_home" },
    { type = "Archer", effects = ["Enchant Weapon (Bow)", { name = "Curse", casting_roll = 19, caster = "foe" }] },
]
[wizard]
name = "Mab"
school = "Witch"
stats = { fight = 3, health = 15 }
items = ["Two-Handed Weapon", "Dagger"]
weapon = "Dagger"
injuries = ["Crushed Arm"]
spells = ["Fog", { Curse = 6 }]
health = 9
poisoned = true
[apprentice]
weapon = "Unarmed"
away = "wounded"
"""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("short.toml").write_text(SHORT, "utf-8")
    Path("full.toml").write_text(FULL, "utf-8")


def typed(text):
    return typed_warband(parse_toml(text, "band"), "band")


def load(content):
    Path("band.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return fg.load_warband("band.txt")


def printed(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_short_warband():
    band = load(SHORT)
    assert [each.name for each in band.soldiers] == ["Knight", "Thug", "Thug 2", "Thug 3", "Zoë"]
    assert (band.gold, fg.warbands.check(band)) == (400 - 100 - 125 - 75, ())
    assert (band.wizard.weapon.name, band.apprentice.spells) == ("Hand Weapon", band.wizard.spells)
    assert fg.load_warband("short.toml", rules=fg.ruleset(starting_gold=500)).gold == 200


def test_everything_can_be_typed_and_written():
    band = load(FULL)
    assert [(each.figure, each.caster) for each in band.companions] == [("soldier-2", "apprentice")]
    assert [each.name for each in band.fielded] == ["Mab", "Bear", "Zombie", "Archer"]
    assert (band.wizard.weapon.name, band.wizard.health, band.apprentice.weapon.name) == ("Dagger", 9, "Unarmed")
    assert (band.vault[2].charges, band.member("Archer").effects[1].casting_roll, band.dead[1].health) == (1, 19, 0)
    assert load(warband_text(band)) == load(fg.dumps(band)) == band


@pytest.mark.parametrize(
    "content",
    [
        SHORT.encode("utf-8-sig"),
        SHORT.encode("utf-16"),
        SHORT.encode("cp1252"),
        SHORT.replace("\n", "\r\n"),
        SHORT.replace("3 x Thug", "3 thugs").replace("school", "School").replace("true", '"yes"'),
        SHORT.replace("3 x Thug", "Thug x3") + 'gold = "100gc"',
        SHORT.replace('"3 x Thug"', '{ type = "thug", count = "3" }'),
        "\n".join(SHORT.splitlines()[2:] + SHORT.splitlines()[:2]),
        SHORT.replace("apprentice = true", "") + "[apprentice]",
    ],
)
def test_other_ways_to_type_it(content):
    assert load(content) == typed(SHORT)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("Knight", "Knigt", "soldiers: entry 1: unknown figure 'Knigt'; did you mean 'Knight'"),
        ("+1 Shoot", "+9 Shoot", "soldiers: entry 3: items: unknown item"),
        ('type = "Archer", ', "", "entry 3: it needs the key type"),
        ("3 x", "0 x", "soldiers: the count of 'Thug'"),
        ("school", "shool", "wizard: unknown key 'shool'"),
        ("Push", "Wall", "wizard: spells: Wall is listed twice"),
        ("true", "3", "apprentice: it must be a table"),
        ("[wizard]", "gold = 1.5\n[wizard]", "gold: it must be a whole number"),
        ("[wizard]", "gold = 1\n[wizard]\ngold = 2", "gold is given twice"),
        ("[wizard]", "[wizard]\nfight = 3", "stats = "),
        ("[wizard]", "[wizard]\nhealth = 16", "starting Health goes in stats"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(old, new, said):
    with pytest.raises(fg.FormatError, match=r"^band\.txt: ") as caught:
        load(SHORT.replace(old, new))
    assert said in str(caught.value)


BAD = {
    "empty": ("", fg.FormatError),
    "comment": ("# nothing", fg.FormatError),
    "cut toml": (SHORT[:40], fg.FormatError),
    "cut json": ('{"wizard": {"school"', fg.FormatError),
    "list": ("[1, 2]", fg.FormatError),
    "object": ("{}", fg.FormatError),
    "figure": (fg.dumps(fg.figure("Thug")), fg.FormatError),
    "binary": (bytes(range(128, 256)), fg.FormatError),
    "deep json": ("[" * 100_000, fg.LimitExceeded),
    "deep toml": ("a = " + "[" * 100_000, fg.LimitExceeded),
    "large": ("#" * 3_000_000, fg.LimitExceeded),
    "crowd": (SHORT.replace("3 x", "200 x"), fg.LimitExceeded),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file(name):
    with pytest.raises(BAD[name][1], match=r"^band\.txt"):
        load(BAD[name][0])


def test_a_keeper_file_is_told_by_its_content():
    assert load('{"name": "Kept", "wizard": {"school": "Witch"}}').name == "Kept"


def test_the_writer_refuses_what_it_would_lose():
    band = typed(SHORT)
    odd = evolve(band, vault=(evolve(fg.entry("item", "Dagger"), slots=3),))
    with pytest.raises(ValueError, match="vault would change"):
        warband_text(odd)


@given(strategies.warbands())
def test_any_warband_survives_a_round_trip(band):
    assert fg.loads(fg.dumps(band)) == typed(warband_text(band)) == band


def places(value):
    for name in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, name
        yield from places(value[name])


@pytest.mark.parametrize("bad", [True, -1, 1 << 20_000, float("nan"), "", "Thug", [[]], {}, {"name": 1}], ids=type)
def test_any_wrong_value_gives_only_our_errors(bad):
    data = tomllib.loads(FULL)
    for holder, name in list(places(data)):
        kept, holder[name] = holder[name], bad
        with suppress(fg.FormatError, fg.LimitExceeded):
            assert fg.warbands.check(typed_warband(data, "band"))
        holder[name] = kept


@settings(max_examples=200)
@given(st.integers(0, len(FULL)), st.integers(0, 30), st.text("[]{}=,.\"'\n x1-é", max_size=3))
def test_mutated_text_gives_only_our_errors(place, cut, put):
    with suppress(fg.FormatError, fg.LimitExceeded):
        band = typed(FULL[:place] + put + FULL[place + cut :])
        assert all(problem.rule for problem in fg.warbands.check(band))


def test_the_sheet_as_json(capsys):
    sheet = printed(capsys, "warband", "full.toml")
    wizard = sheet["wizard"]
    assert (sheet["name"], sheet["gold"], wizard["school"], wizard["level"]) == ("All of it", 12, "Witch", 3)
    assert (wizard["stats"]["fight"], wizard["effective"]["fight"], wizard["spells"]["Curse"]) == (3, 2, 6)
    assert sheet["apprentice"]["stats"] == {"move": 6, "fight": 1, "shoot": 0, "armour": 10, "will": 2, "health": 13}
    assert [each["type"] for each in sheet["soldiers"]] == ["Bear", "Zombie", "Marksman", "Archer"]
    assert [each["kind"] for each in sheet["problems"]] == ["unknown"]


def test_exit_statuses(capsys):
    assert main(["warband", "full.toml"]) == 0
    assert "+3/+2" in capsys.readouterr().out
    assert main(["warband", "full.toml", "--check"]) == 1
    assert main(["warband", "witch", "--check"]) == main(["warband", "--random", "0", "--check"]) == 0
    for bad in ([], ["wich"], ["missing.toml"], ["."], ["witch", "--output", "x.txt"], ["witch", "--force"]):
        assert main(["warband", *bad]) == 2


def test_converting_never_overwrites_unless_forced(capsys):
    assert main(["warband", "full.toml", "--output", "a.json"]) == 0
    assert main(["warband", "a.json", "--output", "short.toml"]) == 2
    assert Path("short.toml").read_text("utf-8") == SHORT
    assert main(["warband", "a.json", "--output", "short.toml", "--force"]) == 0
    capsys.readouterr()
    assert main(["warband", "a.json", "--to", "toml"]) == 0
    assert typed(capsys.readouterr().out) == fg.load_warband("short.toml") == typed(FULL)


@pytest.mark.parametrize("extras", ["", " + Strength + health=4", " + Dagger (+1 Fight) + Enchant Weapon + armour=12"])
def test_odds_for_a_member(capsys, extras):
    ours = printed(capsys, "duel", f"short.toml:Knight{extras}", "core:thug")
    assert ours["attacker_wins"] == printed(capsys, "duel", f"Knight{extras}", "thug")["attacker_wins"]


def test_a_member_keeps_its_state_under_extras(capsys):
    (wizard,) = printed(capsys, "show", "full.toml:Mab + Strength")["entries"]
    assert (wizard["effective"]["fight"], wizard["current_health"], wizard["weapon"]) == (3 - 1 + 2, 9, "Dagger")
    # Curse at 6, with the apprentice's -2, needs an 8.
    assert printed(capsys, "cast", "full.toml:apprentice", "Curse", "thug")["success"] == pytest.approx(13 / 20)
    for bad in ("short.toml:Nobody", "missing.toml:wizard", "short.toml", "core:thog", "full.toml:Mab + Sigilist"):
        assert main(["duel", bad, "thug"]) == 2


def test_what_a_campaign_keeps_can_come_from_a_pack():
    rules = fg.load_rules(Path(__file__).parent / "fixtures" / "v1" / "typed" / "ruleset.toml")
    band = fg.warbands.builtin("Witch", rules=rules)
    band = evolve(band, interval=evolve(band.interval, market=(fg.entry("item", "Bog Iron Axe", rules=rules),)))
    assert typed_warband(tomllib.loads(warband_text(band, rules)), "written", rules) == band
