"""Ragged Warbands and Underworld Favours over whole campaigns, and in files."""

import random
from contextlib import suppress

import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules import campaign, play
from frostgrave_rules.chance.choices import Advised
from frostgrave_rules.storage.keeper import import_keeper

RAGGED = fg.ruleset(books=["all"], ragged_warbands=True)
INDEBTED = fg.ruleset(underworld_favours=True)


class RollsForStatus:
    def choose(self, decision):
        return decision.kind == "recruit_status" or decision.default


def played(band, draw, **given):
    fallen = tuple(each.id for each in band.fielded[2:] if draw.random() < 0.4)
    return campaign.after_game(band, campaign.WarbandReport(treasure=draw.randint(0, 2), fallen=fallen), **given)


def is_kept_whole(band, folder):
    for name in ("band.json", "band.toml"):
        fg.save(band, folder / name)
    return fg.load_warband(folder / "band.json") == band == fg.load_warband(folder / "band.toml")


@pytest.mark.parametrize("seed", range(2))
def test_a_ragged_warband_is_always_ten_and_legal_and_ends_within_the_limits(seed, tmp_path):
    draw, band = random.Random(seed), fg.warbands.builtin("Witch", rules=RAGGED)
    given = {"dice": fg.SeededDice(seed), "choices": RollsForStatus(), "rules": RAGGED}
    for _ in range(4):
        band = campaign.before_game(band, **given).warband
        assert (len(band.members), fg.warbands.check(band, rules=RAGGED)) == (10, ())
        band = campaign.manage(played(band, draw, **given).warband, rules=RAGGED).warband
    assert band.ragged.sidelined
    assert is_kept_whole(band, tmp_path)
    band = campaign.end_ragged(band).warband
    assert (len(band.soldiers), fg.warbands.check(band)) == (8, ())


def test_a_phase_with_nothing_to_keep_track_of_is_saved(tmp_path):
    band = campaign.before_game(fg.warbands.builtin("Witch", rules=RAGGED), rules=RAGGED).warband
    assert band.ragged is not None
    assert is_kept_whole(band, tmp_path)


def test_a_ragged_soldier_is_out_on_eight_faces():
    odds = campaign.survival_odds(fg.warbands.builtin("Witch"), "soldier-1", rules=RAGGED)
    assert (odds.probability("Out for the Phase"), odds.probability("Full Recovery")) == pytest.approx((0.4, 0.6))


def test_bots_play_with_recruits():
    rules = fg.ruleset(ragged_warbands=True, turn_limit=1)
    alone = evolve(fg.warbands.builtin("Witch"), soldiers=(), games=1)
    after = play.campaign([alone, evolve(alone, name="Rivals")], games=1, seed=1, scenario="Standard", rules=rules)
    assert [len(each.soldiers) + len(each.ragged.sidelined) for each in after.warbands] == [8, 8]


def test_a_debtors_ledgers_balance(tmp_path):
    draw, band = random.Random(5), evolve(fg.warbands.builtin("Witch", rules=INDEBTED), level=18, games=1)
    given, told = {"dice": fg.SeededDice(5), "choices": Advised(), "rules": INDEBTED}, ""
    for _ in range(8):
        ledger = campaign.Ledger(warband=band, lines=())
        with suppress(fg.RuleViolation):
            ledger = campaign.take_loan(band, 900, rules=INDEBTED)
        ledger = ledger.then(played(ledger.warband, draw, **given))
        ledger = ledger.then(campaign.manage(ledger.warband, rules=INDEBTED))
        assert ledger.warband.gold - ledger.warband.debt == band.gold - band.debt + ledger.gold
        band, told = ledger.warband, told + ledger.explain()
        assert not fg.warbands.check(band, rules=INDEBTED)
    assert "is called in" in told
    assert is_kept_whole(band, tmp_path)


def test_keepers_markers_are_read_and_need_the_option():
    wizard = {"school": "Witch", "level": 3, "underworld_favors": {"markers": 2}}
    band = import_keeper({"schema_version": 3, "wizard": wizard}, "band")
    assert (band.underworld_markers, band.unknown) == (2, ())
    assert "markers_off" in [each.kind for each in fg.warbands.check(band)]
    assert "markers_off" not in [each.kind for each in fg.warbands.check(band, rules=INDEBTED)]
