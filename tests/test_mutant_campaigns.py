"""What mutations do between games, beyond their cases."""

from fractions import Fraction

import frostgrave_rules as fg
from frostgrave_rules import campaign

RULES = fg.ruleset(books=["Grave Mutations"])


def mutant(*numbers):
    band = fg.warbands.builtin("Witch")
    for number in numbers:
        band = fg.warbands.mutate(band, "soldier-1", number, rules=RULES)
    return band


def test_the_lower_of_two_dice_is_a_death_unless_both_are_over_4():
    assert campaign.survival_odds(mutant(38), "soldier-1").fraction("Dead") == 1 - Fraction(16, 20) ** 2


def test_an_immortals_deaths_are_shared_out_as_a_re_roll_falls():
    found = campaign.survival_odds(mutant(990, 543), "soldier-1")  # the Jinx is on the first roll alone
    assert found.probability("Dead") == 0
    assert found.fraction("Badly Wounded") == Fraction(4, 20) + Fraction(5, 20) * Fraction(4, 16)


def test_lasting_marks_are_saved(tmp_path):
    band = mutant(698)
    for _ in range(2):
        band = campaign.survive(band, campaign.WarbandReport()).warband
    assert band.member("soldier-1").health == band.member("soldier-1").stats.health - 2
    for name in ("band.json", "band.toml"):
        fg.save(band, tmp_path / name)
        assert fg.load_warband(tmp_path / name) == band
