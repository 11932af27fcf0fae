"""`frostgrave warhammer`, and Warhammer's ruleset and case files."""

import json
from pathlib import Path

import pytest

import frostgrave_rules as fg
from frostgrave_rules.cli import main
from frostgrave_rules.warhammer import data

ALWAYS = "attack_chart = [\n" + "  [1, 1, 1, 1, 1, 1, 1, 1, 1, 1],\n" * 10 + "]\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        assert main(arguments) == status
        printed = "".join(capsys.readouterr())
        return json.loads(printed) if "--json" in arguments else printed

    return run


def test_ten_elves_average_four_and_four_ninths(run):
    asked = "warhammer", "shoot", "Wood Elf", "Orc", "--models", "10", "--weapon", "Elf bow", "--range", "20", "--json"
    assert run(*asked)["mean_wounds"] == pytest.approx(10 * 4 / 6 * 4 / 6)
    assert run(*asked, "--trials", "5000", "--seed", "1")["mean_wounds"] == pytest.approx(40 / 9, abs=0.1)


def test_extras_and_settings_reach_the_volley(run):
    sides = "12 men + sling + frontage=6", "orc + plate + shield + toughness=a"
    found = run("warhammer", "shoot", *sides, "--range", "15", "--set", "sling long range=18", "--json")
    assert found["mean_wounds"] == pytest.approx(6 * 2 / 6 * 3 / 6 * 3 / 6)


@pytest.mark.parametrize("command", ["round", "fight"])
def test_combat_says_when_it_rests_on_the_stand_in(run, command):
    assert "stand-in" in run("warhammer", command, "man", "goblin")
    Path("ours.toml").write_text(ALWAYS)
    assert "stand-in" not in run("warhammer", command, "man", "goblin", "--rules", "ours.toml")


def test_a_supplied_chart_is_used(run):
    Path("ours.toml").write_text(ALWAYS)
    found = run("warhammer", "round", "man", "man", "--charging", "--rules", "ours.toml", "--json")
    assert (found["attacker_wins"], found["defender_wins"]) == pytest.approx((1 / 2, 1 / 4))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((), "give a command"),
        (("shot",), "did you mean 'shoot'"),
        (("shoot", "man", "orc", "--range", "5"), "no missile weapon"),
        (("round", "5 men", "orc", "--models", "6"), "two values for models"),
        (("round", "man + sheild", "orc"), "did you mean 'shield'"),
        (("round", "man", "orc", "--models", "0"), "models"),
        (("round", "man", "orc", "--flanked", "attacker"), "flank_penalty"),
        (("show", "ork"), "did you mean 'Orc'"),
    ],
)
def test_bad_input_names_its_cause(run, arguments, said):
    assert said in run("warhammer", *arguments, status=2)


def test_looking_up_follows_the_options(run):
    assert "M6 WS3 BS0 S4 T:D W3 I1 A3" in run("warhammer", "show", "trolls", "--set", "troll_toughness=grade table")
    assert "flank_penalty" in run("warhammer", "list", "options")


def test_a_wizard_is_rolled_as_the_library_rolls_it(run):
    rolled = fg.warhammer.magic.random_wizard(dice=fg.SeededDice(3), figure="Dwarf", mastery=2).wizard
    asked = "warhammer", "wizard", "--figure", "dwarf", "--mastery", "2", "--seed", "3"
    found = run(*asked, "--json")["wizard"]
    assert (found["constitution"], found["spells"]) == (rolled.constitution, list(rolled.spells))
    assert ", ".join(rolled.spells) in run(*asked)


def test_other_odds_take_their_calls_arguments(run):
    fumble = fg.warhammer.odds.fumble(wounds=1, first_time=True)
    found = run("warhammer", "fumble", "--wounds", "1", "--first-time", "--json")
    assert found["outcomes"]["probabilities"] == list(fumble.outcomes.chances)
    found = run("warhammer", "cast", "mastery=2 + constitution=9", "lightning bolt", "3 orcs", "--json")
    assert found["mean_wounds"] == pytest.approx(4 / 6)  # Strength 4 kills Toughness C on 3+


