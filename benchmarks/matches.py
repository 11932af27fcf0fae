"""Matches: a game against plies of python-chess, two workers against one, and memory against the number of games."""

import gc
import time
import tracemalloc

from games import PLIES, WARBANDS, chess_plies
from timing import Measure, best, empty_caches

import frostgrave_rules as fg
from frostgrave_rules import play

GAMES = 40
FEW, MANY = 20, 200


def match(games, seed, **settings):
    result = play.match(*WARBANDS, games=games, seed=seed, **settings)
    assert result.games == games, result
    return result


def wall_seconds(workers):
    empty_caches()  # or forked workers would start with these very tables worked out
    start = time.perf_counter()
    match(GAMES, 2, workers=workers)
    return time.perf_counter() - start


def bytes_held(games):
    """The most that the process which keeps the tally holds at once, over games of one turn."""
    gc.collect()
    tracemalloc.start()
    match(games, 3, workers=2, rules=fg.ruleset(turn_limit=1))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def measure():
    match(2, 0)  # loads the books
    (plies,) = best(chess_plies, runs=3)
    (seconds,) = best(lambda: match(GAMES, 1), runs=1)
    game, ply = seconds / GAMES, plies / PLIES
    yield Measure("A greedy game, in chess plies", game / ply, f"{1 / game:.1f} games a second", at_most=3000, unit="")
    one, two = wall_seconds(1), wall_seconds(2)
    yield Measure("Two workers against one", one / two, f"{GAMES} games in {one:.1f} s and {two:.1f} s", at_least=1.7)
    bytes_held(2)  # imports what a pool needs
    few, many = bytes_held(FEW), bytes_held(MANY)
    detail = f"{few / 1000:,.0f} kB for {FEW} games, {many / 1000:,.0f} kB for {MANY}"
    yield Measure("A match's memory with ten times the games", many / few, detail, at_most=1.5)
