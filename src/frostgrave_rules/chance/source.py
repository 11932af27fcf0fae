"""The one object through which a resolver rolls, asks and reports."""

from collections.abc import Callable, Hashable
from typing import Any, TypeAlias

from frostgrave_rules.chance.choices import Answer, Choices, Decision, as_choices
from frostgrave_rules.chance.dice import Dice, Die, RollRequest, Who, as_dice, checked_face

Stage: TypeAlias = Callable[["Chance", Any], Hashable]
"""A part of a resolver that depends on nothing but the value that it is handed."""


class Chance:
    """Dice and choices for one call, and the log of what came of them."""

    reporting = True
    """False while enumerating, when nobody will read the log."""

    def __init__(self, dice: Dice, choices: Choices | None = None) -> None:
        self.dice = dice
        self.choices = choices
        self.log: list[Any] = []

    @classmethod
    def of(cls, dice: object, choices: object) -> "Chance":
        """From a user's `dice=` and `choices=`."""
        return cls(as_dice(dice), as_choices(choices))

    def throw(self, die: Die, who: Who, why: str) -> tuple[int, ...]:
        """Roll a handful of dice. Only the sum of the faces may decide anything."""
        request = RollRequest(sides=die.sides, who=who, why=why)
        return tuple([checked_face(self.dice.roll(request), request) for _ in range(die.number)])

    def throw_many(self, die: Die, times: int, who: Who, why: str) -> tuple[list[tuple[int, ...]], bool]:
        """Several throws to choose from, and whether any two have the same sum. The odds see only the highest."""
        thrown = [self.throw(die, who, why) for _ in range(times)]
        return thrown, len(set(map(sum, thrown))) < times

    def choose(self, decision: Decision) -> Answer:
        if self.choices is None or len(decision.answers) == 1:
            return decision.default
        return decision.legal(self.choices.choose(decision))

    def note(self, entry: object) -> None:
        self.log.append(entry)

    def through(self, stages: tuple[Stage, ...], start: Hashable) -> Any:
        """Hand a value through stages. Enumeration merges equal values after each, which keeps it small."""
        for stage in stages:
            start = stage(self, start)
        return start
