"""A bout as a matrix over pairs of states."""

from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from frostgrave_rules.odds.arena import FALLEN, Arena, Bout, Indices

Mass: TypeAlias = NDArray[np.float64]

_SMALL = 60_000
_LARGE = 16_000_000


class Operator:
    """A sparse matrix that multiplies rows from the right."""

    def __init__(self, source: Indices, target: Indices, chance: Mass, shape: tuple[int, int]) -> None:
        self.source, self.target, self.chance, self.shape = source, target, chance, shape

    @cached_property
    def _dense(self) -> Mass:
        rows, columns = self.shape
        return (
            np.bincount(self.source * columns + self.target, self.chance, rows * columns)
            .reshape(self.shape)
            .astype(float, copy=False)
        )

    def _is_dense(self, rows: int) -> bool:
        return self.shape[0] * self.shape[1] <= (_LARGE if rows > 16 else _SMALL)

    def work(self, rows: int) -> int:
        """What it costs to send so many rows through, roughly in nanoseconds."""
        return rows * (self.shape[0] * (3 + self.shape[1] // 50) if self._is_dense(rows) else 2 * len(self.chance))

    def forward(self, rows: Mass) -> Mass:
        if self._is_dense(len(rows)):
            return rows @ self._dense
        return np.array(
            [np.bincount(self.target, row[self.source] * self.chance, self.shape[1]) for row in rows], float
        )

    def backward(self, rows: Mass) -> Mass:
        if self._is_dense(len(rows)):
            return rows @ self._dense.T
        return np.array(
            [np.bincount(self.source, row[self.target] * self.chance, self.shape[0]) for row in rows], float
        )


class Exchange:
    """A bout over cells that are (state of the first side's figure, state of the second side's), whoever attacks.

    `stay` goes to the cells in which both still stand. `leave` goes to the first figure's states with the second
    fallen, then to the second's with the first fallen, and last to both fallen.
    """

    def __init__(self, arena: Arena, bout: Bout, side: int) -> None:
        fighters = (bout.defender, bout.attacker) if side else (bout.attacker, bout.defender)
        self.firsts, self.seconds = (len(fighter.states) for fighter in fighters)
        self.cells = self.firsts * self.seconds
        self.blocks: list[tuple[Indices, Indices, tuple[int, ...], int]] = []
        """Cells; the place that each outcome takes each to, those of `leave` following the cells; ways; their total."""
        for weights, *parts in arena.blocks(bout):
            firsts, seconds, firsts_after, seconds_after = [parts[n ^ side] for n in range(4)]
            cells = (firsts[:, None] * self.seconds + seconds).ravel()
            places = self._places(firsts_after[:, None, :], seconds_after[None, :, :]).reshape(len(cells), -1)
            self.blocks.append((cells, places, weights.ways, weights.total))

    def _places(self, first: Indices, second: Indices) -> Indices:
        second_falls = self.cells + np.where(first == FALLEN, self.firsts + self.seconds, first)
        second_stands = np.where(first == FALLEN, self.cells + self.firsts, first * self.seconds) + second
        return np.where(second == FALLEN, second_falls, second_stands)

    @cached_property
    def _operators(self) -> tuple[Operator, Operator]:
        source = np.concatenate([cells.repeat(len(ways)) for cells, _, ways, _ in self.blocks])
        target = np.concatenate([places.ravel() for _, places, _, _ in self.blocks])
        chance = np.concatenate(
            [np.tile([n / total for n in ways], len(cells)) for cells, _, ways, total in self.blocks]
        )
        stays = target < self.cells
        leaves = ~stays
        return (
            Operator(source[stays], target[stays], chance[stays], (self.cells, self.cells)),
            Operator(
                source[leaves],
                target[leaves] - self.cells,
                chance[leaves],
                (self.cells, self.firsts + self.seconds + 1),
            ),
        )

    @property
    def stay(self) -> Operator:
        return self._operators[0]

    @property
    def leave(self) -> Operator:
        return self._operators[1]
