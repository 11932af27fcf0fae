"""The weighted outcomes of one contest, from the resolver's own functions."""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from attrs import field, fields, frozen

from frostgrave_rules.chance.choices import Choices, ScriptedChoices, as_choices
from frostgrave_rules.chance.dice import totals
from frostgrave_rules.chance.enumeration import Enumerator, Weights
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.resolve.contests import (
    Contest,
    Rolled,
    declare,
    outcome,
    settle,
    stages,
    strikes,
    tie_broken,
    winner,
)
from frostgrave_rules.resolve.damage import Blow, Strike
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.rolls import Roll, Roller

_BUDGET = 200_000
# Sampling plays from these same tables, so trials= alone would not help.
_ADVICE = "leave out some one-use items, or sample the resolver itself with odds.of(..., trials=)"
_OF_ONE_SIDE = ("attacker", "defender", "attack", "riposte")
_TERMS = attrgetter(*[each.name for each in fields(Contest) if each.name not in _OF_ONE_SIDE])
_PARTS_OF_BLOW = attrgetter(*[each.name for each in fields(Blow)])


def enumerator_for(choices: object) -> Enumerator:
    if isinstance(choices, ScriptedChoices):
        raise BadArgument("odds need choices that answer the same question the same way, which a script does not")
    return Enumerator(as_choices(choices), _shortcut, _BUDGET, _ADVICE)


def table(contest: Contest, enumerator: Enumerator) -> Weights:
    if contest.foregone:
        return Weights((contest.foregone,), (1,), 1)
    return enumerator.through(stages(contest), contest)


def _shortcut(start: object, choices: Choices | None) -> Weights | None:
    """Two rolls decide a contest, or all but its triggers, unless `choices` can spend something on them."""
    if (
        isinstance(start, Contest)
        and not start.decoys
        and not (start.is_fated if choices is None else start.offers_choices)
    ):
        return (
            _with_triggers(start, Enumerator(choices, None, _BUDGET, _ADVICE))
            if start.triggers or start.tie_break
            else _by_two_rolls(start)
        )
    return None


def _with_triggers(start: Contest, enumerator: Enumerator) -> Weights:
    """A losing roll matters only as far as triggers can tell it from another, so one of each kind is played out."""
    ((contest, declared),) = enumerator.after(declare, start).outcomes
    spans = [
        span
        for each in contest.triggers
        for span in (each.primed.trigger.natural, each.primed.trigger.foe_natural)
        if span
    ]

    def kinds(roller: Roller) -> list[tuple[Roll, int, Hashable]]:
        return [
            (it, ways, (it.natural == contest.critical, *[span[0] <= it.natural <= span[-1] for span in spans]))
            for it, ways in [(roller.showing(n), ways) for n, ways in totals(roller.die)]
        ]

    alike: dict[Hashable, tuple[Roll, Roll]] = {}
    counted = Counter[Hashable]()
    for (attack, ways, ours), (defence, more, theirs) in product(kinds(contest.attacker), kinds(contest.defender)):
        attack, defence = tie_broken(contest, attack, defence)
        won = winner(contest, attack, defence)
        kind = (
            won,
            ours if won is Winner.DEFENDER else (attack.natural, attack.total),
            theirs if won is Winner.ATTACKER else (defence.natural, defence.total),
        )
        alike.setdefault(kind, (attack, defence))
        counted[kind] += ways * more
    shares, total = [], counted.total()
    for key, pair in alike.items():
        after = enumerator.after(settle, Rolled(contest, *pair, declared))
        shares += [
            (each, counted[key] * n, total * after.total) for each, n in zip(after.outcomes, after.ways, strict=True)
        ]
    return Weights.of(shares)


@lru_cache(maxsize=1024)
def _by_two_rolls(contest: Contest) -> Weights:
    ours, theirs = _rolls(contest.attacker), _rolls(contest.defender)
    terms = _TERMS(contest)
    attacks, ripostes = (
        _strikes(_Question((terms, blow and _PARTS_OF_BLOW(blow), rolls.numbers), contest, ours, theirs, alone))
        for blow, rolls, alone in ((contest.attack, ours, Winner.ATTACKER), (contest.riposte, theirs, Winner.DEFENDER))
    )
    failures = contest.attacker.fails_on, contest.defender.fails_on
    counted = _winners(_Question((terms, ours.numbers, theirs.numbers, failures), contest, ours, theirs))
    total = sum(counted.values())
    return Weights.of(
        [
            (outcome(won, attacks[first], ripostes[second]), ways, total)
            for (won, first, second), ways in counted.items()
        ]
    )


class _Rolls(NamedTuple):
    """Every roll that a figure can make."""

    made: list[Roll]
    numbers: tuple[tuple[int, int, int], ...]
    """The natural roll, the total and the number of ways of each."""


def _rolls(roller: Roller) -> _Rolls:
    made = [roller.showing(natural) for natural, _ in totals(roller.die)]
    pairs = zip(made, totals(roller.die), strict=True)
    return _Rolls(made, tuple([(roll.natural, roll.total, ways) for roll, (_, ways) in pairs]))


@frozen
class _Question:
    """A contest that compares equal to any other with the same `numbers`, so that the two can share some work."""

    numbers: Hashable
    contest: Contest = field(eq=False)
    ours: _Rolls = field(eq=False)
    theirs: _Rolls = field(eq=False)
    striker: Winner = field(eq=False, default=Winner.BOTH)


@lru_cache(maxsize=1024)
def _strikes(asked: _Question) -> dict[int | None, Strike | None]:
    """One side's strike, by the place of its roll. It does not depend on the other side's roll."""
    contest, alone, ours, theirs = asked.contest, asked.striker, asked.ours.made, asked.theirs.made
    if alone is Winner.ATTACKER:
        return {None: None} | {n: strikes(contest, alone, roll, theirs[0])[0] for n, roll in enumerate(ours)}
    return {None: None} | {n: strikes(contest, alone, ours[0], roll)[1] for n, roll in enumerate(theirs)}


@lru_cache(maxsize=1024)
def _winners(asked: _Question) -> dict[tuple[Winner, int | None, int | None], int]:
    """The ways for each winner, with the places of the two rolls. A loser's is None, as it does not matter."""
    counted: dict[tuple[Winner, int | None, int | None], int] = {}
    contest, attacker, defender = asked.contest, Winner.ATTACKER, Winner.DEFENDER
    theirs = list(enumerate(zip(asked.theirs.made, [ways for *_, ways in asked.theirs.numbers], strict=True)))
    for first, (attack, (*_, ways)) in enumerate(zip(asked.ours.made, asked.ours.numbers, strict=True)):
        for second, (defence, more) in theirs:
            won = winner(contest, attack, defence)
            way = won, None if won is defender else first, None if won is attacker else second
            counted[way] = counted.get(way, 0) + ways * more
    return counted
