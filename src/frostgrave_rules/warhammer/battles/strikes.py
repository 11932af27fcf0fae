"""The steps for so many like blows at one side. Some spells keep them from being rolled all at once."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve, frozen

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer.battles.blows import Blow
from frostgrave_rules.warhammer.battles.counting import Count, Flag
from frostgrave_rules.warhammer.battles.fray import Fray, Step, harm
from frostgrave_rules.warhammer.results import Throw


@frozen
class Passing:
    """A throw as a try, which gives 1 if it passes."""

    throw: Throw

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return (int(self.throw.passes(chance)),)


def strikes(n: int, blow: Blow, times: Callable[[Fray], Count]) -> Iterator[Step]:
    """Against a ward that one failure breaks, they go one at a time until it does."""
    if blow.frail_ward is None:
        yield Step(partial(harm, n), blow, times)
        return
    yield Step(partial(_queue, n, times))
    yield Step(partial(_try_the_ward, n), blow, partial(_warded, n), repeats=True)
    yield Step(partial(harm, n), blow.unwarded(), partial(_pending, n))
    yield Step(partial(_clear, n))


def halved_strikes(n: int, blow: Blow, times: Callable[[Fray], Count], round_up: bool) -> Iterator[Step]:
    """Only every second hit of the round goes on to its throw to kill."""
    assert blow.hit
    yield Step(partial(_halve, n, round_up), Passing(blow.hit), times)
    yield from strikes(n, evolve(blow, hit=None), partial(_pending, n))
    yield Step(partial(_clear, n))


def _queue(n: int, times: Callable[[Fray], Count], fray: Fray) -> None:
    fray.sides[n].pending = 1 * times(fray)


def _clear(n: int, fray: Fray) -> None:
    fray.sides[n].pending = 0


def _pending(n: int, fray: Fray) -> Count:
    return fray.sides[n].pending


def _warded(n: int, fray: Fray) -> Flag:
    return (fray.sides[n].pending > 0) & (fray.sides[n].exposed == 0)


def _try_the_ward(n: int, fray: Fray, wounds: Count, slain: Count, drains: Count) -> None:
    side = fray.sides[n]
    side.pending = side.pending - _warded(n, fray)
    side.exposed = side.exposed + (wounds + slain > 0)
    harm(n, fray, wounds, slain, drains)


def _halve(n: int, round_up: bool, fray: Fray, hits: Count) -> None:
    side = fray.sides[n]
    side.pending = (side.odd_hit + hits + round_up) // 2 - (side.odd_hit + round_up) // 2
    side.odd_hit = (side.odd_hit + hits) % 2
