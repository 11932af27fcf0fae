"""Differences between rulesets, and that every option makes one."""

import json
import tomllib

import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import interpret
from frostgrave_rules.cli import main
from frostgrave_rules.interpret.cases import shipped_cases
from frostgrave_rules.interpret.comparing import changes, run
from frostgrave_rules.model.options import OPTIONS, READING

SHOWN_WHEN_LESS = ("deployment_depth", "balancing_from")


def assert_examples_pin_the_second_reading(found, tmp_path):
    path = tmp_path / "found.cases.toml"
    path.write_text("\n".join(difference.case for difference in found.differences), "utf-8")
    report = interpret.check(path)
    assert report, report.explain()


def test_it_finds_four_supporters_against_one(tmp_path):
    found = interpret.diff(fg.ruleset(), fg.ruleset(support_cap="before_cancelling"))
    assert [tomllib.loads(each.case)["case"][0]["support"] for each in found.differences] == [[4, 1]] * 2
    assert "support [5, 2]" in found.matchups[0].what  # +6 against +2, the widest that the readings can part
    assert found.figures == ()
    assert_examples_pin_the_second_reading(found, tmp_path)


def test_other_dice_and_criticals_in_one_search(tmp_path):
    rules = fg.ruleset(combat_die="2d10", critical_hits=True)
    found = interpret.diff(fg.ruleset(), rules, figures=["Knight", "Thug"])
    assert {option for each in found.differences for option in each.options} == {"combat_die", "critical_hits"}
    thug, knight = found.figures
    assert (thug.what, knight.first) == ("Thug (0gc)", pytest.approx(0.8350866))
    moves = [abs(each.second - each.first) for each in found.matchups]
    assert moves == pytest.approx(sorted(moves, reverse=True))
    assert_examples_pin_the_second_reading(found, tmp_path)


def test_with_files_it_lists_the_cases_that_change(tmp_path, capsys):
    case = '[[case]]\nname = "{0}"\nresolve = "fight"\nattacker = "Thug"\ndefender = "Thug"\ndice = [{0}, 1]\n'
    path = tmp_path / "our.cases.toml"
    path.write_text("".join(case.format(die) + 'expect.winner = "attacker"\n' for die in (19, 20)))
    assert main(["diff", "--set", "critical_hits=true", str(path), "--json"]) == 0
    (difference,) = json.loads(capsys.readouterr().out)["differences"]
    assert difference["name"] == "20"
    assert difference["shifts"][0] == {"what": "damage_to_defender", "first": 12, "second": 17}
    assert main(["diff", "--set", "light_cover=3", str(path)]) == 0
    assert "No result changes.\n\nSearched: 2 cases." in capsys.readouterr().out


def test_a_sampled_case_without_a_seed_does_not_differ_from_itself(tmp_path):
    path = tmp_path / "our.cases.toml"
    case = "name = 'x'\nodds = 'duel'\nattacker = 'Thug'\ndefender = 'Thug'\ntrials = 1000\nexpect.stalemate = 0"
    path.write_text(f"[[case]]\n{case}")
    assert interpret.diff(fg.ruleset(), fg.ruleset(light_cover=3), path).differences == ()


def test_equal_rulesets_have_no_differences():
    assert interpret.diff(fg.ruleset(), fg.ruleset(wounded=False)).differences == ()


def other_values(option):
    if option.values:
        return option.values[1:]
    if option.example:
        return [option.example]
    if option.span is None:
        return [option.default[:-1]]
    if option.default is None:  # a limit that is lifted unless it is set
        return [option.span[0]]
    return [option.default + (-1 if option.name in SHOWN_WHEN_LESS else 1), *[None] * option.liftable]


@pytest.mark.parametrize(("name", "value"), [(each.name, it) for each in OPTIONS.values() for it in other_values(each)])
def test_every_value_of_every_option_changes_some_case(name, value):
    def differs(case):
        settings = [{"options": case.setting.get("options", {}) | {name: it}} for it in (OPTIONS[name].default, value)]
        return changes(*[run(evolve(case, setting=case.setting | each), fg.ruleset()) for each in settings])

    setting = [case for case in shipped_cases() if name in case.setting.get("options", {})]
    setting.sort(key=lambda case: case.setting["options"][name] != value)  # a value may need its own case's books
    others = (case for case in shipped_cases() if not ({"edition", "books"} & case.setting.keys() or case.on_table))
    assert any(map(differs, setting)) or any(map(differs, others))


def test_a_search_finds_what_only_shows_on_the_table(tmp_path):
    options = {"jump_limit": 4, "random_encounters": True, "turn_limit": 10}
    found = interpret.diff(fg.ruleset(), fg.ruleset(**options), figures=["Knight", "Thug"])
    assert sorted(each.options for each in found.differences) == [(name,) for name in options]
    assert_examples_pin_the_second_reading(found, tmp_path)


def test_no_reading_switches_a_book_on():
    readings = {each.name: other_values(each)[0] for each in OPTIONS.values() if each.group == READING}
    assert fg.ruleset(**readings).books == ()
