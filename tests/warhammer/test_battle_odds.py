"""The exact odds against sums made here from the book, and against the sampler and the resolver."""

from functools import cache
from math import comb, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import frostgrave_rules as fg
from frostgrave_rules import warhammer as wh

RULES = wh.ruleset(flank_penalty="to_hit")
CREATURES = ["Man", "Wood Elf", "Dwarf", "Goblin", "Lizardman", "Troll", "Ogre", "Ghoul", "Wraith", "Skeleton"]


@st.composite
def regiments(draw):
    return wh.regiment(
        draw(st.sampled_from(CREATURES)),
        draw(st.integers(1, 6)),
        frontage=draw(st.integers(2, 6)),
        weapon=draw(st.sampled_from([None, "Halberd", "Short Spear", "Foebane"])),
        armour=draw(st.sampled_from(["None", "Plate"])),
        shield=draw(st.booleans()),
        frenzied=draw(st.sampled_from([False, False, True])),
        tactics=draw(st.sets(st.sampled_from(["lap round", "follow on", "critical hits"]))),
    )


def agrees(sampled, exact, trials):
    return abs(sampled - exact) <= 5 * sqrt(exact * (1 - exact) / trials) + 3 / trials


def binomial(tries, chance):
    return [(n, comb(tries, n) * chance**n * (1 - chance) ** (tries - n)) for n in range(tries + 1)]


def test_ten_wood_elves_average_4_44_wounds_on_orcs():
    # 2+ to hit at -1 for long range, then Strength 4 against C is 3+.
    volley = wh.odds.shoot(wh.regiment("Wood Elf", 10, missile="Elf Bow"), wh.regiment("Orc", 20), distance=20)
    assert volley.mean_wounds == pytest.approx(40 / 9)
    assert volley.wounds.chances == pytest.approx([chance for _, chance in binomial(10, 4 / 9)])
    assert volley.unmodelled == ()


