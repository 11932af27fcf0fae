"""Exact odds of a resolver, by running it once for every way that its dice can fall."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from math import factorial, gcd, lcm
from typing import Any, NamedTuple, TypeAlias

from frostgrave_rules._checks import whole
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import MOST_SIDES, Die, RollRequest, Who, totals
from frostgrave_rules.chance.source import Chance, Stage
from frostgrave_rules.errors import BadArgument, LimitExceeded

BRANCH_BUDGET = 30_000
MOST_ROLLS = 200


class Weights(NamedTuple):
    """Outcomes, each with its share of `total` equally likely ways."""

    outcomes: tuple[Any, ...]
    ways: tuple[int, ...]
    total: int

    @classmethod
    def of(cls, shares: Iterable[tuple[Hashable, int, int]]) -> "Weights":
        """From (outcome, numerator, denominator) triples that add up to 1."""
        shares = list(shares)
        total = lcm(*{denominator for _, _, denominator in shares})
        merged: dict[Hashable, int] = {}
        for outcome, numerator, denominator in shares:
            merged[outcome] = merged.get(outcome, 0) + numerator * (total // denominator)
        common = gcd(*merged.values())
        return cls(tuple(merged), tuple([ways // common for ways in merged.values()]), total // common)


Shortcut: TypeAlias = Callable[[Any, Choices | None], Weights | None]
"""Gives what `Chance.through` makes of a start value faster than enumeration would, or None if it cannot."""


class Enumerator:
    """Enumerates resolvers under one set of choices, and remembers their stages."""

    def __init__(
        self,
        choices: Choices | None = None,
        shortcut: Shortcut | None = None,
        budget: int = BRANCH_BUDGET,
        advice: str = "pass trials= to sample it instead",
    ) -> None:
        self._advice = advice
        self.choices = choices
        self._shortcut = shortcut
        self._budget = budget
        self._known: dict[Hashable, Weights] = {}

    def outcomes(self, resolver: Callable[["Branch"], Hashable]) -> Weights:
        branch = Branch(self)
        shares: list[tuple[Hashable, int, int]] = []
        covered = 0.0
        while True:
            shares.append((resolver(branch), branch.ways, branch.total))
            covered += branch.ways / branch.total
            if not branch.advance():
                return Weights.of(shares)
            # Judge the whole tree by the part seen so far, so that a hopeless one is refused at once.
            if len(shares) > self._budget or (len(shares) % 256 == 0 and len(shares) > 5 * self._budget * covered):
                raise self.too_big(f"its dice fall in more than {self._budget:,} ways")

    def through(self, stages: tuple[Stage, ...], start: Hashable) -> Weights:
        if (known := self._known.get((stages, start))) is None:
            known = self._shortcut(start, self.choices) if self._shortcut else None
            self._known[stages, start] = known = known or self._in_turn(stages, start)
        return known

    def after(self, stage: Stage, value: Hashable) -> Weights:
        return self.outcomes(lambda branch: stage(branch, value))

    def too_big(self, why: str) -> LimitExceeded:
        return LimitExceeded(f"too big to solve exactly, since {why}; {self._advice}")

    def _in_turn(self, stages: tuple[Stage, ...], start: Hashable) -> Weights:
        reached = Weights((start,), (1,), 1)
        for stage in stages:
            shares = []
            for value, ways in zip(reached.outcomes, reached.ways, strict=True):
                step = self.after(stage, value)
                whole_step = reached.total * step.total
                shares += [(to, ways * more, whole_step) for to, more in zip(step.outcomes, step.ways, strict=True)]
            reached = Weights.of(shares)
        return reached


class Branch(Chance):
    """Plays one path through the tree of rolls on each run. It is also `Dice`, for users' own resolvers."""

    reporting = False

    def __init__(self, enumerator: Enumerator) -> None:
        super().__init__(self, enumerator.choices)
        self._enumerator = enumerator
        self._taken: list[int] = []
        self._forks: list[int] = []
        self._depth = 0
        self.ways = self.total = 1

    def roll(self, request: RollRequest, /) -> int:
        self.total *= whole("a die's sides", request.sides, 1, MOST_SIDES)
        return self._fork(request.sides) + 1

    def throw(self, die: Die, who: Who, why: str) -> tuple[int, ...]:
        possible = totals(die)
        total, ways = possible[self._fork(len(possible))]
        self.ways *= ways
        self.total *= die.sides**die.number
        return (total,)

    def throw_many(self, die: Die, times: int, who: Who, why: str) -> tuple[list[tuple[int, ...]], bool]:
        possible = _best_of(die, times)
        best, matched, ways = possible[self._fork(len(possible))]
        self.ways *= ways
        self.total *= die.sides ** (die.number * times)
        return [(best,)], matched

    def through(self, stages: tuple[Stage, ...], start: Hashable) -> Any:
        weights = self._enumerator.through(stages, start)
        taken = self._fork(len(weights.ways))
        self.ways *= weights.ways[taken]
        self.total *= weights.total
        return weights.outcomes[taken]

    def note(self, entry: object) -> None:
        pass

    def advance(self) -> bool:
        """Move to the next path, if there is one."""
        if self._depth != len(self._taken):
            raise _unrepeatable()
        while self._taken and self._taken[-1] + 1 == self._forks[-1]:
            self._taken.pop()
            self._forks.pop()
        if self._taken:
            self._taken[-1] += 1
        self._depth, self.ways, self.total = 0, 1, 1
        return bool(self._taken)

    def _fork(self, prongs: int) -> int:
        if self._depth == len(self._taken):
            if self._depth == MOST_ROLLS:
                raise self._enumerator.too_big(f"it rolls more than {MOST_ROLLS} dice")
            self._taken.append(0)
            self._forks.append(prongs)
        elif self._forks[self._depth] != prongs:
            raise _unrepeatable()
        self._depth += 1
        return self._taken[self._depth - 1]


@cache
def _best_of(die: Die, times: int) -> list[tuple[int, bool, int]]:
    """The ways for each highest of several throws, with and without two that match."""
    found, lower = [], 0
    unlike = [1] + [0] * times  # the ways for each size of set of different, lower totals
    for total, ways in sorted(totals(die)):
        apart = factorial(times) * ways * unlike[times - 1]
        found += [(total, False, apart), (total, True, (lower + ways) ** times - lower**times - apart)]
        unlike = [1] + [unlike[size] + ways * unlike[size - 1] for size in range(1, times + 1)]
        lower += ways
    return [each for each in found if each[2]]


def _unrepeatable() -> BadArgument:
    return BadArgument("the resolver asked for other dice after the same rolls; it must depend on its dice alone")
