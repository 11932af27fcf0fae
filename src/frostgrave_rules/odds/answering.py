"""Turns the steps of a resolver into an answer, exact or sampled."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from frostgrave_rules.chance.answers import Odds
from frostgrave_rules.chance.distribution import Distribution, share
from frostgrave_rules.chance.sampling import Sampling
from frostgrave_rules.chance.sequences import Seen, Sequence, Step
from frostgrave_rules.odds.results import TargetOdds
from frostgrave_rules.odds.tables import enumerator_for

Answer = TypeVar("Answer", bound=Odds)


def answer(
    start: Hashable, steps: Iterable[Step], build: Callable[..., Answer], choices: object, sampling: Sampling | None
) -> Answer:
    """`build` takes what each step showed, and `trials=` and `seed=`."""
    sequence = Sequence(start, steps, enumerator_for(choices))
    if sampling is None:
        return build(sequence.solve(), trials=None, seed=None)
    layers, trials = sequence.sample(sampling, lambda so_far: _chances(build(so_far, trials=None, seed=None)))
    return build(layers, trials=trials, seed=sampling.seed)


def chance_that(seen: list[Seen], holds: Callable[[Any], object]) -> float:
    weights = [0.0, 0.0]
    for _, shown, weight in seen:
        weights[not holds(shown)] += weight
    return share(*weights)


def target_odds(name: str, seen: list[Seen], trials: int | None) -> TargetOdds:
    """From a step that shows an `Affected`."""
    return TargetOdds(
        name=name,
        takes_effect=chance_that(seen, lambda affected: affected.took_effect),
        hit=chance_that(seen, lambda affected: affected.hit),
        kill=chance_that(seen, lambda affected: not affected.figure.health),
        damage=Distribution.of([(affected.damage, weight) for _, affected, weight in seen], trials),
    )


def _chances(found: Odds) -> list[float]:
    return [row["value"] for row in found.to_records() if not row["measure"].endswith(".mean")]
