"""The odds of a roll on a chart, by running its resolver for every way that the dice can fall."""

import inspect
from collections.abc import Callable
from typing import Any, Unpack

import numpy as np

from frostgrave_rules._names import shown
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.chance.enumeration import Branch, Enumerator, Weights
from frostgrave_rules.chance.sampling import Counts, tally
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer.battles import nerves
from frostgrave_rules.warhammer.battles.regiments import RegimentLike
from frostgrave_rules.warhammer.keywords import check_keywords
from frostgrave_rules.warhammer.odds.results import OutcomeOdds
from frostgrave_rules.warhammer.odds.tallies import Method, sampling_of, split
from frostgrave_rules.warhammer.results import Outcome
from frostgrave_rules.warhammer.rules import Ruleset


class _Surroundings(nerves.Surroundings, Method, total=False):
    pass


def of(resolver: Callable[..., Outcome], /, *args: Any, **told: Any) -> OutcomeOdds:
    """The odds of each `outcome` of a resolver, given its arguments without `dice`."""
    arguments, method = split(told)
    _check_call(resolver, args, arguments)
    working: dict[str, None] = {}
    left: dict[str, None] = {}

    def outcome(dice: Branch) -> str:
        result = resolver(*args, dice=dice, **arguments)
        if not isinstance(result, Outcome):
            raise BadArgument(f"odds.of needs a resolver that gives an Outcome, not {shown(result)}")
        for event in result.events[:1]:
            words = ", ".join([event.what, *map(str, event.modifiers)])
            working[f"{event.who}: {words}" if event.who else words] = None
        left.update(dict.fromkeys(result.unmodelled))
        return result.outcome

    found = Enumerator(advice="loop the resolver instead").outcomes(outcome)
    name = getattr(resolver, "__name__", "roll").replace("_", " ").capitalize()
    question = ": ".join(filter(None, [name, ", ".join(map(str, args))]))
    return of_weights(question, found, method, working=tuple(working), unmodelled=tuple(left))


def _check_call(resolver: object, args: tuple[Any, ...], arguments: dict[str, Any]) -> None:
    if not callable(resolver):
        raise BadArgument(f"odds.of needs a resolver, such as warhammer.break_door, not {shown(resolver)}")
    if "dice" in arguments:
        raise BadArgument("odds take no dice, as they try every way that the dice can fall")
    check_keywords(resolver, arguments, also=tuple(Method.__annotations__))
    try:
        inspect.signature(resolver).bind(*args, dice=None, **arguments)
    except TypeError as error:
        raise BadArgument(f"odds.of cannot roll {getattr(resolver, '__name__', 'this')}: {error}") from None


def of_weights(question: str, found: Weights, method: Method, **remarks: Any) -> OutcomeOdds:
    ways, trials, sampling = list(found.ways), None, sampling_of(method)
    if sampling:

        def play(generator: np.random.Generator, size: int) -> Counts:
            return tally(generator, found, size)

        counts, trials = sampling.run(play, lambda so_far: (so_far / so_far.sum()).tolist())
        ways = counts.tolist()
    outcomes = Distribution.of(zip(found.outcomes, ways, strict=True), trials)
    seed = sampling.seed if sampling else None
    return OutcomeOdds(question=question, outcomes=outcomes, trials=trials, seed=seed, **remarks)


def fear_test(
    unit: RegimentLike,
    enemy: RegimentLike,
    *,
    when: str = "charged",
    distance: float = 0,
    rules: Ruleset | None = None,
    **method: Unpack[Method],
) -> OutcomeOdds:
    """The odds of `warhammer.fear_test`."""
    check_keywords(fear_test, method)
    return of(nerves.fear_test, unit, enemy, when=when, distance=distance, rules=rules, **method)


def terror_test(
    unit: RegimentLike,
    enemy: RegimentLike,
    *,
    distance: float = 0,
    rules: Ruleset | None = None,
    **method: Unpack[Method],
) -> OutcomeOdds:
    """The odds of `warhammer.terror_test`."""
    check_keywords(terror_test, method)
    return of(nerves.terror_test, unit, enemy, distance=distance, rules=rules, **method)


def frenzy_test(unit: RegimentLike, *, rules: Ruleset | None = None, **method: Unpack[Method]) -> OutcomeOdds:
    """The odds of `warhammer.frenzy_test`."""
    check_keywords(frenzy_test, method)
    return of(nerves.frenzy_test, unit, rules=rules, **method)


def stupidity_test(unit: RegimentLike, *, rules: Ruleset | None = None, **method: Unpack[Method]) -> OutcomeOdds:
    """The odds of `warhammer.stupidity_test`."""
    check_keywords(stupidity_test, method)
    return of(nerves.stupidity_test, unit, rules=rules, **method)


def morale_test(unit: RegimentLike, *, rules: Ruleset | None = None, **told: Unpack[_Surroundings]) -> OutcomeOdds:
    """The odds of `warhammer.morale_test`."""
    check_keywords(morale_test, told)
    return of(nerves.morale_test, unit, rules=rules, **told)
