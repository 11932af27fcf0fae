"""A sampled fight between two regiments of twenty, against looping the resolver."""

from collections.abc import Iterator

from timing import Measure, best, ms

import frostgrave_rules as fg
from frostgrave_rules import warhammer as wh

TRIALS = 10_000
MEN, ORCS = wh.regiment("Man", 20), wh.regiment("Orc", 20)


def looped() -> float:
    dice = fg.SeededDice(1)
    return sum(wh.fight(MEN, ORCS, dice=dice).winner == "attacker" for _ in range(TRIALS)) / TRIALS


def sampled() -> float:
    return wh.odds.fight(MEN, ORCS, trials=TRIALS, seed=1).attacker_wins


def measure() -> Iterator[Measure]:
    found: list[float] = []
    (loop,) = best(lambda: found.append(looped()), runs=1)
    (ours,) = best(lambda: found.append(sampled()), runs=10)
    assert abs(found[0] - found[-1]) < 0.03, found
    yield Measure("20 against 20, sampled", loop / ours, f"{ms(ours)}; the resolver {ms(loop)}", at_least=30)
