"""Many games between two warbands."""

from concurrent.futures import Executor
from math import sqrt
from typing import Any, NamedTuple

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules.chance.dice import seed_or_drawn
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import State, Table, report, start
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.play import jobs
from frostgrave_rules.play.parcels import Parcel
from frostgrave_rules.play.playing import final_state, game
from frostgrave_rules.play.records import Record
from frostgrave_rules.play.results import Average, Comparison, Match, Side, Survival
from frostgrave_rules.play.seating import USUAL_BOT, Maker, Makers, made, makers_for
from frostgrave_rules.play.seeds import derived, job_seed

USUAL_GAMES = 100


def match(
    first: Warband,
    second: Warband,
    *,
    games: int = USUAL_GAMES,
    seed: int | None = None,
    bots: Makers = USUAL_BOT,
    scenario: str = "Standard",
    rules: Ruleset | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: jobs.Progress | None = None,
) -> Match:
    """Play many games, each on a fresh table, with the warbands changing seats. Ctrl-C gives the games so far.

    Args:
        seed: It decides every game. By default one is drawn, and kept in the result.
        bots: One for both warbands, or one each: a name, or a function that makes a bot from a seed.
        executor: Where to play. The answer is the same wherever that is.
        workers: How many processes to start; or, with an executor, how many workers it has.
        progress: Called with the games done and the games asked for.
    """
    fixture, games, seed = _fixture(first, second, bots, scenario, rules), _games(games), seed_or_drawn(seed)
    run = jobs.run(
        fixture, _added, _Tally({}), count=games, seed=seed, executor=executor, workers=workers, progress=progress
    )
    return _match(fixture, run.tally, run, games, seed)


def compare(
    first: Warband,
    second: Warband,
    *,
    against: Warband,
    games: int = USUAL_GAMES,
    seed: int | None = None,
    bots: Makers = USUAL_BOT,
    scenario: str = "Standard",
    rules: Ruleset | None = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: jobs.Progress | None = None,
) -> Comparison:
    """How much more often `second` beats a third warband than `first` does, from two matches with the same seeds.

    The arguments are those of `match`. Of two bots, the last plays `against`.
    """
    one = _fixture(first, against, bots, scenario, rules)
    pair = _Pair(one, _fixture(second, against, one.bots, scenario, rules))
    games, seed = _games(games), seed_or_drawn(seed)
    empty: tuple[_Tally, ...] = (_Tally({}),) * 3
    run = jobs.run(
        pair, _each_added, empty, count=games, seed=seed, executor=executor, workers=workers, progress=progress
    )
    of_first, of_second, paired = run.tally
    return Comparison(
        first=_match(pair.first, of_first, run, games, seed),
        second=_match(pair.second, of_second, run, games, seed),
        pairs=paired.of("pairs"),
        gained=paired.of("gained"),
        lost=paired.of("lost"),
    )


def match_game(
    first: Warband,
    second: Warband,
    number: int,
    *,
    seed: int,
    bots: Makers = USUAL_BOT,
    scenario: str = "Standard",
    rules: Ruleset | None = None,
) -> Record:
    """One game of the match with these arguments, played alone. They count from 0, and in odd ones `second` is Red."""
    number = _checks.whole("number", number, 0, jobs.MOST_JOBS - 1)
    return game(**_fixture(first, second, bots, scenario, rules).settings(number, job_seed(seed, number)))


class _Tally(NamedTuple):
    """Sums of whole numbers, for one game or for many."""

    counts: dict[tuple[object, ...], int]
    unmodelled: tuple[str, ...] = ()

    def of(self, *what: object) -> int:
        return self.counts.get(what, 0)


def _added(old: _Tally, new: _Tally) -> _Tally:
    counts = old.counts | {what: old.of(*what) + count for what, count in new.counts.items()}
    return _Tally(counts, tuple(dict.fromkeys(old.unmodelled + new.unmodelled)))


def _each_added(old: tuple[_Tally, ...], new: tuple[_Tally, ...]) -> tuple[_Tally, ...]:
    return tuple(map(_added, old, new))