def test_coverage_has_warhammer(run):
    listed = [each for each in run("coverage", "--json")["entries"] if each["book"] == "Warhammer"]
    status = {(each["kind"], each["name"]): each["status"] for each in listed}
    assert len(status) == len(listed)
    assert {("creature", each["name"]) for each in data.read("creatures")["creature"]} <= status.keys()
    assert (status["creature", "Man"], status["creature", "Spectre"]) == ("resolved", "partial")
    assert (status["spell", "Lightning Bolt"], status["spell", "Alarm"]) == ("resolved", "manual")
    assert all(bool(each["left"]) == (each["status"] != "resolved") for each in listed)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "it sets nothing"),
        ('edition = "2e"', "unknown key 'edition'"),
        ("[options]\nharpy = 3", "options: value for harpy"),
        ('harpy = "example"\n[options]\nHarpy = "example"', "options: the option harpy is given twice"),
        ('[values]\n"Sling long range" = 3', "values: Sling long range"),
        (ALWAYS.replace("1, 1]", "1]", 1), "row 1 of attack_chart"),
        (f"[options]\n{ALWAYS}", "options: attack_chart must come above"),
    ],
)
def test_a_bad_ruleset_file_is_named_with_the_place(tmp_path, text, said):
    (path := tmp_path / "ours.toml").write_text(text)
    with pytest.raises(fg.FormatError, match=f"ours.toml: {said}"):
        fg.warhammer.load_rules(path)


SHOT = '[[case]]\nname = "Shot"\ngame = "warhammer"\nodds = "shoot"\nshooter = "Man"\nweapon = "Sling"\ndistance = 15\n'


def test_a_case_takes_a_ruleset_file_and_can_fail(run):
    Path("ours.toml").write_text('[values]\n"Sling long range" = 18')
    Path("a.cases.toml").write_text(SHOT + 'rules = "ours.toml"\ntarget = "Man"\nexpect.mean_wounds = 0.25')
    assert "mean_wounds: expected 0.25, got 0.16666" in run("check", "a.cases.toml", status=1)


def test_a_misspelt_key_cannot_pass_for_an_error(run):
    Path("a.cases.toml").write_text(SHOT + 'target = { creature = "Man", modles = 2 }\nexpect.error = "RulesError"')
    assert "case \"Shot\": target: unknown key 'modles'" in run("check", "a.cases.toml", status=2)


STEPS = """
game = "warhammer"
[[case]]
name = "A forged weapon is wielded"
[[case.step]]
resolve = "magic.enchanted_weapon"
forge = "Borunna"
dice = [100, 1, 1]
[[case.step]]
resolve = "magic.wizard"
mastery = 1
constitution = 5
figure = { make = "regiment", creature = "Man", weapon = { from = "weapon" } }
expect.figure.weapon.initiative = 4
"""


def test_a_step_can_use_a_subpackage_and_the_last_result(run):
    Path("a.cases.toml").write_text(STEPS)
    assert run("check", "a.cases.toml", "--json")["passed"] == 1
    assert run("diff", "a.cases.toml", "--set", "critical_hits=true", "--json")["differences"] == []


def test_a_spell_that_wounds_nobody_can_be_cast(run):
    asked = "mastery=3 + constitution=12", "shrink", "hill giant"
    assert "roll-cast" in run("warhammer", "cast", *asked, status=2)
    assert run("warhammer", "roll-cast", *asked, "--json")["target"]["creature"]["stats"]["strength"] == 2


def test_an_individual_near_a_unit_is_safe_at_long_range(run):
    asked = "warhammer", "shoot", "5 men + bow", "orc", "--range", "20", "--near-unit", "within_5"
    assert "only at short range" in run(*asked, status=2)
