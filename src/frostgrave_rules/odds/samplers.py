"""Monte Carlo for a fight to the finish. Every trial is played, exchange by exchange, with array operations."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate, count, pairwise
from math import lcm
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from frostgrave_rules.chance.sampling import CHUNK, Counts, Sampling, draws
from frostgrave_rules.model.sheets import Sheet
from frostgrave_rules.odds.arena import FALLEN, Arena, Bout, Fighter, Indices, Support
from frostgrave_rules.odds.operators import Exchange
from frostgrave_rules.odds.solver import MOST_EXCHANGES, MOST_PAIR_CELLS, Endings, LineUp, Solver, endless
from frostgrave_rules.resolve.changes import NO_CHANGE, Change

_SCOUTS = 4
_MOST_TABLED = 6_000_000

Play: TypeAlias = Callable[["np.random.Generator", int], Counts]
"""Plays so many trials, and gives the fields of `Endings`."""


def sample(arena: Arena, sampling: Sampling) -> tuple[Endings, int]:
    figures = len(arena.sides[0]) + len(arena.sides[1])
    play = (_duel_tables(arena) if figures == 2 else None) or _Brawl(arena).play
    # A few uncounted trials find an endless fight long before a whole chunk of them would.
    play(np.random.default_rng(sampling.seed), _SCOUTS)
    chunk = min(CHUNK, 16 * CHUNK // figures)
    counts, trials = sampling.run(play, lambda so_far: (so_far[:4] / so_far[:4].sum()).tolist(), chunk)
    return Endings(*counts.tolist()), trials


def _duel_tables(arena: Arena) -> Play | None:
    """A duel as one table for each turn, from (cell, dice) to the next cell. None if those would be too big."""
    if len(arena.sides[0][0].states) * len(arena.sides[1][0].states) > MOST_PAIR_CELLS:
        return None
    solver = Solver(arena)  # for its exchanges alone; nothing is solved
    line_up = LineUp(solver, arena.sides)
    exchanges = [turn.exchange for turn in line_up.turns]
    exchanges.append(solver.exchange(arena.opening, 0) if arena.opening else exchanges[0])
    ways = lcm(*[total for exchange in exchanges for *_, total in exchange.blocks])
    if ways * exchanges[0].cells > _MOST_TABLED:
        return None
    hopeless = line_up.hopeless().ravel()
    tabled = {exchange: _tabled(exchange, ways, hopeless) for exchange in dict.fromkeys(exchanges)}
    *turns, opening = [tabled[exchange] for exchange in exchanges]

    def play(generator: np.random.Generator, size: int) -> Counts:
        counts = [0] * 6
        rows = opening.take(draws(generator, ways, size))
        for made in range(1, MOST_EXCHANGES):
            going = rows.compress(rows >= 0)
            # The endings are -1 to -4 in the order of `Endings`, so each is the step between two counts.
            below = [len(rows) - len(going), *[int(np.count_nonzero(rows < -ending)) for ending in (1, 2, 3)], 0]
            for ending, (more, fewer) in enumerate(pairwise(below)):
                counts[ending] += more - fewer
            counts[4] += (below[0] - below[3]) * made
            counts[5] += (below[0] - below[3]) * made**2
            if not len(going):
                return np.array(counts)
            going += draws(generator, ways, len(going))
            rows = turns[made % 2].take(going)
        raise endless()

    return play


def _tabled(exchange: Exchange, ways: int, hopeless: NDArray[np.bool_]) -> NDArray[np.int32]:
    """For each cell and each way that the dice fall: the start of the next cell's row, or an ending."""
    goes_on = np.where(hopeless, -4, np.arange(exchange.cells) * ways)
    codes = np.concatenate([goes_on, [-1] * exchange.firsts, [-2] * exchange.seconds, [-3]]).astype(np.int32)
    table = np.empty((exchange.cells, ways), np.int32)
    for cells, places, shares, total in exchange.blocks:
        table[cells] = codes[places].repeat(np.array(shares) * (ways // total), axis=1)
    return table.ravel()


class _Brawl:
    """Any number of figures. Each trial holds a state for each, numbered across all of them; 0 is a fallen figure."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._sheets: list[tuple[Fighter, Sheet]] = []
        self._changes: dict[Change, int] = {}
        self._first: dict[Fighter, int] = {}
        states = 1
        for fighter in dict.fromkeys(arena.sides[0] + arena.sides[1]):
            self._first[fighter], states = states, states + len(fighter.states)
            for sheet, changes in fighter.after.items():
                self._sheets.append((fighter, sheet))
                self._changes.update(dict.fromkeys(changes, 0))
        self._changes = {change: number for number, change in enumerate(self._changes)}
        self._sheet_of, self._after = self._transitions(states)
        self._bonuses: dict[tuple[Support, bool], int] = {}
        self._support = {
            (side, charge): self._support_numbers(side, charge) for side in (0, 1) for charge in (False, True)
        }
        self._rows: dict[int, int] = {}
        self._bounds, self._outcomes, self._inert = np.empty(0), np.empty((0, 2), np.intp), np.empty(0, bool)

    def _transitions(self, states: int) -> tuple[Indices, Indices]:
        sheet_of, after = np.zeros(states, np.intp), np.zeros((states, len(self._changes)), np.intp)
        for number, (fighter, sheet) in enumerate(self._sheets):
            members = np.array(fighter.by_sheet[sheet]) + self._first[fighter]
            sheet_of[members] = number
            for change, listed in fighter.after[sheet].items():
                results = np.array(listed)
                after[members, self._changes[change]] = np.where(results == FALLEN, 0, results + self._first[fighter])
        return sheet_of, after

    def play(self, generator: np.random.Generator, size: int) -> Counts:
        ours, theirs = self._arena.sides
        states = np.array([self._first[fighter] for fighter in ours + theirs]).repeat(size).reshape(-1, size)
        made, counts = np.zeros(size, np.int64), np.zeros(6, np.int64)
        for round_number in count():
            if made.max() > MOST_EXCHANGES:
                raise endless()
            sides, lively = (states[: len(ours)], states[len(ours) :]), np.zeros(len(made), bool)
            standing = [np.count_nonzero(side, axis=0) for side in sides]
            for side in (0, 1):
                for place in range(len(sides[side])):
                    opening = self._arena.opening is not None and not (round_number or side or place)
                    trials = np.flatnonzero((sides[side][place] > 0) & (standing[1 - side] > 0))
                    made[trials] += 1
                    lively[trials] |= self._exchange(generator, sides, standing, side, place, trials, opening) | opening
            ours_up, theirs_up = standing[0] > 0, standing[1] > 0
            ended = ~(ours_up & theirs_up)
            # A round in which no exchange could change anything will come round for ever.
            endings = [ours_up & ended, theirs_up & ended, ~(ours_up | theirs_up), ~(ended | lively)]
            counts += [*map(np.count_nonzero, endings), made[ended].sum(), (made[ended] ** 2).sum()]
            states, made = states[:, lively & ~ended], made[lively & ~ended]
            if not len(made):
                break
        return counts

    def _exchange(
        self,
        generator: np.random.Generator,
        sides: tuple[Indices, Indices],
        standing: list[Indices],
        side: int,
        place: int,
        trials: Indices,
        charging: bool,
    ) -> NDArray[np.bool_]:
        """One figure attacks in each of these trials. Gives whether anything could have come of it."""
        friends, foes = sides[side], sides[1 - side]
        targets = (foes[:, trials] > 0).argmax(axis=0)
        attackers, defenders = friends[place, trials], foes[targets, trials]
        support = self._support[side, charging][standing[side][trials], standing[1 - side][trials]]
        sheets = len(self._sheets)
        rows = self._rows_for((support * sheets + self._sheet_of[attackers]) * sheets + self._sheet_of[defenders])
        changes = self._outcomes[np.searchsorted(self._bounds, 2 * rows + generator.random(len(trials)), "right")]
        friends[place, trials] = attackers = self._after[attackers, changes[:, 0]]
        foes[targets, trials] = defenders = self._after[defenders, changes[:, 1]]
        standing[side][trials] -= attackers == 0
        standing[1 - side][trials] -= defenders == 0
        return ~self._inert[rows]

    def _support_numbers(self, side: int, charging: bool) -> Indices:
        """A number for the support in an attack, by how many friends and how many foes are standing."""
        friends, foes = len(self._arena.sides[side]), len(self._arena.sides[1 - side])
        numbers = np.zeros((friends + 1, foes + 1), np.intp)
        for ours, theirs in np.ndindex(friends, foes):
            support = self._arena.support(side, ours + 1, theirs + 1)
            numbers[ours + 1, theirs + 1] = self._bonuses.setdefault((support, charging), len(self._bonuses))
        return numbers

    def _rows_for(self, keys: Indices) -> Indices:
        """The rows of the tables for these keys, adding any that are new."""
        present = np.flatnonzero(np.bincount(keys))
        new = [key for key in present.tolist() if key not in self._rows]
        if new:
            bounds, outcomes, inert = zip(*map(self._row, new), strict=True)
            self._bounds = np.concatenate([self._bounds, *bounds])
            self._outcomes = np.concatenate([self._outcomes, *outcomes])
            self._inert = np.concatenate([self._inert, inert])
        rows = np.zeros(keys.max(initial=0) + 1, np.intp)
        rows[present] = [self._rows[key] for key in present.tolist()]
        return rows[keys]

    def _row(self, key: int) -> tuple[list[float], list[tuple[int, int]], bool]:
        """Row n takes draws from 2n to 2n + 1. The gap after it keeps rounding from reaching the next row."""
        row = self._rows[key] = len(self._rows)
        rest, second = divmod(key, len(self._sheets))
        support, first = divmod(rest, len(self._sheets))
        (attacker, ours), (defender, theirs) = self._sheets[first], self._sheets[second]
        weights = self._arena.table(Bout(attacker, defender, *list(self._bonuses)[support]), ours, theirs)
        bounds = [2 * row + so_far / weights.total for so_far in accumulate(weights.ways[:-1])]
        outcomes = [(self._changes[each.attacker], self._changes[each.defender]) for each in weights.outcomes]
        inert = all(each.attacker == each.defender == NO_CHANGE for each in weights.outcomes)
        return [*bounds, 2 * row + 1.5], outcomes, inert
