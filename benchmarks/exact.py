"""Exact odds of Knight against Thug, and of every duel, against icepool."""

from collections.abc import Iterator
from math import isclose

import icepool
from timing import Measure, best, empty_caches, ms

from frostgrave_rules import odds


def icepool_duel() -> float:
    """The Knight's chance. One exchange is collapsed into a die first. Icepool works in rationals, not floats."""

    def exchange(knight: int, thug: int) -> tuple[int, int]:
        knight, thug = knight + 4, thug + 2
        return max(thug - 13, 0) if thug >= knight else 0, max(knight - 10, 0) if knight >= thug else 0

    def step(health: tuple[int, int], damage: tuple[int, int]) -> tuple[int, int]:
        return (max(health[0] - damage[0], 0), max(health[1] - damage[1], 0)) if all(health) else health

    damage = icepool.map(exchange, icepool.d20, icepool.d20)
    ends = icepool.map(step, icepool.Die([(12, 10)]), damage, repeat="inf", star=False)
    return float(ends.map(lambda health: health[0] > 0, star=False).probability(True))


def duel() -> float:
    return odds.duel("Knight", "Thug").attacker_wins


def measure() -> Iterator[Measure]:
    assert isclose(duel(), icepool_duel(), abs_tol=1e-12)
    theirs, matrix = best(icepool_duel, odds.matrix, runs=3, before=empty_caches)
    (first,) = best(duel, runs=30, before=empty_caches)
    yield Measure("First exact duel, faster than icepool", theirs / first, f"{ms(first)}, {ms(theirs)}", at_least=300)
    yield Measure("42 x 42 matrix, in icepool duels", matrix / theirs, f"{ms(matrix)}, {ms(theirs)}", at_most=5)
