"""Supplies across files and campaigns. The rules themselves are in the shipped cases."""

import json
import random
from functools import partial

import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import campaign, play
from frostgrave_rules.chance.choices import Advised
from frostgrave_rules.interpret import table_cases
from frostgrave_rules.storage.keeper import import_keeper
from frostgrave_rules.storage.typed_warbands import typed_warband, warband_text

RULES = fg.ruleset(supplies=True, supplement_treasure="wildwoods")
WIZARD = {"school": "Witch", "spells": {"Curse": 8}}


def test_a_campaign_balances_and_the_policy_keeps_everyone_fed():
    draw, dice, band = random.Random(3), fg.SeededDice(3), fg.warbands.builtin("Witch", rules=RULES)
    given = {"dice": dice, "choices": Advised(), "rules": RULES}
    for _ in range(6):
        ledger = campaign.before_game(band, **given)
        fallen = tuple(each.id for each in ledger.warband.fielded[2:] if draw.random() < 0.3)
        report = campaign.WarbandReport(treasure=draw.randint(1, 3), fallen=fallen)
        ledger = ledger.then(campaign.after_game(ledger.warband, report, **given))
        ledger = ledger.then(campaign.manage(ledger.warband, rules=RULES))
        after = ledger.warband
        assert after.supplies == (band.supplies or 0) + ledger.supplies
        assert after.gold - after.debt == band.gold - band.debt + ledger.gold
        assert "Hungry" not in ledger.explain()
        assert not fg.warbands.check(after, rules=RULES)
        band = after
    assert [each.name for each in band.transport] == ["Cargo Transport", "Giant Cook Pot"]
    assert band.transport_fund == 200 - 100 - 40


def test_a_hungry_warband_with_a_transport_is_kept_whole_in_both_formats(tmp_path):
    band = campaign.buy_resource(fg.warbands.builtin("Witch", rules=RULES), "Cargo Transport", rules=RULES).warband
    band = campaign.after_game(evolve(band, supplies=7), campaign.WarbandReport(), dice=fg.SeededDice(1), rules=RULES)
    band = band.warband
    assert (band.supplies, band.transport_fund) == (0, 100)
    assert {it.name for each in band.members for it in each.effects} == {"Hungry", "Very Hungry"}
    for name, text in (("band.toml", warband_text(band, RULES)), ("band.json", fg.dumps(band))):
        (tmp_path / name).write_text(text, encoding="utf-8")
        assert fg.load_warband(tmp_path / name, rules=RULES) == band


def test_hunger_never_starts_a_figure_dead():
    assert fg.figure("Skeleton", effects=["Very Hungry"], rules=RULES).health == 1


@pytest.mark.parametrize(
    ("given", "kind"),
    [
        ({"supplies": 51}, "overloaded"),
        ({"supplies": 0, "transport": ["Giant Cook Pot"]}, "no_transport"),
        ({"supplies": 0, "transport": ["Cargo Transport", "Kennel"]}, "misplaced_resource"),
        ({"base": "Inn", "resources": ["Cargo Transport"]}, "misplaced_resource"),
    ],
)
def test_check_finds_what_is_wrong_with_a_load(given, kind):
    band = typed_warband({"wizard": dict(WIZARD), "games": 1} | given, "typed", RULES)
    assert [each.kind for each in fg.warbands.check(band, rules=RULES) if each.rule.startswith("Supplies")] == [kind]


def test_keeper_files_bring_their_supplies_and_transport():
    cart = {"owned": True, "upgrades": ["giant_cook_pot", "silver_mirror"]}
    data = {"schema_version": 3, "wizard": {"school": "Witch"}, "supply_points": 70, "cargo_transport": cart}
    band = import_keeper(data, "keeper")
    assert (band.supplies, band.books) == (70, ("The Wildwoods",))
    assert [each.name for each in band.transport] == ["Cargo Transport", "Giant Cook Pot"]
    assert [json.loads(each.raw) for each in band.unknown if "cargo" in each.where] == ["silver_mirror"]
    assert "supplies_off" in [each.kind for each in fg.warbands.check(band)]
    assert import_keeper(data | {"supply_points": 0, "cargo_transport": {"owned": False}}, "keeper").supplies is None


@pytest.mark.parametrize("upgrades", [(), ("Self-propelled",)])
def test_the_greedy_bot_takes_its_transport_off_the_table(upgrades):
    rules = fg.ruleset(supplies=True, transports_on_table=True, turn_limit=3)
    pieces = [
        {"id": "red-soldier-1", "figure": "Thug", "at": [17, 0.5], "player": 0},
        {"id": "red-soldier-2", "figure": "Thief", "at": [30, 30], "player": 0},
        {"id": "far", "figure": "Thief", "at": [2, 34], "player": 1},
    ]
    given = {"pieces": pieces, "transports": [["Cargo Transport", *upgrades]], "tokens": [{"at": [30, 12]}]}
    state = play.finish(table_cases.opening(given, partial(fg.figure, rules=rules), rules), seed=1, bots="greedy")
    assert not state.markers and not any(feat.award for feat in state.feats)
