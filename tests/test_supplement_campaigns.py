"""Warbands and campaigns with the supplements on. Single rules are in the shipped cases."""

from fractions import Fraction

import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import campaign, game, warbands
from frostgrave_rules.model.prizes import SUPPLEMENT_TABLES
from frostgrave_rules.storage.typed_warbands import typed_warband, warband_text

RULES = fg.ruleset(books=["all"])


def typed(**keys):
    wizard = {"school": "Necromancer", "spells": ["Bone Dart"]} | keys.pop("wizard", {})
    return typed_warband({"games": 1, "gold": 500, "wizard": wizard} | keys, "a test", RULES)


@pytest.mark.parametrize("school", [None, "Vampire", "Fire Giant", "Rangifer", "Fatecaster"])
def test_a_random_warband_stays_legal_and_can_be_saved(school):
    dice = fg.SeededDice(3)
    band = warbands.random(dice=dice, school=school, rules=RULES)
    assert band.soldiers
    for _ in range(3):
        assert warbands.check(band) == ()
        band = campaign.before_game(band, dice=dice, choices=fg.Advised()).warband
        assert fg.loads(fg.dumps(band)) == band
        assert warband_text(band)
        report = campaign.WarbandReport(wizard_damage=3, treasure=3, fallen=(band.fielded[-1].id,))
        band = campaign.manage(campaign.after_game(band, report, dice=dice, choices=fg.Advised()).warband).warband


@pytest.mark.parametrize("table", SUPPLEMENT_TABLES)
def test_every_row_of_a_treasure_table_gives_something(table):
    rules, band = fg.ruleset(books=["all"], supplement_treasure=table), typed()
    for seed in range(60):
        ledger = campaign.count_treasure(
            band, campaign.WarbandReport(treasure=2), dice=fg.SeededDice(seed), rules=rules
        )
        assert ledger.gold or ledger.warband.vault or "Left to the players" in ledger.explain()
    assert campaign.treasure_odds(rules=rules).worth.mean > 0


def test_a_treasure_table_needs_its_book():
    with pytest.raises(fg.RulesError, match="its book is not in use"):
        campaign.treasure_odds(rules=fg.ruleset(supplement_treasure="wildwoods"))


def test_a_re_roll_counts_in_the_odds_of_survival():
    band = typed(vault=["Crystal Rose"], soldiers=["Thug"])
    assert campaign.survival_odds(band, "Thug", choices=fg.Advised()).fraction("Dead") == Fraction(1, 25)


def test_members_can_start_a_game_hurt():
    band = typed(wizard={"traits": ["Blood"]}, soldiers=["Thug"])
    band = evolve(band, interval=evolve(band.interval, hurts=(("soldier-1", 3),)))
    state = game.start([band, typed()], game.ruins(1))
    assert [piece.figure.health for piece in state.pieces] == [10, 7, 14]


def test_a_captain_and_its_levels_are_written_out():
    band = warbands.hire(typed(), "Captain", extras=["Move", "Riposte", "Dodge"])
    band = campaign.learn_trick(evolve(band, captaincy=evolve(band.captaincy, experience=120)), "Brace").warband
    assert fg.loads(fg.dumps(band)) == band
    assert 'captaincy = { experience = 20, levels = ["trick"] }' in warband_text(band)
    with pytest.raises(fg.RuleViolation, match="cannot be parted"):
        warbands.take(band, "Captain", "Brace")


@pytest.mark.parametrize(("vault", "order"), [([], (1, 0)), (["Book of Charts"], (0, 1))])
def test_charts_add_to_the_roll_for_edges(vault, order):
    state = game.start([typed(vault=vault), typed()], game.ruins(1))
    while state.phase != "edges":
        state = game.apply(state, game.legal_actions(state)[0], dice=fg.ScriptedDice([10, 13]))
    assert state.order == order


def test_seals_and_spent_experience_are_written_out():
    rules = fg.ruleset(books=["blood_legacy"], high_level_spending=True)
    band = evolve(fg.warbands.builtin("Witch"), experience=40, sealed=("Potion of Healing",))
    band = campaign.spend_experience(band, 40, "casting", rules=rules).warband
    assert fg.loads(fg.dumps(band)) == band
    assert 'credits = [["casting", 2]]' in warband_text(band)
    assert 'sealed = ["Potion of Healing"]' in warband_text(band)


def test_a_wizard_turned_vampire_is_legal_and_is_saved():
    band = evolve(fg.warbands.builtin("Thaumaturge"), books=("blood_legacy",), games=1)
    band = campaign.become(band, "Vampire", levels_lost=0).warband
    assert warbands.check(band) == ()
    assert fg.loads(fg.dumps(band)) == band
