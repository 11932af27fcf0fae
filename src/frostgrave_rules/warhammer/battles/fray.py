"""A volley or a round of combat as a list of steps, which a resolver rolls and the odds solve or sample.

A step makes one kind of try so many times, and then does arithmetic with the sum of what came of them.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from attrs import define, evolve

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer.battles.charms import without
from frostgrave_rules.warhammer.battles.counting import Count, least, most, pick
from frostgrave_rules.warhammer.battles.regiments import Regiment, wounds_each
from frostgrave_rules.warhammer.results import Event
from frostgrave_rules.warhammer.rules import Ruleset

STANDS, WITHDREW, ROUTED, DESTROYED = range(4)
FATES = ("stands", "withdrew", "routed", "destroyed")


@define(kw_only=True)
class Side:
    """What can change about a regiment. See `Regiment` for those that it shares."""

    models: Count
    wounds_carried: Count = 0
    drained: Count = 0
    regenerating: Count = 0
    pushed_back: Count = 0
    lapping: Count = 0
    auras: Count = 0
    fate: Count = STANDS
    exposed: Count = 0
    """Whether a ward that one failure breaks has failed."""
    faded: Count = 0
    """Whether a charm that can wear off has done so."""
    # For one round or volley.
    began: Count = 0
    fighting: Count = 0
    flanked: Count = 0
    confused: Count = 0
    suffered: Count = 0
    won: Count = 0
    odd_hit: Count = 0
    """What is left over from halving the hits on it."""
    # Harm that waits for the blows that are struck at the same time.
    wounds: Count = 0
    slain: Count = 0
    drains: Count = 0
    pending: Count = 0
    """Blows at it that are still to be rolled."""

    @classmethod
    def of(cls, unit: Regiment) -> "Side":
        return cls(**{name: getattr(unit, name) for name in _SHARED})

    def regiment(self, before: Regiment) -> Regiment:
        hurt = self.wounds_carried > before.wounds_carried or self.models < before.models
        return without(
            evolve(before, **{name: getattr(self, name) for name in _SHARED}),
            lambda it: (
                (it.until_wounded and hurt) or (it.until_ward_fails and self.exposed) or (it.wears_off and self.faded)
            ),
        )

    def forget_round(self) -> None:
        self.began = self.fighting = self.flanked = self.confused = self.suffered = self.won = self.odd_hit = 0


_SHARED = ("models", "wounds_carried", "drained", "regenerating", "pushed_back", "lapping", "auras")


@define
class Fray:
    sides: tuple[Side, ...]
    active: Count = 0
    """The side whose turn it is."""
    follows_on: Count = 0
    """Whether the next round is an extra one in the same turn."""


Try: TypeAlias = Callable[[Chance], tuple[int, ...]]
"""Hashable, and dependent on nothing but its dice."""


class Step(NamedTuple):
    then: Callable[..., None]
    """Takes the fray, and the sum of each number that the tries gave. With no tries it is not called."""
    attempt: Try | None = None
    times: Callable[[Fray], Count] = lambda fray: 1
    tell: Callable[[Fray], str] | None = None
    """Words for the log, afterwards."""
    repeats: bool = False
    """It is taken again for as long as it has tries to make."""


def play(chance: Chance, fray: Fray, steps: Iterable[Step]) -> None:
    """Take the steps with real dice."""
    for step in steps:
        if step.attempt is None:
            step.then(fray)
        while step.attempt and (times := step.times(fray)):
            step.then(fray, *map(sum, zip(*[step.attempt(chance) for _ in range(times)], strict=True)))
            if not step.repeats:
                break
        if step.tell and chance.reporting and (words := step.tell(fray)):
            chance.note(Event(who="", what=words))


def harm(n: int, fray: Fray, wounds: Count, slain: Count, drains: Count) -> None:
    """What blows have done to a side."""
    side = fray.sides[n]
    side.wounds, side.slain, side.drains = side.wounds + wounds, side.slain + slain, side.drains + drains


def casualties(n: int, unit: Regiment, rules: Ruleset, *, for_good: bool = False) -> Step:
    regenerates = "regenerates" in unit.body.traits and not for_good
    wounds, strength = wounds_each(unit, rules), unit.body.stats.strength
    deaths_too = bool(unit.auras) and rules.option("mighty_resistance") == "any_death"

    def remove(fray: Fray) -> None:
        if unit.auras:
            _turn_aside(fray.sides[n], deaths_too)
        _remove_casualties(fray.sides[n], wounds, strength, regenerates)

    return Step(remove)


def _turn_aside(side: Side, deaths_too: bool) -> None:
    deaths = least(side.auras, side.slain) * deaths_too
    wounds = least(side.auras - deaths, side.wounds)
    side.auras, side.slain, side.wounds = side.auras - deaths - wounds, side.slain - deaths, side.wounds - wounds


def _remove_casualties(side: Side, wounds_each: int, strength: int, regenerates: bool) -> None:
    """Harm is heaped on one model at a time, and what is over is carried. Those slain outright go first."""
    wounds = pick(side.slain > 0, 0, side.wounds_carried) + side.wounds
    dead = side.slain + wounds // wounds_each
    drained = pick(dead > 0, 0, side.drained) + side.drains
    withered = drained // strength
    dead = least(dead + withered, side.models)
    side.models = side.models - dead
    side.fighting = most(side.fighting - dead, 0)
    side.regenerating = side.regenerating + dead if regenerates else side.regenerating
    side.wounds_carried = (wounds % wounds_each) * ((withered == 0) & (side.models > 0))
    side.drained = (drained % strength) * (side.models > 0)
    side.suffered = side.suffered + side.wounds + side.slain + withered
    side.wounds = side.slain = side.drains = 0
