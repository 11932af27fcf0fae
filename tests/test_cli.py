"""The command line: that it asks the library what the user meant, and fails politely."""

import csv
import io
import json
import os
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import frostgrave_rules as fg
from frostgrave_rules import odds
from frostgrave_rules.catalog.rulesets import shelves
from frostgrave_rules.cli import figures, main, progress
from frostgrave_rules.model.options import OPTIONS

RULES = fg.ruleset()
BOLT = "Elemental Bolt"
MAGE = fg.figure("Wizard", school="Elementalist", spells=[BOLT])


@pytest.fixture
def text(capsys):
    def run(line):
        status = main(shlex.split(line))
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return run


@pytest.fixture
def data(text):
    return lambda line: json.loads(text(f"{line} --json"))


def test_knight_against_barbarian(text):
    assert "46.9%" in text("duel knight barbarian")


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("duel knight thug --support 1,2", lambda: odds.duel("Knight", "Thug", support=(1, 2))),
        ("fight boar --charging thug --support 1", lambda: odds.fight("Boar", "Thug", support=(1, 0), charging=True)),
        ("fight knight thug --weapon dagger", lambda: odds.fight(fg.figure("Knight", weapon="Dagger"), "Thug")),
        (
            "fight 'thug+Fate Stone' thug --spend",
            lambda: odds.fight(fg.figure("Thug", items=["Fate Stone"]), "Thug", choices=fg.Advised()),
        ),
        ("duel knight thug --trials 1e3 --seed 4", lambda: odds.duel("Knight", "Thug", trials=1000, seed=4)),
        ("duel knight thug --trials 1_000 --seed 4", lambda: odds.duel("Knight", "Thug", trials=1000, seed=4)),
        ("duel knight thug --precision 0.02 --seed 4", lambda: odds.duel("Knight", "Thug", precision=0.02, seed=4)),
        (
            "shoot archer thug --cover heavy --intervening 2 --hasty --distance 9.5",
            lambda: odds.shoot("Archer", "Thug", cover="heavy", intervening=2, hasty=True, distance=9.5),
        ),
        ("shoot archer thug --in-combat-with knight", lambda: odds.shoot("Archer", "Thug", in_combat_with=["Knight"])),
        (
            "shoot archer+weapon=crossbow thug",
            lambda: odds.shoot(fg.figure("Archer", items=["Crossbow"]), "Thug", weapon="Crossbow"),
        ),
        ("shoot archer thug --turns 2", lambda: odds.volley("Archer", "Thug", turns=2)),
        ("shoot '2x archer' ranger thug", lambda: odds.volley(["Archer", "Archer", "Ranger"], "Thug")),
        ("cast wizard elemental-bolt --empower 2 thug", lambda: odds.cast(MAGE, BOLT, "Thug", empower=2)),
        ("cast wizard elemental-bolt --empowerment --empower 3", lambda: odds.empowerment(MAGE, BOLT, most=3)),
        (
            "cast wizard scatter-shot thug thief",
            lambda: odds.cast(
                fg.figure("Wizard", school="Elementalist", spells=["Scatter Shot"]),
                "Scatter Shot",
                targets=["Thug", "Thief"],
            ),
        ),
        ("brawl 'knight, thief' '2x thug'", lambda: odds.brawl(["Knight", "Thief"], ["Thug"] * 2)),
        ("brawl knight thief --vs thug thug", lambda: odds.brawl(["Knight", "Thief"], ["Thug"] * 2)),
        ("matrix knight thug", lambda: odds.matrix(["Knight", "Thug"])),
    ],
)
def test_a_command_asks_the_library_what_was_meant(data, line, asked):
    found, expected = data(line), json.loads(json.dumps(asked().to_dict()))
    assert {name: found[name] for name in expected} == expected | {"notes": found["notes"]}


@pytest.mark.parametrize(
    ("caster", "faces", "assumed"),
    [
        ("wizard", 9, True),  # 12 to 20
        ("apprentice", 7, True),  # at -2
        ("wizard --school illusionist", 3, True),  # opposed, so 18
        ("wizard+Illusionist", 3, True),
        ("wizard+spell=elemental-bolt:5", 16, False),
        ("'wizard + Scroll of Elemental Bolt'", 20, False),
    ],
)
def test_a_bare_caster_is_taken_to_know_the_spell_and_that_is_said(data, caster, faces, assumed):
    found = data(f"cast {caster} elemental-bolt thug")
    assert found["success"] == pytest.approx(faces / 20)
    assert any("taken to know" in note for note in found["notes"]) is assumed


