"""Takes the steps of a fray for many trials at once, or for every state that it can reach.

Each number of the fray becomes an array, with a row for each trial or state; one that never differs stays a number.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from attrs import evolve, fields
from numpy.typing import NDArray

from frostgrave_rules.chance.enumeration import Enumerator
from frostgrave_rules.errors import LimitExceeded
from frostgrave_rules.warhammer.battles.counting import Count, Flag
from frostgrave_rules.warhammer.battles.fray import Fray, Side, Step, Try

MOST_ROWS = 4_000_000
MOST_WORK = 150_000_000
"""Rows that an exact answer may make, over all of its steps."""
_FIELDS = [each.name for each in fields(Side)]


class _Sums(NamedTuple):
    """For each number of tries, the sums that they can give. The runs of rows are laid end to end."""

    sums: NDArray[np.int16]
    chances: NDArray[np.float64]
    starts: NDArray[np.int64]
    """Where the run for each number of tries starts, and then where the last ends."""
    bounds: NDArray[np.float64]
    """The number of tries, plus the chance of this row or an earlier one of its run."""


class Tables:
    """Enumerates each kind of try once, with the code that a resolver runs, and adds it up for many."""

    def __init__(self) -> None:
        self._enumerator = Enumerator()
        self._known: dict[tuple[type, Try], _Sums] = {}

    def sums(self, attempt: Try, most: int) -> _Sums:
        known = self._known.get((type(attempt), attempt))
        if known is None or len(known.starts) < most + 2:
            known = self._known[type(attempt), attempt] = self._added_up(attempt, most)
        return known

    def _added_up(self, attempt: Try, most: int) -> _Sums:
        once = self._enumerator.outcomes(attempt)
        reach = np.max(once.outcomes, axis=0)
        if np.prod(reach * most + 1.0) * most > 50 * MOST_ROWS:
            raise LimitExceeded(f"{most} such blows at once can fall in too many ways; ask about fewer")
        grid, runs = np.ones([1] * len(reach)), []
        for _ in range(most + 1):
            runs.append((np.argwhere(grid), grid[grid > 0]))
            before, grid = grid, np.zeros(grid.shape + reach)
            for outcome, ways in zip(once.outcomes, once.ways, strict=True):
                shifted = tuple(slice(by, by + size) for by, size in zip(outcome, before.shape, strict=True))
                grid[shifted] += before * (ways / once.total)
        bounds = [n + np.append(np.cumsum(chances)[:-1].clip(max=1), 1) for n, (_, chances) in enumerate(runs)]
        return _Sums(
            np.concatenate([sums for sums, _ in runs]).astype(np.int16).T.copy(),
            np.concatenate([chances for _, chances in runs]),
            np.cumsum([0, *[len(chances) for _, chances in runs]]),
            np.concatenate(bounds),
        )


class Crowd:
    """Rows of a fray, each with a weight: its chance, or 1 for a trial. With no generator it is exact."""

    def __init__(self, fray: Fray, tables: Tables, generator: np.random.Generator | None = None, size: int = 1) -> None:
        self.fray = evolve(fray, sides=tuple(evolve(side) for side in fray.sides))
        self.weights: NDArray[np.float64] = np.ones(size)
        self._tables = tables
        self._generator = generator
        self._work = 0

    def take(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if step.attempt is None:
                step.then(self.fray)
                self._tidy()
            while step.attempt and np.any(times := step.times(self.fray)):
                times = self.column(times)
                table = self._tables.sums(step.attempt, int(times.max()))
                rows = self._branch(table, times) if self._generator is None else self._draw(table, times)
                step.then(self.fray, *[sums[rows] if sums.any() else 0 for sums in table.sums])
                if not step.repeats:
                    break
                self._tidy()

    def column(self, value: Count) -> NDArray[np.intp]:
        return np.broadcast_to(value, self.weights.shape).astype(np.intp)

    def keep(self, flag: Flag) -> None:
        self._select(np.flatnonzero(np.broadcast_to(flag, self.weights.shape)))

    def _draw(self, table: _Sums, times: NDArray[np.intp]) -> NDArray[np.intp]:
        """One draw for each trial stands for all of its tries."""
        assert self._generator is not None
        rows = np.searchsorted(table.bounds, times + self._generator.random(len(times)), "right")
        return np.minimum(rows, table.starts[times + 1] - 1)  # in case the sum rounded up

    def _branch(self, table: _Sums, times: NDArray[np.intp]) -> NDArray[np.intp]:
        prongs = table.starts[times + 1] - table.starts[times]
        self._work += (size := int(prongs.sum()))
        if size > MOST_ROWS or self._work > MOST_WORK:
            raise LimitExceeded("too big to solve exactly, since it has too many states; pass trials= to sample it")
        parents = np.repeat(np.arange(len(times)), prongs)
        rows: NDArray[np.intp] = np.arange(size) + (table.starts[times] - (np.cumsum(prongs) - prongs))[parents]
        self._select(parents)
        self.weights = self.weights * table.chances[rows]
        return rows

    def _cells(self) -> Iterator[tuple[Any, str, NDArray[Any]]]:
        for owner, names in [(self.fray, ["active", "follows_on"]), *[(side, _FIELDS) for side in self.fray.sides]]:
            for name in names:
                if isinstance(value := getattr(owner, name), np.ndarray):
                    yield owner, name, value

    def _each(self, change: Callable[[NDArray[Any]], Any]) -> None:
        for owner, name, value in self._cells():
            setattr(owner, name, change(value))

    def _select(self, rows: NDArray[np.intp]) -> None:
        self._each(lambda value: value[rows])
        self.weights = self.weights[rows]

    def _tidy(self) -> None:
        self._each(_narrowed)
        if self._generator is None and len(self.weights) > 64:
            self._merge()

    def _merge(self) -> None:
        """Add up the rows that are equal."""
        keys, room = np.zeros(len(self.weights), np.int64), 1
        for _, _, value in self._cells():
            span = int(value.max()) + 1
            if room * span >= 2**62:
                found, keys = np.unique(keys, return_inverse=True)
                room = len(found)
            keys, room = keys * span + value, room * span
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        weights = np.bincount(groups, self.weights)
        self._select(firsts)
        self.weights = weights.astype(np.float64)


def _narrowed(value: NDArray[Any]) -> Any:
    """A number in place of an array of it, which spares every later step the work."""
    if len(value) and value.min() == value.max():
        return value[0].item()
    return value if value.dtype == bool else value.astype(np.int16, copy=False)
