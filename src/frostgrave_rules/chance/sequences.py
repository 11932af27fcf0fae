"""A fixed run of steps, each of which takes a state to a new one and may show something. Solved or sampled."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from frostgrave_rules.chance.enumeration import Enumerator, Weights
from frostgrave_rules.chance.sampling import Counts, Sampling, tally
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import LimitExceeded

MOST_STATES = 4_000
MOST_WAYS = 300_000

Step: TypeAlias = Callable[[Chance, Any], tuple[Hashable, Hashable]]


class Seen(NamedTuple):
    """One way that a step can go, and its weight: a chance, or a number of trials."""

    state: Any
    shown: Any
    weight: float


class _Fork(NamedTuple):
    """The ways that one step can go from one state."""

    weights: Weights
    to: list[int]
    first: int
    """The number of its first way, among those of all steps."""


class Sequence:
    """Every state that the steps can reach, with equal states merged after each step."""

    def __init__(self, start: Hashable, steps: Iterable[Step], enumerator: Enumerator) -> None:
        self._layers: list[tuple[list[_Fork], int]] = []
        self._ways = 0
        known: dict[tuple[Step, Hashable], Weights] = {}
        states = {start: 0}
        for step in steps:
            forks: list[_Fork] = []
            reached: dict[Hashable, int] = {}
            for state in states:
                if (weights := known.get((step, state))) is None:
                    weights = known[step, state] = enumerator.outcomes(partial(_take, step, state))
                to = [reached.setdefault(after, len(reached)) for after, _ in weights.outcomes]
                forks.append(_Fork(weights, to, self._ways))
                self._ways += len(to)
                if self._ways > MOST_WAYS or len(known) > MOST_STATES:
                    raise LimitExceeded("this question has too many states; ask about fewer shots or targets")
            self._layers.append((forks, len(reached)))
            states = reached

    def solve(self) -> list[list[Seen]]:
        """What each step can show, with exact chances."""
        return self._seen(
            self._spread(1.0, lambda weights, mass: [max(mass * (n / weights.total), 1e-300) for n in weights.ways])
        )

    def sample(
        self, sampling: Sampling, chances: Callable[[list[list[Seen]]], list[float]]
    ) -> tuple[list[list[Seen]], int]:
        """What each step showed, with counts of trials; and the number of trials."""

        def play(generator: np.random.Generator, size: int) -> Counts:
            return np.array(self._spread(size, lambda weights, trials: tally(generator, weights, trials).tolist()))

        counts, trials = sampling.run(play, lambda so_far: chances(self._seen(so_far.tolist())))
        return self._seen(counts.tolist()), trials

    def _spread(self, whole: Any, split: Callable[[Weights, Any], list[Any]]) -> list[Any]:
        """Send a whole through the steps, and give the part of it that takes each way."""
        taken, held = [0] * self._ways, [whole]
        for forks, reached in self._layers:
            before, held = held, [0] * reached
            for (weights, to, first), part in zip(forks, before, strict=True):
                if part:
                    taken[first : first + len(to)] = parts = split(weights, part)
                    for state, amount in zip(to, parts, strict=True):
                        held[state] += amount
        return taken

    def _seen(self, taken: list[Any]) -> list[list[Seen]]:
        return [
            [
                Seen(state, shown, taken[fork.first + n])
                for fork in forks
                for n, (state, shown) in enumerate(fork.weights.outcomes)
            ]
            for forks, _ in self._layers
        ]


def _take(step: Step, state: Hashable, chance: Chance) -> Hashable:
    return step(chance, state)