@pytest.mark.parametrize(
    ("typed", "keywords"),
    [
        (
            "thug + Strength + Hand Weapon (+1 Fight) + health=6",
            {"effects": ["Strength"], "items": ["Hand Weapon (+1 Fight)"], "health": 6},
        ),
        ("THUG+hand weapon +1 fight", {"items": ["Hand Weapon (+1 Fight)"]}),
        (
            "thug+item=Shield+effect=Shield+trait=Poison",
            {"items": ["Shield"], "effects": ["Shield"], "traits": ["Poison"]},
        ),
        ("thug+Undead+Lost Toes+Lost Toes", {"traits": ["Undead"], "injuries": ["Lost Toes"] * 2}),
        ("thug+fight=+5+will=-2+armor=11", {"stats": {"fight": 5, "will": -2, "armour": 11}}),
        ("thug+starting health=20+health=15", {"stats": {"health": 20}, "health": 15}),
        ("thug+treasure+poisoned+permanent=no", {"treasure": True, "poisoned": True, "permanent": False}),
        ("thug+called=Old Bob+weapon=unarmed", {"called": "Old Bob", "weapon": "Unarmed"}),
        ("thug+Summoner+spell=Leap+spell=Wall:7", {"school": "Summoner", "spells": {"Leap": 8, "Wall": 7}}),
    ],
)
def test_a_figure_in_one_argument(typed, keywords):
    assert figures.figure(typed, RULES) == fg.figure("Thug", **keywords)


def test_set_reads_each_kind_of_value(data):
    settings = ["Critical-Hits=ON", "armor_cap=None", "critical_damage=7", "combat_die=2d10", "spell_failure=[[3,1]]"]
    found = data("duel thug thug " + " ".join(f"--set {each}" for each in settings))
    options = {"critical_hits": True, "armour_cap": None, "critical_damage": 7, "combat_die": "2d10"}
    assert found["rules"]["options"] == options | {"spell_failure": [[3, 1]]}
    assert found["attacker_wins"] == odds.duel("Thug", "Thug", rules=fg.ruleset(**options)).attacker_wins


def test_the_whole_matrix_as_csv(capsys):
    assert main(["matrix", "--csv"]) == 0
    rows = {row["attacker"]: row for row in csv.DictReader(io.StringIO(capsys.readouterr().out))}
    assert len(rows) == 42
    assert float(rows["Knight"]["Barbarian"]) == pytest.approx(0.469, abs=0.0005)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@sum"])
def test_a_name_in_csv_is_never_a_formula(text, name):
    head, row = csv.reader(io.StringIO(text(f"matrix thug+called={name} --csv")))
    assert head[1] == row[0] == f"'{name}"


def test_the_matrix_draws_itself(text, tmp_path):
    pytest.importorskip("matplotlib")
    assert "thug+Strength" in text(f"matrix thug thug+Strength --plot {shlex.quote(str(tmp_path / 'm.svg'))}")
    assert ElementTree.parse(tmp_path / "m.svg").getroot().tag.endswith("svg")


def test_coverage_holds_the_core_book(data):
    core = [each for each in data("coverage")["entries"] if each["book"] == "Core Rules"]
    counts = {"soldier": 15, "creature": 27, "spell": 80, "injury": 9}
    assert {kind: sum(each["kind"] == kind for each in core) for kind in counts} == counts
    assert {each["status"] for each in core} <= {"resolved", "partial", "manual"}


@pytest.mark.parametrize("kind", [*[kind for kind, shelf in shelves(RULES).items() if shelf], "effect", "option"])
def test_whatever_is_listed_can_be_shown(text, data, kind):
    names, listed = [each["name"] for each in data(f"list {kind}")["entries"]], text(f"list {kind}")
    assert names
    for name in names:
        assert name in listed
        assert name in text(f"show {shlex.quote(name)}")


def test_show_gives_everything_of_a_name(data):
    assert [each["kind"] for each in data("show SHIELD")["entries"]] == ["spell", "item"]


