"""Runs trials in chunks, so that memory does not grow with their number."""

from __future__ import annotations

from collections.abc import Callable
from random import SystemRandom
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.chance.distribution import interval
from frostgrave_rules.chance.enumeration import Weights
from frostgrave_rules.errors import BadArgument, LimitExceeded

CHUNK = 65_536
MOST_TRIALS = 10**10
FINEST_PRECISION = 1e-5
_MOST_TABLED = 2**20
_MOST_CUT = 2**13
_FEW = 2048

Counts: TypeAlias = NDArray[np.int64]
Progress: TypeAlias = Callable[[int, int], object]
"""Called after each chunk with the trials done, and the most that there will be."""


class Sampling(NamedTuple):
    trials: int
    seed: int
    precision: float | None
    progress: Progress | None

    @classmethod
    def checked(cls, trials: object, seed: object, precision: object, progress: Progress | None) -> Sampling | None:
        """From a user's arguments. None means that they want the exact answer."""
        seed = SystemRandom().getrandbits(32) if seed is None else _checks.whole("seed", seed, 0, 2**64 - 1)
        if progress is not None and not callable(progress):
            raise BadArgument(f"progress must be a function of (done, total), not {shown(progress)}")
        if isinstance(trials, int) and trials > MOST_TRIALS:
            raise _TooManyTrials(f"trials can be at most {MOST_TRIALS:,}, not {shown(trials)}")
        most = None if trials is None else _checks.whole("trials", trials, 1, MOST_TRIALS)
        if precision is None:
            return None if most is None else cls(most, seed, None, progress)
        precision = _checks.number("precision", precision, FINEST_PRECISION, 0.5)
        # An even chance is the slowest to pin down.
        return cls(most or int(1 / precision**2) + 100, seed, precision, progress)

    def run(
        self,
        play: Callable[[np.random.Generator, int], Counts],
        chances: Callable[[Counts], list[float]],
        chunk: int = CHUNK,
    ) -> tuple[Counts, int]:
        """Add up the counts of chunk after chunk, until there are enough trials or `chances` are precise enough."""
        generator = np.random.Generator(np.random.SFC64(self.seed))
        counts, done = np.zeros(1, np.int64), 0
        while done < self.trials:
            size = min(chunk, self.trials - done)
            counts, done = counts + play(generator, size), done + size
            precise = self.precision and all(_half_width(each, done) <= self.precision for each in chances(counts))
            if self.progress:
                self.progress(done, done if precise else self.trials)
            if precise:
                break
        return counts, done


class _TooManyTrials(LimitExceeded, BadArgument):
    """Both an absurd argument and a stated limit."""


def _half_width(chance: float, trials: int) -> float:
    low, high = interval(chance, trials)
    return (high - low) / 2


def draws(generator: np.random.Generator, ways: int, size: int) -> NDArray[np.integer[Any]]:
    """One draw for each trial, which stands for all of its dice: 0 to 399 for two d20."""
    drawn = _rough_draws(generator, ways, size)
    again = np.flatnonzero(drawn >= ways)
    drawn[again] = generator.integers(0, ways, len(again))
    return drawn


def _rough_draws(generator: np.random.Generator, ways: int, size: int) -> NDArray[np.integer[Any]]:
    """A few may be `ways` or more. Those must be drawn again, so that every way is exactly as likely."""
    if size < _FEW or not 1 < ways <= _MOST_CUT:
        return generator.integers(0, ways, size, dtype=np.int32)
    # Cutting each 64 random bits into four draws is several times quicker than asking for them one by one.
    pieces = generator.bit_generator.random_raw(size // 4 + 1).astype("<u8", copy=False).view("<u2")[:size]
    drawn: NDArray[np.uint16] = pieces // (2**16 // ways)
    return drawn


def _landings(generator: np.random.Generator, ways: int, size: int) -> Counts:
    """How many of `draws` land on each way. Counting those to draw again is quicker than finding them."""
    landed = np.bincount(_rough_draws(generator, ways, size), minlength=ways)
    if again := int(landed[ways:].sum()):
        return landed[:ways] + np.bincount(generator.integers(0, ways, again), minlength=ways)
    return landed


def tally(generator: np.random.Generator, weights: Weights, size: int) -> Counts:
    """Roll for each of `size` trials, and count those that land on each outcome."""
    if len(weights.ways) == 1:
        return np.array([size])
    if weights.total <= _MOST_TABLED:
        landed = _landings(generator, weights.total, size)
        return np.add.reduceat(landed, np.cumsum((0, *weights.ways[:-1])))
    bounds = np.cumsum([ways / weights.total for ways in weights.ways[:-1]])
    return np.bincount(np.searchsorted(bounds, generator.random(size), "right"), minlength=len(weights.ways))
