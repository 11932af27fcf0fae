"""The odds of the mutations that gamble with a figure's life."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import perm

import pytest

import frostgrave_rules as fg
from frostgrave_rules import odds
from frostgrave_rules.chance.dice import Die, Who
from frostgrave_rules.chance.enumeration import Enumerator

RULES = fg.ruleset(books=["Grave Mutations"])


class Dealing:
    def choose(self, decision):
        return decision.kind == "many_dice" or decision.default


@pytest.mark.parametrize(("die", "times"), [(Die(1, 6), 5), (Die(2, 3), 3)])
def test_the_best_of_several_throws_is_weighted_as_if_each_were_made(die, times):
    def best(branch):
        thrown, matched = branch.throw_many(die, times, Who(), "")
        return sum(thrown[0]), matched

    sums = [sum(faces) for faces in product(range(1, die.sides + 1), repeat=die.number)]
    counted = Counter((max(each), len(set(each)) < times) for each in product(sums, repeat=times))
    found = Enumerator().outcomes(best)
    shares = {each: Fraction(ways, found.total) for each, ways in zip(found.outcomes, found.ways, strict=True)}
    assert shares == {each: Fraction(ways, counted.total()) for each, ways in counted.items()}


def test_a_deal_with_the_devil_wins_as_the_best_of_five_and_kills_on_a_double():
    dealer = fg.figure("Thug", mutations=[960], rules=RULES)
    wins = sum(1 - Fraction(theirs, 20) ** 5 for theirs in range(1, 21)) / 20
    found = odds.fight(dealer, "Thug", rules=RULES, choices=Dealing())
    assert found.attacker_wins == pytest.approx(float(wins))
    knight = fg.figure("Knight", mutations=[960], rules=RULES)  # whom no one blow of a thug's can fell
    assert odds.fight("Thug", knight, rules=RULES, choices=Dealing()).kill == pytest.approx(1 - perm(20, 5) / 20**5)


def test_a_figure_that_continues_after_death_outlasts_half_of_the_blows_that_follow():
    """Each does damage as often. The mutant must be damaged once, and then again and fail its roll."""
    mutant = fg.figure("Thug", mutations=[889], health=1, rules=RULES)
    hurts = Fraction(sum(ours + 2 > 10 and ours > theirs for ours, theirs in product(range(1, 21), repeat=2)), 400)
    both = Fraction(12, 400)
    lingering = (hurts + both / 2) / (hurts + both + hurts / 2)
    expected = (hurts + both + hurts * lingering) / (2 * hurts + both)
    found = odds.duel(mutant, fg.figure("Thug", health=1), rules=RULES)
    assert found.attacker_wins == pytest.approx(float(expected))