def test_wounds_are_carried_from_model_to_model():
    # Large and at short range, so every shot hits; Strength 4 against B is 2+. Three wounds kill a Troll.
    volley = wh.odds.shoot(wh.regiment("Wood Elf", 7, missile="Elf Bow"), wh.regiment("Troll", 3), distance=10)
    assert volley.killed.mean == pytest.approx(sum(n // 3 * chance for n, chance in binomial(7, 5 / 6)))


def test_half_of_the_shots_into_a_combat_stray():
    archers = wh.regiment("Man", 8, missile="Infantry Bow")
    volley = wh.odds.shoot(archers, wh.regiment("Man", 9), distance=5, in_combat_with=wh.regiment("Orc", 9))
    assert volley.mean_wounds == pytest.approx(8 / 2 / 4)


def test_the_quicker_of_two_strikes_first():
    # A Man kills an Orc on 4+ then 5+, and is killed on 4+ then 4+.
    man, orc = 1 / 6, 1 / 4
    assert wh.odds.fight("Man", "Orc").attacker_wins == pytest.approx(man / (1 - (1 - man) * (1 - orc)))


def test_poison_kills_those_whom_the_wound_does_not():
    # The Stag Beetle strikes last, twice, at 4+. A Man is killed on 4+, or else fails a poison save of 5+.
    deadly = 1 / 2 * (1 / 2 + 1 / 2 * 2 / 3)
    beetle = wh.regiment("Stag Beetle", stats={"wounds": 9})
    assert wh.odds.combat_round("Man", beetle).attacker_losses.mean == pytest.approx(1 - (1 - deadly) ** 2)


def men_beat_orcs(men, orcs):
    """Everyone faces someone. Men strike first and rout on a third push-back, and Orcs on a second."""

    def shaken(before, after, full):
        return (2 * before >= full > 2 * after > 0) / 3  # a 1 or 2, at -1

    @cache
    def wins(a, b, run):
        front, total, again = min(a, b), 0, 0
        for killed, first in binomial(front, 1 / 6):
            for lost, second in binomial(front - killed, 1 / 4):
                chance, left, foes = first * second, a - lost, b - killed
                if not left or not foes:
                    total += chance * (not foes)
                    continue
                now = max(run, 0) + 1 if killed > lost else min(run, 0) - 1 if lost > killed else 0
                ours = 1 if now < 0 and (now == -3 or 3 * lost >= a) else shaken(a, left, men)
                theirs = 1 if now > 0 and (now == 2 or 3 * killed >= b) else shaken(b, foes, orcs)
                total += chance * (1 - ours) * theirs
                if (left, foes, now) == (a, b, run):
                    again = chance
                elif ours < 1 and theirs < 1:
                    total += chance * (1 - ours) * (1 - theirs) * wins(left, foes, now)
        return total / (1 - again)

    return wins(men, orcs, 0)


@pytest.mark.parametrize(("men", "orcs"), [(2, 2), (7, 10), (12, 9)])
def test_a_regiments_fight_agrees_with_a_chain_written_here(men, orcs):
    fight = wh.odds.fight(wh.regiment("Man", men), wh.regiment("Orc", orcs))
    assert fight.attacker_wins == pytest.approx(men_beat_orcs(men, orcs), abs=1e-9)


def test_a_supplied_attack_chart_replaces_the_stand_in():
    rules = wh.ruleset(attack_chart=[[2 if ours > theirs else 6 for theirs in range(10)] for ours in range(10)])
    assert "stand-in" in wh.odds.combat_round("Dwarf", "Goblin").explain()
    answer = wh.odds.combat_round("Dwarf", "Goblin", rules=rules)
    assert answer.unmodelled == ()
    assert answer.defender_losses.mean == pytest.approx((1 - 1 / 6 * 1 / 3) * 5 / 6 * 1 / 2)


def test_two_who_cannot_hurt_each_other_draw():
    assert wh.odds.fight("Mummy", "Ghost").draw == 1
    assert wh.fight("Mummy", "Ghost", dice=fg.ScriptedDice([])).winner == "neither"


def test_too_big_a_fight_points_to_sampling():
    horde = wh.regiment("Troll", 200)
    with pytest.raises(fg.LimitExceeded, match=r"trials=|fewer"):
        wh.odds.fight(horde, horde)


@settings(max_examples=settings().max_examples // 2)
@given(regiments(), regiments(), st.booleans())
def test_fights_agree(attacker, defender, charging):
    told = {"charging": charging, "daylight": False, "rules": RULES}
    exact, sampled = (wh.odds.fight(attacker, defender, **told, **how) for how in ({}, {"trials": 4000, "seed": 1}))
    assert exact.attacker_wins + exact.defender_wins + exact.draw == pytest.approx(1)
    for name in ("attacker_wins", "defender_wins", "attacker_routs", "defender_routs"):
        assert agrees(getattr(sampled, name), getattr(exact, name), 4000)
    dice = fg.SeededDice(1)
    fought = [wh.fight(attacker, defender, dice=dice, **told) for _ in range(12)]
    assert agrees(sum(each.winner == "attacker" for each in fought) / 12, exact.attacker_wins, 12)
    assert all(exact.defender_losses.probability(defender.models - each.defender.models) for each in fought)


@given(regiments(), st.integers(1, 12), st.sampled_from(["Long Bow", "Crossbow"]), st.booleans())
def test_volleys_agree(target, models, missile, critical):
    archers, told = wh.regiment("High Elf", models, missile=missile), {"distance": 9, "critical": critical}
    exact, sampled = (wh.odds.shoot(archers, target, **told, **how) for how in ({}, {"trials": 4000, "seed": 2}))
    assert all(agrees(sampled.killed.probability(n), exact.killed.probability(n), 4000) for n in range(7))
    assert exact.wounds.probability(wh.shoot(archers, target, dice=fg.SeededDice(2), **told).wounds)


def test_a_seed_repeats_a_sample():
    one, other = (wh.odds.fight(wh.regiment("Man", 9), "Ogre", trials=500, seed=7) for _ in range(2))
    assert one == other
    assert one.interval("attacker_wins")[0] < one.attacker_wins < one.interval("attacker_wins")[1]
