"""What resolvers give back, and the rolls that they are made of."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from attrs import frozen

from frostgrave_rules.chance.dice import Die, Who
from frostgrave_rules.chance.source import Chance

D6, TWO_D6, D10, D100 = Die(1, 6), Die(2, 6), Die(1, 10), Die(1, 100)


class Modifier(NamedTuple):
    """What is added to a die, and why."""

    amount: int
    source: str

    def __str__(self) -> str:
        return f"{self.amount:+} {self.source}"


def modifiers(*listed: tuple[int, str]) -> tuple[Modifier, ...]:
    """Those that are not nought, so that one can be written as `(-1 * wounded, "wounded")`."""
    return tuple(Modifier(amount, source) for amount, source in listed if amount)


@frozen(kw_only=True)
class Event:
    """A roll, or something that came of one. It prints as a line of text."""

    who: str
    what: str
    dice: tuple[int, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    outcome: str = ""

    @property
    def total(self) -> int:
        """The dice and their modifiers."""
        return sum(self.dice) + sum(each.amount for each in self.modifiers)

    def __str__(self) -> str:
        rolled = ", ".join([" + ".join(map(str, self.dice)), *map(str, self.modifiers)])
        rolled += f" = {self.total}" if self.modifiers or self.dice[1:] else ""
        parts = [f"{self.who}, {self.what}" if self.who else self.what, rolled if self.dice else "", self.outcome]
        return ": ".join(part for part in parts if part)


@frozen(kw_only=True)
class Result:
    """What every resolver gives."""

    events: tuple[Event, ...] = ()
    unmodelled: tuple[str, ...] = ()
    """Rules that come into it but that the engine did not apply, and stand-ins that it rests on."""

    def explain(self) -> str:
        """Every roll and what came of it."""
        return "\n".join([*map(str, self.events), *[f"Not modelled: {rule}" for rule in self.unmodelled]])


@frozen(kw_only=True)
class Outcome(Result):
    """A roll on a chart."""

    outcome: str
    """What the chart says, in a word or two such as "rout"."""
    turns: int = 0
    """How long that lasts, where the chart says."""
    number: int = 0
    """What was rolled, where that is a count."""


def roll(
    chance: Chance,
    who: str,
    what: str,
    die: Die = D6,
    added: Iterable[Modifier] = (),
    read: Callable[[int], Any] = int,
) -> Any:
    """Roll, log it, and give what `read` makes of the total."""
    added = tuple(added)
    # Under `odds.of` the dice are an enumeration, which tries each total of a handful once and not each face.
    dice = (chance.dice if isinstance(chance.dice, Chance) else chance).throw(die, Who(name=who), what)
    outcome = read(sum(dice) + sum([each.amount for each in added]))
    if chance.reporting:
        said = "" if read is int else {True: "yes", False: "no"}[outcome] if type(outcome) is bool else str(outcome)
        chance.note(Event(who=who, what=what, dice=dice, modifiers=added, outcome=said))
    return outcome


class Throw(NamedTuple):
    """A roll that has to reach a score. No die is asked for when it cannot fail, or cannot succeed."""

    who: str
    what: str
    score: int
    modifiers: tuple[Modifier, ...] = ()
    die: Die = D6
    exactly: bool = False

    @property
    def needs(self) -> int:
        """On the bare die."""
        return self.score - sum([each.amount for each in self.modifiers])

    @property
    def possible(self) -> bool:
        return self.needs <= self.die.highest

    def passes(self, chance: Chance) -> bool:
        if self.possible and self.needs > self.die.number:
            what, read = f"{self.what} ({self.score}{'+' * (not self.exactly)})", self._is_met_by
            return bool(roll(chance, self.who, what, self.die, self.modifiers, read))
        chance.note(Event(who=self.who, what=self.what, outcome=self._odds()))
        return self.possible

    def __str__(self) -> str:
        return f"{self.what} {self._odds()}"

    def _is_met_by(self, total: int) -> bool:
        return total == self.score if self.exactly else total >= self.score

    def _odds(self) -> str:
        if self.die != D6:
            return f"{self.needs}{'+' * (not self.exactly)} on {self.die.number}D{self.die.sides}"
        bare = "impossible" if not self.possible else f"{self.needs}+" if self.needs > self.die.number else "automatic"
        return f"{bare} ({', '.join([f'{self.score}+', *map(str, self.modifiers)])})" if self.modifiers else bare


def happens(chance: Chance, who: str, what: str, percent: int) -> bool:
    """A percentage chance, rolled low on a D100."""
    if not 0 < percent < 100:
        return percent > 0
    return bool(chance.through((_Percentage(who, f"{what} ({percent}%)", percent),), None))


@frozen
class _Percentage:
    # A stage of its own, so that enumeration sees two ways and not a hundred.
    who: str
    what: str
    percent: int

    def __call__(self, chance: Chance, _: object) -> bool:
        return bool(roll(chance, self.who, self.what, D100, read=self.percent.__ge__))
