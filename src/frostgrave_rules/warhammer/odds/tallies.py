"""Counts what came of a fray, exactly or over trials."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.chance.sampling import Counts, Progress, Sampling
from frostgrave_rules.warhammer.battles.counting import Count, Flag
from frostgrave_rules.warhammer.battles.fray import Fray
from frostgrave_rules.warhammer.odds.crowds import Crowd, Tables

_WIDEST = 4096
"""More than any count can reach."""
_CHUNK = 32_768


class Method(TypedDict, total=False):
    """With `trials` or `precision`, an answer is sampled."""

    trials: int | None
    seed: int | None
    precision: float | None
    progress: Progress | None


class Tally:
    """The weight of each value of each measure."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self.weights: NDArray[np.float64] = np.zeros((len(names), _WIDEST))

    def add(self, crowd: Crowd, measures: Mapping[str, Count], where: Flag = True) -> None:
        weights = crowd.weights * where
        for row, name in zip(self.weights, self._names, strict=True):
            row += np.bincount(crowd.column(measures[name]), weights, _WIDEST)


class Counted(NamedTuple):
    distributions: dict[str, Distribution]
    trials: int | None
    seed: int | None


Run: TypeAlias = Callable[[Crowd, Tally], None]


def split(told: Mapping[str, object]) -> tuple[Any, Any]:
    """The keywords that are a resolver's, and those that are a `Method`."""
    method = {name: value for name, value in told.items() if name in Method.__annotations__}
    return {name: value for name, value in told.items() if name not in method}, method


def sampling_of(method: Method) -> Sampling | None:
    return Sampling.checked(method.get("trials"), method.get("seed"), method.get("precision"), method.get("progress"))


def counted(fray: Fray, run: Run, names: tuple[str, ...], sampling: Sampling | None) -> Counted:
    tables = Tables()

    def tallied(generator: np.random.Generator | None, size: int) -> NDArray[np.float64]:
        tally = Tally(names)
        run(Crowd(fray, tables, generator, size), tally)
        return tally.weights

    def play(generator: np.random.Generator, size: int) -> Counts:
        return tallied(generator, size).astype(np.int64)

    if sampling is None:
        weights, trials = tallied(None, 1).tolist(), None
    else:
        counts, trials = sampling.run(play, lambda so_far: (so_far[so_far > 0] / so_far[0].sum()).tolist(), _CHUNK)
        weights = counts.tolist()
    found = {name: Distribution.of(enumerate(row), trials) for name, row in zip(names, weights, strict=True)}
    return Counted(found, trials, sampling.seed if sampling else None)