def test_show_splits_the_stats_that_differ(text):
    assert "M5 F+4/+6 S+0 A13 W+1 H12" in text("show knight + Strength")


def test_the_listed_value_of_every_option_can_be_set(text, data):
    settings = [line.split()[:2] for line in text("list options").splitlines()]
    assert len(settings) == len(OPTIONS)
    line = " ".join(f"--set {name}={value}" for name, value in settings)
    assert data(f"fight thug thug {line}")["rules"]["options"] == {}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "give a command"),
        ("dule a b", "'duel'"),
        ("duel knight", "DEFENDER"),
        ("duel knigt thug", "'Knight'"),
        ("duel knight thug --trails 5", "--trails"),
        ("duel knight+Shield thug", "item=Shield or effect=Shield"),
        ("duel knight+Poison thug", "item=Poison or effect=Poison or trait=Poison"),
        ("duel 'knight+Potion of Strength' thug", "effect=Potion of Strength"),
        ("duel knight+Strenght thug", "'Strength'"),
        ("duel wizard+Leap thug", "spell=Leap"),
        ("duel wizard+spell=Leap thug", "school="),
        ("duel knight+ thug", "missing"),
        ("duel knight+helth=3 thug", "'health'"),
        ("duel knight+health=lots thug", "whole number"),
        ("duel knight+health=3+health=4 thug", "twice"),
        ("duel archer thug --weapon bow", "melee"),
        *[(f"duel knight thug --trials {n}", "trials") for n in ("0", "-1", "1.5", "nan", "1e20", "1e999999999", "x")],
        ("duel knight thug --precision nan", "precision"),
        ("duel knight thug --support 1,2,3", "--support"),
        ("duel knight thug --edition 9e", "edition"),
        ("duel knight thug --book Nonesuch", "Nonesuch"),
        ("duel knight thug --set critical_hits", "needs a value"),
        ("duel knight thug --set critical_hits=maybe", "true or false"),
        ("duel knight thug --set books=1", "unknown option"),
        ("duel knight thug --set spell_failure=[[", "spell_failure"),
        ("duel knight thug --set bonus_cap=1 --set bonus-cap=2", "twice"),
        ("shoot thug knight", "rule"),
        ("shoot archer thug --turns 2 --weapon bow", "--weapon"),
        ("shoot archer+weapon=crossbow thug --turns 2", "volley"),
        ("cast wizard+spell=Leap:8 elemental-bolt thug", BOLT),
        ("cast wizard leap --empowerment --trials 9", "--trials"),
        ("cast wizard leap thug --empowerment", "no target"),
        ("brawl knight thug thief", "two sides"),
        ("brawl knight '0x thug'", "count"),
        ("brawl knight '999999999x thug'", "count"),
        ("matrix --csv --json", "not both"),
        ("matrix --plot picture.txt", "png"),
        ("matrix --plot no/such/folder.png", "folder"),
        ("list spels", "'spell'"),
        ("show barbarain", "'Barbarian'"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, line, cause):
    assert main(shlex.split(line)) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_version_and_help(text):
    assert text("--version") == f"frostgrave {fg.__version__}\n"
    for name in ("duel", "fight", "shoot", "cast", "brawl", "matrix", "list", "show", "coverage"):
        assert name in text("--help")
        assert "--json" in text(f"{name} --help")


@pytest.mark.parametrize("with_tqdm", [True, False])
def test_a_bar_is_drawn_only_at_a_terminal(monkeypatch, capsys, text, with_tqdm):
    if with_tqdm:
        pytest.importorskip("tqdm")
    else:
        monkeypatch.setitem(sys.modules, "tqdm", None)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    line = "duel knight thug --trials 2e5 --seed 1"
    plain = text(line)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(line.split()) == 0
    out, err = capsys.readouterr()
    assert out == plain
    assert "%" in err
    assert err.endswith("\r")


def test_ctrl_c_is_quiet(monkeypatch, capsys):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(odds, "duel", interrupt)
    assert main(["duel", "knight", "thug"]) == 130
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "frostgrave_rules", "list"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_looking_up_does_not_import_numpy():
    code = "import sys, frostgrave_rules.cli as c; sys.exit(c.main(['show', 'thug']) or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
