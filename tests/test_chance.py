"""Dice, choices, enumeration and draws, with no game in them."""

import random
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

import frostgrave_rules as fg
from frostgrave_rules import odds
from frostgrave_rules.chance.dice import Die, as_dice, totals
from frostgrave_rules.chance.distribution import interval
from frostgrave_rules.chance.enumeration import Weights
from frostgrave_rules.chance.sampling import draws, tally
from frostgrave_rules.chance.source import Chance

D6, D20 = fg.RollRequest(sides=6), fg.RollRequest()
# The reference outputs of SplitMix64.
SPLITMIX = {
    0: [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F],
    1234567: [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431],
}


@pytest.mark.parametrize("seed", SPLITMIX)
@pytest.mark.parametrize("sides", [20, 9973])
def test_seeded_dice_are_splitmix64(seed, sides):
    dice = fg.SeededDice(seed)
    assert [dice.roll(fg.RollRequest(sides=sides)) for _ in SPLITMIX[seed]] == [n % sides + 1 for n in SPLITMIX[seed]]


@pytest.mark.parametrize("source", [fg.SeededDice, random.Random, np.random.default_rng])
def test_each_source_rolls_every_face_and_repeats(source):
    first, second = ([dice.roll(D20) for _ in range(500)] for dice in (as_dice(source(3)), as_dice(source(3))))
    assert first == second
    assert set(first) == set(range(1, 21))
    assert {type(face) for face in first} == {int}


def test_scripted_dice_come_in_order_and_run_out():
    dice = fg.ScriptedDice([13, 7])
    assert (dice.roll(D20), dice.remaining, dice.roll(D20), dice.remaining) == (13, 1, 7, 0)
    with pytest.raises(fg.DiceError, match="ran out after 2"):
        dice.roll(D20)


@pytest.mark.parametrize("face", [0, 21, -1, 2.5, "7", None, True])
def test_a_face_that_no_d20_has_is_refused(face):
    class Loaded:
        def roll(self, request):
            return face

    with pytest.raises(fg.DiceError):
        fg.fight("Thug", "Thug", dice=Loaded())
    with pytest.raises(fg.RulesError):
        fg.ScriptedDice([face]).roll(D20)


@pytest.mark.parametrize("dice", [None, 7, [13, 7], "d20", fg.SeededDice, random, np.random.Generator])
def test_what_is_not_dice_is_refused(dice):
    with pytest.raises(ValueError, match="dice must be"):
        fg.fight("Thug", "Thug", dice=dice)


@pytest.mark.parametrize("seed", [None, "1", 1.5, 2**64])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(fg.RulesError, match="seed"):
        fg.SeededDice(seed)


def decision(kind="push_back", answers=("stay", "step_back")):
    return fg.Decision(kind=kind, who=fg.Who(), question="?", answers=answers, default=answers[0], advice=answers[1])


def test_choices_default_advise_or_follow_a_script():
    assert Chance.of(fg.SeededDice(1), None).choose(decision()) == "stay"
    assert Chance.of(fg.SeededDice(1), fg.Advised()).choose(decision()) == "step_back"
    script = fg.ScriptedChoices([("push back", "Step Back")])
    chance = Chance.of(fg.SeededDice(1), script)
    assert (chance.choose(decision("other")), script.remaining) == ("stay", 1)
    assert (chance.choose(decision()), script.remaining) == ("step_back", 0)


@pytest.mark.parametrize(("answers", "answer"), [(("stay", "push"), "run"), ((0, 1), True), ((False, True), 1)])
def test_an_illegal_answer_is_refused(answers, answer):
    with pytest.raises(ValueError, match="legal answers"):
        decision(answers=answers).legal(answer)


@pytest.mark.parametrize("choices", [fg.Advised, "yes", fg.ScriptedChoices([])])
def test_odds_refuse_choices_that_they_cannot_use(choices):
    with pytest.raises(ValueError, match="choices"):
        odds.fight("Thug", "Thug", choices=choices)


def test_totals_of_three_dice():
    assert [ways for _, ways in totals(Die(3, 6))] == [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]


def test_enumeration_weighs_paths_of_different_depths():
    found = odds.of(lambda dice: first if (first := dice.roll(D6)) < 6 else 6 + dice.roll(D20))
    assert (found.fraction(1), found.fraction(6), found.fraction(26)) == (Fraction(1, 6), 0, Fraction(1, 120))
    assert (found.mean, found.at_least(7)) == approx((15 / 6 + 16.5 / 6, 1 / 6))


def exploding(dice):
    total = 0
    while (face := dice.roll(D6)) == 6:
        total += 6
    return total + face


@pytest.mark.parametrize(
    ("resolver", "mean"), [(exploding, 4.2), (lambda dice: sum(dice.roll(D20) for _ in range(5)), 52.5)]
)
def test_too_big_a_resolver_can_be_sampled_as_advised(resolver, mean):
    with pytest.raises(fg.LimitExceeded, match="trials="):
        odds.of(resolver)
    assert odds.of(resolver, trials=4000, seed=1).mean == approx(mean, rel=0.05)


def test_a_hopeless_resolver_is_refused_after_few_runs():
    runs = []
    with pytest.raises(fg.LimitExceeded):
        odds.of(lambda dice: runs.append([dice.roll(D20) for _ in range(6)]))
    assert len(runs) < 1000


def test_a_resolver_must_be_repeatable_and_hashable():
    sides = iter(range(2, 100))
    with pytest.raises(ValueError, match="its dice alone"):
        odds.of(lambda dice: dice.roll(fg.RollRequest(sides=next(sides))))
    with pytest.raises(ValueError, match="hashable"):
        odds.of(lambda dice: [dice.roll(D6)])


@pytest.mark.parametrize("ways", [2, 20, 400, 7001, 46656])
def test_draws_are_even(ways):
    size = 2_000_001
    counts = np.bincount(draws(np.random.default_rng(1), ways, size))
    assert (len(counts), counts.sum()) == (ways, size)
    chi_squared = ((counts - size / ways) ** 2).sum() / (size / ways)
    assert chi_squared < ways + 5 * (2 * ways) ** 0.5


@pytest.mark.parametrize("scale", [1, 10**4, 10**30])
def test_a_tally_follows_its_weights(scale):
    counts = tally(np.random.default_rng(1), Weights("abc", (scale, 3 * scale, 6 * scale), 10 * scale), 100_000)
    assert counts / 100_000 == approx([0.1, 0.3, 0.6], abs=0.006)


def test_wilson_intervals():
    assert interval(0.5, 100) == approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 20) == approx((0, 3.8415 / 23.8415), abs=1e-4)