def _seats(number: int) -> tuple[int, int]:
    """Which warband is Red in this game, and which is Blue."""
    return (1, 0) if number % 2 else (0, 1)


@frozen
class _Fixture:
    """The job of playing one game of a match."""

    parcel: Parcel
    bots: tuple[Maker, ...]
    scenario: str

    def settings(self, number: int, seed: int) -> dict[str, Any]:
        seats = _seats(number)
        return {
            "warbands": [self.parcel.warbands[side] for side in seats],
            "bots": [made(self.bots[side], derived(seed, f"bot {player}")) for player, side in enumerate(seats)],
            "seed": seed,
            "scenario": self.scenario,
            "rules": self.parcel.rules,
        }

    def __call__(self, number: int, seed: int) -> _Tally:
        return _counted(final_state(**self.settings(number, seed)), _seats(number))


@frozen
class _Pair:
    """The job of playing the same game with each of two warbands."""

    first: _Fixture
    second: _Fixture

    def __call__(self, number: int, seed: int) -> tuple[_Tally, ...]:
        first, second = self.first(number, seed), self.second(number, seed)
        if first.of("truncated") or second.of("truncated"):
            return first, second, _Tally({})
        change = second.of("wins", 0) - first.of("wins", 0)
        return first, second, _Tally({("pairs",): 1, ("gained",): int(change > 0), ("lost",): int(change < 0)})


def _counted(state: State, seats: tuple[int, int]) -> _Tally:
    result = report(state)
    if result.truncated:
        return _Tally({("truncated",): 1}, state.unmodelled)
    counts: dict[tuple[object, ...], int] = {("draws",) if result.winner is None else ("wins", seats[result.winner]): 1}
    for side, each in zip(seats, result.warbands, strict=True):
        counts |= {("fell", side, member): 1 for member in each.fallen}
        for what, count in (("treasure", each.treasure), ("casualties", len(each.fallen))):
            counts |= {(what, side): count, (what, side, "squared"): count**2}
    return _Tally(counts, state.unmodelled)


def _fixture(first: Warband, second: Warband, bots: Makers, scenario: str, rules: Ruleset | None) -> _Fixture:
    # Bad input is refused here, once, rather than failing every game.
    opening = start([first, second], Table(), scenario=scenario, rules=rules)
    if opening.rules.options.solo:
        raise BadArgument("a match counts wins, and with the option solo there is no winner: play a game or a campaign")
    return _Fixture(Parcel(opening.warbands, opening.rules), makers_for(bots, 2), opening.scenario)


def _games(games: int) -> int:
    return _checks.whole("games", games, 1, jobs.MOST_JOBS)


def _match(fixture: _Fixture, tally: _Tally, run: jobs.Run[Any], asked: int, seed: int) -> Match:
    finished = tally.of("wins", 0) + tally.of("wins", 1) + tally.of("draws")
    return Match(
        sides=(_side(fixture, tally, 0, finished), _side(fixture, tally, 1, finished)),
        scenario=fixture.scenario,
        seed=seed,
        asked=asked,
        draws=tally.of("draws"),
        truncated=tally.of("truncated"),
        failures=run.failures,
        stopped=run.stopped,
        unmodelled=tally.unmodelled,
    )


def _side(fixture: _Fixture, tally: _Tally, side: int, finished: int) -> Side:
    warband, maker = fixture.parcel.warbands[side], fixture.bots[side]

    def average(what: str) -> Average | None:
        if not finished:
            return None
        total, squares = tally.of(what, side), tally.of(what, side, "squared")
        spread = (finished * squares - total**2) / (finished * max(1, finished - 1))
        return Average(mean=total / finished, deviation=sqrt(spread))

    return Side(
        name=warband.name,
        bot=maker if isinstance(maker, str) else getattr(maker, "__name__", type(maker).__name__),
        wins=tally.of("wins", side),
        treasure=average("treasure"),
        casualties=average("casualties"),
        figures=tuple(
            Survival(id=each.id, name=each.name, survived=finished - tally.of("fell", side, each.id))
            for each in warband.fielded
        ),
    )
