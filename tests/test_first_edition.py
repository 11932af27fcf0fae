"""First edition as an overlay."""

import re
from pathlib import Path

import pytest

import frostgrave_rules as fg
from frostgrave_rules import interpret, odds
from frostgrave_rules.interpret import outlooks

RULES = fg.ruleset("1e")


def test_no_resolver_asks_which_edition_it_is():
    package = Path(fg.__file__).parent
    for layer in ("model", "resolve", "odds", "table", "game", "campaign", "play"):
        for path in (package / layer).rglob("*.py"):
            assert not re.search(r"""["']([12]e|ghost)["']|\bGHOST\b""", path.read_text("utf-8")), path


def test_its_shelves():
    assert len(fg.entries("spell", rules=RULES)) == 80
    assert len(fg.entries("soldier", rules=RULES)) == 15
    assert sum(each.status is fg.Status.RESOLVED for each in fg.entries("creature", rules=RULES)) == 12
    assert sum(each.kind == "potion" for each in fg.entries("item", rules=RULES)) == 10
    with pytest.raises(fg.UnknownName):
        fg.figure("Wizard", school="Soothsayer", spells=["Suggestion"], rules=RULES)


def test_an_option_is_changed_only_if_the_edition_has_it_otherwise():
    assert RULES.changed == {}
    assert fg.ruleset("1e", bonus_cap=10, armour_cap="none").changed == {"bonus_cap": 10}
    assert fg.loads(fg.dumps(fg.ruleset("1e", bonus_cap=10))).options.bonus_cap == 10


def test_figures_of_two_editions_do_not_mix():
    with pytest.raises(fg.RulesError, match="1e figure"):
        odds.duel(fg.figure("Thug", rules=RULES), "Thug")


def test_a_figure_keeps_its_edition_in_a_file():
    hunter = fg.figure("Treasure Hunter", items=["Dagger (+1 Fight)"], injuries=["Lost Toes"], rules=RULES)
    assert fg.loads(fg.dumps(hunter)) == hunter


def test_a_win_that_does_no_damage_offers_no_push():
    pushes = fg.ScriptedChoices([("push_back", "push")])
    result = fg.fight("Thug", "Thief", dice=fg.ScriptedDice([8, 1]), choices=pushes, rules=RULES)
    assert (result.winner, result.consequences, pushes.remaining) == ("attacker", (), 1)


def test_doubled_criticals_in_the_odds():
    def damage(ours, theirs):
        wins = ours == 20 or (theirs != 20 and ours + 4 >= theirs + 2)
        return max(ours + 4 - 10, 0) * (2 if ours == 20 else 1) * wins

    mean = sum(damage(ours, theirs) for ours in range(1, 21) for theirs in range(1, 21)) / 400
    found = odds.fight("Knight", "Thug", rules=fg.ruleset("1e", critical_hits=True))
    assert found.damage_to_defender.mean == pytest.approx(mean)


def test_diff_compares_the_editions(monkeypatch):
    monkeypatch.setattr(outlooks, "RUNS", 1)
    monkeypatch.setattr(outlooks, "POOL", 1)
    found = interpret.diff(fg.ruleset(), RULES, figures=["Thug", "Archer"])
    causes = {cause for each in found.differences for cause in each.options}
    assert causes >= {"edition", "support_most", "casting_floor"}
    archer = next(each for each in found.figures if each.what.startswith("Archer"))
    assert archer.second > archer.first  # its Fight is +2 rather than +1
