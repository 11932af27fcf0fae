"""Reading, running and recording cases."""

import copy
import datetime
import json
import math
import subprocess
import sys
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import frostgrave_rules as fg
from frostgrave_rules import interpret, odds
from frostgrave_rules.cli import main
from frostgrave_rules.interpret import strategies
from frostgrave_rules.interpret.cases import SHIPPED, case_files, parse_cases
from frostgrave_rules.interpret.checking import judge
from frostgrave_rules.interpret.writing import written
from frostgrave_rules.model.options import OPTIONS

EXAMPLE = """\
[[case]]
name = "Knight and thug"
resolve = "fight"
attacker = "Knight"
defender = "Thug"
dice = [13, 7]
expect = { damage_to_defender = 7 }
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="our.cases.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def test_a_failure_shows_expected_got_and_the_explanation(saved):
    report = interpret.check(saved(EXAMPLE.replace("= 7 }", "= 8 }")))
    assert (report.passed, report.failed, bool(report)) == (0, 1, False)
    assert "damage_to_defender: expected 8, got 7" in report.explain()
    assert "13 on the die, +4 Fight = 17" in report.explain()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("[13, 7]", "[13, 7, 4]", "dice: 1 unused"),
        ("[13, 7]", "[13]", "got DiceError"),
        ("[13, 7]\nexpect = { damage_to_defender = 7", "[]\nexpect = { error = 'RulesError'", "got DiceError"),
        pytest.param("= 7 }", "= 0x" + "f" * 5000 + " }", "expected a huge int", id="huge"),
        ("dice =", "choices = [{ reroll = true }]\ndice =", "choices: 1 unused"),
        ("damage_to_defender = 7", 'error = "RuleViolation"', "expected RuleViolation, got none"),
        ("damage_to_defender = 7", "damage_to_attacker = false", "expected false, got 0"),
        ("damage_to_defender = 7", "consequences.0.kind = 'move'", "nothing there"),
        ("damage_to_defender = 7", "consequences.knid = []", "nothing there"),
    ],
)
def test_what_fails_a_case(saved, old, new, problem):
    assert problem in interpret.check(saved(EXAMPLE.replace(old, new))).verdicts[0].problems[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("attacker =", "atacker =", "Knight and thug.*'atacker'; did you mean 'attacker'"),
        ("expect =", "expects =", "'expects'; did you mean 'expect'"),
        ("resolve =", "reslove =", "'reslove'; did you mean 'resolve'"),
        ('"fight"', '"figth"', "did you mean 'fight'"),
        ("damage_to_defender", "damage_to_defendor", "expect.damage_to_defendor.*did you mean 'damage_to_defender'"),
        ("damage_to_defender = 7", "defender.helth = 3", "did you mean 'health'"),
        ("damage_to_defender = 7", "defender.__class__.__name__ = 'Figure'", "unknown attribute"),
        ("damage_to_defender = 7", "explain = 1", "unknown attribute"),
        ("{ damage_to_defender = 7 }", "{}", "expect is empty"),
        ("expect = { damage_to_defender = 7 }", "", "needs an expect"),
        ('"Thug"', '"Thugg"', "defender: unknown figure 'Thugg'; did you mean 'Thug'"),
        ('"Thug"', '{ name = "Thug", itmes = [] }', "did you mean 'items'"),
        ('defender = "Thug"\n', "", "needs the key defender"),
        ("dice =", "options = { critcal_hits = true }\ndice =", "did you mean 'critical_hits'"),
        ("[13, 7]", '"13, 7"', "dice.*must be a list"),
        ('name = "Knight and thug"\n', "", "case 1: it needs a name"),
        ("damage_to_defender = 7", "'defender.health' = 9, defender.health = 3", "defender.health is given twice"),
        ("dice =", "roster.unused = { nme = 'Thug' }\ndice =", "roster.unused.*did you mean 'name'"),
        ("dice =", "roster = { bob = 'Thug', Bob = 'Thief' }\ndice =", "roster.Bob.*already"),
        ('resolve = "fight"', '[[case.steps]]\nresolve = "fight"', "did you mean 'step'"),
        ('= "Knight"', '=\u00a0"Knight"', "line 4.*non-breaking"),
        ('"Knight"', "Knight", "line 4.*in quotes"),
        ("dice =", "charging = True\ndice =", "lower case"),
        ("[[case]]", "```toml\n[[case]]", "backticks"),
        ("[[case]]", "[case]", r"\[\[case\]\]"),
        ("[[case]]", "[[cases]]", "did you mean 'case'"),
        ('"Knight"', "\u201cKnight\u201d", "line 4.*straight quotes"),
        (EXAMPLE, "", "no .*case"),
        (EXAMPLE, EXAMPLE * 2, "same name"),
    ],
)
def test_a_mistake_names_the_file_and_the_place(saved, old, new, message):
    with pytest.raises(fg.FormatError, match=f"our.cases.toml.*{message}"):
        interpret.check(saved(EXAMPLE.replace(old, new)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_people_save_them(saved, encoding):
    text = EXAMPLE.replace("\n", "\r\n").replace("and thug", "und Schläger").replace('"Knight"', '"KNIGHT"')
    text = text.replace("attacker =", "Attacker =").replace("damage_to_defender", "Damage-To-Defender")
    (verdict,) = interpret.check(saved(text, encoding=encoding)).verdicts
    assert (verdict.name, verdict.passed) == ("Knight und Schläger", True)


@pytest.mark.parametrize(
    "text",
    ["#" * 3_000_000, "a = " + "[" * 200_000, "a" + ".a" * 200_000 + " = 1", "a = " + "[" * 50 + "]" * 50],
    ids=["large", "deep lists", "deep keys", "just too deep"],
)
def test_limits(saved, text):
    with pytest.raises(fg.LimitExceeded, match=r"our\.cases\.toml"):
        interpret.check(saved(text))


def test_a_folder_gives_its_case_files_and_no_other_toml(saved, tmp_path):
    saved("[options]\nwounded = true", "club.toml")
    with pytest.raises(fg.FormatError, match="no case files"):
        interpret.check(tmp_path)
    saved(EXAMPLE)
    saved(EXAMPLE, "plain.toml")
    assert interpret.check(tmp_path).passed == 2


def test_a_case_overrides_its_file_which_overrides_the_callers_rules(saved):
    case = EXAMPLE.replace("[13, 7]", "[20, 7]").replace("= 7 }", "= 17 }")
    text = "options = { critical_hits = true, critical_damage = 9 }\n" + case + "options = { critical_damage = 3 }"
    assert interpret.check(saved(text), rules=fg.ruleset(critical_damage=1))
    assert not interpret.check(saved(text), rules=fg.ruleset(bonus_cap=2))


def test_two_figures_of_one_name_cannot_be_carried_on(saved):
    step = '[[case.step]]\nresolve = "fight"\nattacker = "Thug"\ndefender = "Thug"\ndice = [12, 2]\n'
    with pytest.raises(fg.FormatError, match=r"step 2.*roster"):
        interpret.check(saved(f'[[case]]\nname = "x"\n{step}{step}expect.winner = "attacker"'))


def test_the_command(saved, capsys):
    assert main(["check", str(saved(EXAMPLE)), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"passed": 1, "failed": 0, "failures": []}
    club = saved("Edition = '2E'\n[options]\nbonus-cap = 2", "club.toml")
    assert main(["check", str(saved(EXAMPLE)), "--rules", str(club)]) == 1
    assert main(["check", str(saved(EXAMPLE)), "--rules", str(club), "--set", "bonus_cap=none"]) == 0
    assert main(["check", str(saved("[[case]]"))]) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "empty"), ("[options]\nwonded = true", "did you mean 'wounded'"), ("wounded = 1", "true or false")],
)
def test_a_bad_ruleset_file(saved, text, message):
    with pytest.raises(fg.FormatError, match=f"club.toml.*{message}"):
        fg.load_rules(saved(text, "club.toml"))


@pytest.mark.parametrize(
    ("figure", "error"), [("'Thugg'", "RulesError"), ("{ name = 'Thug', itmes = [] }", "UnknownName")]
)
def test_a_typo_does_not_pass_for_the_expected_error(saved, figure, error):
    with pytest.raises(fg.FormatError, match="did you mean"):
        interpret.check(saved(f"[[case]]\nname = 'x'\nresolve = 'figure'\nfigure = {figure}\nexpect.error = '{error}'"))


def test_a_limit_names_the_file_and_the_case(saved):
    with pytest.raises(fg.LimitExceeded, match=r"our\.cases\.toml.*Knight and thug.*books"):
        interpret.check(saved(EXAMPLE + f"books = {['a'] * 500}"))


def test_a_path_that_the_system_refuses():
    with pytest.raises(fg.FormatError, match="cannot be read"):
        interpret.check("x" * 5000)


ODD_VALUES = [
    *(True, 0, -1, 21, 10**30, 0.5, math.inf, math.nan, datetime.date(2020, 7, 1), datetime.time(7, 32)),
    *("", "Thug", "none", "\0", [], [[]], [1], [0.5, True], ["Thug"], [{}], [{"reroll": [1]}], {}, {"name": 1}),
]
CLUB = {"edition": "2e", "books": [], "options": {name: each.default for name, each in OPTIONS.items()}}


def places(value):
    """Every container in a file, with each of its keys or indices."""
    if isinstance(value, dict | list):
        for name in value if isinstance(value, dict) else range(len(value)):
            yield value, name
            yield from places(value[name])


@st.composite
def mutated(draw, originals):
    data = copy.deepcopy(draw(st.sampled_from(originals)))
    container, name = draw(st.sampled_from(list(places(data))))
    if draw(st.integers(0, 9)) == 9:
        del container[name]
    else:
        container[name] = draw(st.sampled_from(ODD_VALUES))
    return "".join(f"{name} = {written(value)}\n" for name, value in data.items())


def shipped_cases():
    files = [tomllib.loads(path.read_text("utf-8")) for path in case_files(SHIPPED)]
    return [data | {"case": [case]} for data in files for case in data["case"]]


@pytest.mark.parametrize(
    ("read", "originals"), [(interpret.check, shipped_cases), (fg.load_rules, lambda: [json.loads(json.dumps(CLUB))])]
)
def test_a_mutated_file_gives_only_our_errors(saved, read, originals):
    @settings(max_examples=4 * settings.default.max_examples)
    @given(mutated(originals()))
    def attempt(text):
        try:
            read(saved(text))
        except (fg.FormatError, fg.LimitExceeded) as error:
            assert "our.cases.toml" in str(error)

    attempt()


def holds(text):
    (case,) = parse_cases(tomllib.loads(text), "recorded")
    return judge(case, fg.ruleset()).passed


def test_a_recorded_case_holds_the_dice_choices_and_options():
    lucky = fg.figure("Thief", items=["Fate Stone"], health=4)
    dice, rules = fg.ScriptedDice([3, 10, 18]), fg.ruleset(wounded=True)
    text = interpret.record('A "lucky" thief', fg.fight, lucky, "Thug", dice=dice, choices=fg.Advised(), rules=rules)
    (case,) = tomllib.loads(text)["case"]
    assert (case["dice"], case["choices"][0], case["options"]) == ([3, 10, 18], {"reroll": True}, {"wounded": True})
    assert case["expect"]["damage_to_defender"] == 18 + 1 - 2 - 1 - 10
    assert holds(text)


def test_a_figure_that_arguments_cannot_describe_is_recorded_saved():
    unloaded = fg.shoot("Marksman", "Thug", dice=fg.SeededDice(1)).shooter
    text = interpret.record("Unloaded", fg.shoot, unloaded, "Thug", dice=fg.SeededDice(1))
    assert fg.loads(tomllib.loads(text)["case"][0]["shooter"]["saved"]) == unloaded
    assert "RuleViolation" in text
    assert holds(text)


def test_recording_odds_and_refusals():
    assert holds(interpret.record("Sampled", odds.brawl, ["Thug", "Thug"], ["Knight"], trials=100))
    assert holds(interpret.record("Unarmed", fg.shoot, "Thug", "Thug", dice=fg.SeededDice(1)))


@settings(max_examples=40)
@given(strategies.figures(), strategies.figures(), strategies.dice())
def test_any_recorded_fight_holds(attacker, defender, dice):
    assert holds(interpret.record("Any", fg.fight, attacker, defender, dice=dice, choices=fg.Advised()))


def pytest_in(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


def test_plain_pytest_runs_a_test_for_each_case(saved, tmp_path):
    saved(EXAMPLE + EXAMPLE.replace("and thug", "again").replace("= 7 }", "= 5 }"))
    printed = pytest_in(tmp_path)
    assert "1 failed, 1 passed" in printed
    assert "our.cases.toml::Knight again" in printed
    assert "expected 5, got 7" in printed
    saved("bonus_cap = 2", "club.toml")
    assert "our.cases.toml::Knight and thug" in pytest_in(tmp_path, "--frostgrave-rules=club.toml")


def test_the_plugin_costs_nothing_without_case_files(saved, tmp_path):
    loaded = "sorted(name for name in sys.modules if name.startswith(('frostgrave', 'numpy', 'cattrs')))"
    wanted = "['frostgrave_rules', 'frostgrave_rules._pytest_plugin']"
    saved(f"import sys\ndef test_it(): assert {loaded} == {wanted}", "test_other.py")
    assert "1 passed" in pytest_in(tmp_path)


def test_a_misspelt_key_of_a_figure_on_the_table_is_named(tmp_path):
    piece = '{ id = "t", figure = { name = "Thug", helth = 3 }, at = [5, 5], player = 0 }'
    (tmp_path / "our.cases.toml").write_text(
        f'[[case]]\nname = "x"\ngame.pieces = [{piece}]\nact = "wait"\nexpect.turn = 1'
    )
    with pytest.raises(fg.FormatError, match=r"piece 1.*helth"):
        interpret.check(tmp_path / "our.cases.toml")
