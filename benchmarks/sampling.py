"""A million sampled duels, shots and casts, against plain numpy and against drawing their dice alone."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from timing import Measure, best, ms

import frostgrave_rules as fg
from frostgrave_rules import odds

TRIALS = 1_000_000
BLOCK = 65_536


def d20(generator: np.random.Generator, size: int) -> NDArray[np.int32]:
    return generator.integers(1, 21, size, dtype=np.int32)


def draw(dice: int) -> None:
    """In blocks that fit the processor's cache, which is numpy's quickest way."""
    generator = np.random.default_rng(1)
    for done in range(0, dice, BLOCK):
        d20(generator, min(BLOCK, dice - done))


def plain_duels() -> float:
    """Knight against Thug. Finished duels are dropped after each exchange."""
    generator, wins = np.random.default_rng(1), 0
    knight, thug = np.full(TRIALS, 12, np.int32), np.full(TRIALS, 10, np.int32)
    while len(knight):
        ours, theirs = d20(generator, len(knight)) + 4, d20(generator, len(knight)) + 2
        thug -= np.where(ours >= theirs, np.maximum(ours - 10, 0), 0)
        knight -= np.where(theirs >= ours, np.maximum(theirs - 13, 0), 0)
        wins += np.count_nonzero((thug <= 0) & (knight > 0))
        going = (knight > 0) & (thug > 0)
        knight, thug = knight[going], thug[going]
    return wins / TRIALS


def plain_shots() -> float:
    """An Archer shoots at a Thug."""
    generator = np.random.default_rng(1)
    shot, dodge = d20(generator, TRIALS) + 2, d20(generator, TRIALS) + 2
    damage = np.bincount(np.where(shot > dodge, np.maximum(shot - 10, 0), 0))
    return damage[10:].sum() / TRIALS


def plain_casts() -> float:
    """An Elementalist casts Elemental Bolt at a Thug. Only the casts that succeed roll to hit."""
    generator = np.random.default_rng(1)
    failed_by = 12 - d20(generator, TRIALS)
    np.bincount(np.where(failed_by >= 10, 2, np.where(failed_by >= 5, 1, 0)))  # the damage to the caster
    bolts = np.count_nonzero(failed_by <= 0)
    shot, dodge = d20(generator, bolts) + 7, d20(generator, bolts) + 2
    damage = np.bincount(np.where(shot > dodge, np.maximum(shot - 10, 0), 0))
    return damage[10:].sum() / TRIALS


def race(what: str, ours: Callable[[], float], plain: Callable[[], float], dice_each: float) -> Iterator[Measure]:
    assert abs(ours() - plain()) < 0.003
    sampled, simulated, drawn = best(ours, plain, lambda: draw(round(dice_each * TRIALS)), runs=15)
    yield Measure(
        f"A million {what}, faster than plain numpy", simulated / sampled, f"{ms(sampled)}, {ms(simulated)}", 2.5
    )
    yield Measure(f"A million {what}, in times their dice", sampled / drawn, f"{ms(sampled)}, {ms(drawn)}", at_most=2)


def measure() -> Iterator[Measure]:
    how = {"trials": TRIALS, "seed": 1}
    bolt = (fg.figure("Wizard", school="Elementalist", spells=["Elemental Bolt"]), "Elemental Bolt", "Thug")
    exchanges, success = odds.duel("Knight", "Thug").mean_exchanges, odds.cast(*bolt).success
    yield from race("duels", lambda: odds.duel("Knight", "Thug", **how).attacker_wins, plain_duels, 2 * exchanges)
    yield from race("shots", lambda: odds.shoot("Archer", "Thug", **how).kill, plain_shots, 2)
    yield from race("casts", lambda: odds.cast(*bolt, **how).kill, plain_casts, 1 + 2 * success)
