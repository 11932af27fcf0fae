"""Exact odds of a fight to the finish.

The chance of being in each combination of states is an array with an axis for each standing figure, and an exchange
is a matrix on two of those axes. One line-up of standing figures is played out before any that its losses lead to.
A first axis holds the chances and, beside them, the chances times the number of exchanges so far.
"""

from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from frostgrave_rules.errors import LimitExceeded
from frostgrave_rules.odds.arena import Arena, Bout, Fighter
from frostgrave_rules.odds.operators import Exchange, Mass

MOST_CELLS = 2_000_000
MOST_PAIR_CELLS = 50_000
MOST_LINE_UPS = 512
MOST_WORK = 2 * 10**9
MOST_EXCHANGES = 40_000
NEGLIGIBLE = 1e-14
_TINY = 1e-250  # chances are kept above this, so that what is possible never rounds to impossible

Standing: TypeAlias = tuple[tuple[Fighter, ...], tuple[Fighter, ...]]


class Endings(NamedTuple):
    """How fights ended, as chances or as numbers of trials."""

    attacker_wins: float
    defender_wins: float
    both_fall: float
    stalemate: float
    exchanges: float
    """Summed over the fights that end."""
    squares: float = 0
    """Their squares, where they were sampled."""


class Turn:
    """One figure's exchange, on the axes of a line-up."""

    def __init__(self, exchange: Exchange, first: int, second: int, shape: tuple[int, ...]) -> None:
        self.exchange, self.first, self.second = exchange, first, second
        self._order = (
            0,
            *[axis + 1 for axis in range(len(shape)) if axis not in (first, second)],
            first + 1,
            second + 1,
        )
        self._back = tuple(map(self._order.index, range(len(self._order))))
        self._in_order = self._order == tuple(sorted(self._order))
        self._shape = tuple([shape[axis - 1] for axis in self._order[1:]])

    def rows(self, mass: Mass) -> Mass:
        return mass.transpose(self._order).reshape(-1, self.exchange.cells)

    def unrows(self, rows: Mass) -> Mass:
        return rows.reshape(-1, *self._shape).transpose(self._back)

    def played(self, mass: Mass) -> Mass:
        """What is still standing after it."""
        if self._in_order:  # as in every duel, where reshaping would take longer than the product
            return self.exchange.stay.forward(mass.reshape(-1, self.exchange.cells)).reshape(mass.shape)
        return self.unrows(self.exchange.stay.forward(self.rows(mass)))

    def losses(self, mass: Mass) -> list[tuple[tuple[int, ...], Mass]]:
        """Who falls, and the array over those who are left."""
        firsts, others = self.exchange.firsts, self._shape[:-2]
        left = self.exchange.leave.forward(self.rows(mass)).reshape(len(mass), *others, -1)
        return [
            ((self.second,), np.moveaxis(left[..., :firsts], -1, self.first + 1)),
            ((self.first,), np.moveaxis(left[..., firsts:-1], -1, self.second)),
            ((self.first, self.second), left[..., -1]),
        ]


