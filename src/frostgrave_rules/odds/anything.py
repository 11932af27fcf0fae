"""Odds of a resolver that the user writes."""

from collections import Counter
from collections.abc import Callable, Hashable

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.chance.dice import Dice, SeededDice
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.chance.enumeration import BRANCH_BUDGET, Enumerator
from frostgrave_rules.chance.sampling import Progress, Sampling
from frostgrave_rules.errors import BadArgument


def of(
    resolver: Callable[[Dice], Hashable],
    *,
    budget: int = BRANCH_BUDGET,
    trials: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Distribution:
    """The chance of each value that a function of dice can return.

    It is run once for every way that its dice can fall, which suits up to three d20; past `budget` ways it raises
    `LimitExceeded`. With `trials` it is run that many times instead, in plain Python.
    """
    if not callable(resolver):
        raise BadArgument(f"resolver must be a function of dice, not {shown(resolver)}")

    def run(dice: Dice) -> Hashable:
        value = resolver(dice)
        try:
            hash(value)
        except TypeError:
            raise BadArgument(f"the resolver must return a hashable value, not {shown(value)}") from None
        return value

    if sampling := Sampling.checked(trials, seed, None, progress):
        dice, counts = SeededDice(sampling.seed), Counter[Hashable]()
        for done in range(1, sampling.trials + 1):
            counts[run(dice)] += 1
            if progress and (done % 1000 == 0 or done == sampling.trials):
                progress(done, sampling.trials)
        return Distribution.of(counts.items(), sampling.trials)
    weights = Enumerator(budget=_checks.whole("budget", budget, 1, 10**8)).outcomes(run)
    return Distribution.of(zip(weights.outcomes, weights.ways, strict=True))