class LineUp:
    """The figures that are standing, and the round of turns that they take until one falls."""

    def __init__(self, solver: "Solver", standing: Standing) -> None:
        ours, theirs = self.standing = standing
        self.shape = tuple([len(fighter.states) for fighter in ours + theirs])
        self.turns = []
        for side, (friends, foes) in enumerate(((ours, theirs), (theirs, ours))):
            support = solver.arena.support(side, len(friends), len(foes))
            for place, fighter in enumerate(friends):
                axes = (0, len(ours) + place) if side else (place, len(ours))
                self.turns.append(Turn(solver.exchange(Bout(fighter, foes[0], support), side), *axes, self.shape))

    def hopeless(self) -> NDArray[np.bool_]:
        """The cells from which nobody can ever fall."""
        can_end = np.zeros((1, *self.shape))
        for turn in self.turns:
            leave = turn.exchange.leave
            can_end += turn.unrows(
                np.tile(leave.backward(np.ones((1, leave.shape[1]))), (can_end.size // leave.shape[0], 1))
            )
        known = -1
        while known < (known := int(np.count_nonzero(can_end))) < can_end.size:
            for turn in self.turns:
                can_end = np.sign(can_end + turn.unrows(turn.exchange.stay.backward(turn.rows(can_end))))
        return np.asarray(can_end[0] == 0)

    def without(self, fallen: tuple[int, ...], turn: int) -> tuple[Standing, int]:
        """Those who are left after a turn, and whose turn it then is."""
        ours = len(self.standing[0])
        left = [(place, fighter) for place, fighter in enumerate(sum(self.standing, ())) if place not in fallen]
        sides = tuple(f for place, f in left if place < ours), tuple(f for place, f in left if place >= ours)
        return sides, next((n for n, (place, _) in enumerate(left) if place > turn), 0)


class Solver:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self._exchanges: dict[Bout, Exchange] = {}
        self._waiting: dict[Standing, dict[int, Mass]] = {}
        self._ended = np.zeros((3, 2))
        self._stalemate = self._work = 0.0

    def exchange(self, bout: Bout, side: int) -> Exchange:
        if bout not in self._exchanges:
            mirrored = self._exchanges.get(Bout(bout.defender, bout.attacker, bout.support[::-1]))
            if mirrored and self._is_plain_duel() and self.arena.is_even_handed():
                return self._exchanges.setdefault(bout, mirrored)
            self._exchanges[bout] = Exchange(self.arena, bout, side)
        return self._exchanges[bout]

    def _is_plain_duel(self) -> bool:
        """In most of these it does not matter who attacks, so both turns can be one matrix."""
        arena = self.arena
        return sum(map(len, arena.sides)) == 2 and not arena.opening and arena.support(0, 1, 1) == (0, 0)

    def solve(self) -> Endings:
        self._check_size()
        self._begin()
        while self._waiting:
            standing = max(self._waiting, key=lambda sides: len(sides[0]) + len(sides[1]))
            line_up = LineUp(self, standing)
            visits = self._play_out(line_up, self._waiting.pop(standing))
            for number, turn in enumerate(line_up.turns):
                self._pass_on(line_up, turn, number, visits[number])
        attackers, defenders, neither = self._ended[:, 0].tolist()
        return Endings(attackers, defenders, neither, self._stalemate, float(self._ended[:, 1].sum()))

    def _check_size(self) -> None:
        sizes = [[len(fighter.states) for fighter in side] for side in self.arena.sides]
        cells = prod(sizes[0]) * prod(sizes[1])
        if cells > MOST_CELLS or max(sizes[0]) * max(sizes[1]) > MOST_PAIR_CELLS:
            raise _too_big(f"its figures can be in {cells:,} combinations of states")
        if prod(map(_line_ups, self.arena.sides)) > MOST_LINE_UPS:
            raise _too_big(f"more than {MOST_LINE_UPS} sets of its figures can be left standing")

    def _begin(self) -> None:
        sides = self.arena.sides
        start = np.zeros((2, *[len(fighter.states) for fighter in sides[0] + sides[1]]))
        start.flat[0] = 1
        if self.arena.opening is None:
            self._arrive(sides, 0, start)
            return
        line_up = LineUp(self, sides)
        turn = Turn(self.exchange(self.arena.opening, 0), 0, len(sides[0]), line_up.shape)
        start[1] += start[0]
        self._pass_on(line_up, turn, 0, start)
        self._arrive(sides, 1, turn.played(start))

    def _pass_on(self, line_up: LineUp, turn: Turn, number: int, mass: Mass) -> None:
        for fallen, left in turn.losses(mass):
            self._arrive(*line_up.without(fallen, number), left)

    def _arrive(self, standing: Standing, turn: int, mass: Mass) -> None:
        if not all(standing):
            self._ended[0 if standing[0] else 1 if standing[1] else 2] += mass.reshape(2, -1).sum(axis=1)
        elif mass.any():
            waiting = self._waiting.setdefault(standing, {})
            waiting[turn] = waiting[turn] + mass if turn in waiting else mass

    def _play_out(self, line_up: LineUp, arrivals: dict[int, Mass]) -> list[Mass]:
        """The chance, summed over all rounds, of each turn's being taken in each cell."""
        hopeless = line_up.hopeless()
        stalemates = bool(hopeless.any())
        mass = np.zeros((2, *line_up.shape))
        visits = np.zeros((len(line_up.turns), *mass.shape))
        floor, visited = NEGLIGIBLE * sum(each[0].sum() for each in arrivals.values()), 0
        rounds = max(8 // len(line_up.turns), 1)  # between checks, as a check costs as much as a duel's turn does
        work = rounds * sum([turn.exchange.stay.work(mass.size // turn.exchange.cells) for turn in line_up.turns])
        for _ in range(0, MOST_EXCHANGES, rounds * len(line_up.turns)):
            for _ in range(rounds):
                for number, turn in enumerate(line_up.turns):
                    if number in arrivals:
                        mass = mass + arrivals.pop(number)
                    if stalemates:
                        self._stalemate += float(mass[0][hopeless].sum())
                        mass[:, hopeless] = 0
                    mass[1] += mass[0]
                    visits[number] += mass
                    mass = turn.played(mass)
            # Going on until no new cell is reached finds every ending that can happen, however unlikely.
            if mass[0].sum() <= floor and visited == (visited := int(np.count_nonzero(visits))):
                return list(visits)
            np.maximum(mass, _TINY, out=mass, where=mass > 0)
            self._work += work
            if self._work > MOST_WORK:
                raise _too_big("it goes on for too long")
        raise endless()


def endless() -> LimitExceeded:
    return LimitExceeded(f"this fight can last over {MOST_EXCHANGES:,} exchanges; give it less Health or healing")


def _line_ups(side: tuple[Fighter, ...]) -> int:
    """How many different lists of figures can be left of a side."""
    ending_with: dict[Fighter, int] = {}
    for fighter in side:
        ending_with[fighter] = 1 + sum(ending_with.values())
    return sum(ending_with.values())


def _too_big(why: str) -> LimitExceeded:
    return LimitExceeded(f"this fight is too big to solve exactly, since {why}; pass trials= to sample it instead")
