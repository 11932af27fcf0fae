"""Where die rolls come from."""

import random
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias, Union, runtime_checkable

from attrs import frozen

from frostgrave_rules._checks import several, whole
from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument, DiceError

if TYPE_CHECKING:
    import numpy

MOST_SIDES = 10_000
MOST_SCRIPTED = 1_000_000
_MASK = 2**64 - 1
SEEDS = (-(2**63), _MASK)
"""The least and the most: any 64 bits, signed or not."""


@frozen(kw_only=True, cache_hash=True)
class Who:
    """The figure behind a roll, a decision or an event. It prints as its name."""

    name: str = ""
    id: str = ""
    role: str = ""
    """Its part in this call, such as "attacker" or "target"."""

    def __str__(self) -> str:
        return self.name


@frozen(kw_only=True)
class RollRequest:
    """A request for one physical die."""

    sides: int = 20
    who: Who = Who()
    why: str = "roll"

    def __str__(self) -> str:
        owner = f"{self.who}'s" if self.who.name else "a"
        return f"d{self.sides} for {owner} {self.why}"


@runtime_checkable
class Dice(Protocol):
    """Anything that rolls one die at a time."""

    def roll(self, request: RollRequest, /) -> int:
        """A number from 1 to `request.sides`."""


DiceLike: TypeAlias = Union[Dice, random.Random, "numpy.random.Generator"]


class Die(NamedTuple):
    """A handful of like dice that are added up, such as 2d10."""

    number: int
    sides: int

    @classmethod
    def parse(cls, text: str) -> "Die":
        number, _, sides = text.partition("d")
        return cls(int(number or 1), int(sides))

    @property
    def highest(self) -> int:
        return self.number * self.sides


D20 = Die(1, 20)


@cache
def totals(die: Die) -> tuple[tuple[int, int], ...]:
    """Each total of a handful of dice, with the number of ways to roll it."""
    ways = {0: 1}
    for _ in range(die.number):
        before, ways = ways, {}
        for total, count in before.items():
            for face in range(1, die.sides + 1):
                ways[total + face] = ways.get(total + face, 0) + count
    return tuple(ways.items())


def checked_seed(seed: object) -> int:
    return whole("seed", seed, *SEEDS)


def seed_or_drawn(seed: object) -> int:
    """The seed that was given, or else a new one that is short enough to type again."""
    return random.SystemRandom().getrandbits(32) if seed is None else checked_seed(seed)


class SeededDice:
    """Dice that repeat for a seed, on every platform and in every release. The algorithm is SplitMix64."""

    def __init__(self, seed: int) -> None:
        self._state = checked_seed(seed) & _MASK

    def roll(self, request: RollRequest, /) -> int:
        """The next roll."""
        sides = whole("a die's sides", request.sides, 1, MOST_SIDES)
        fair = 2**64 - 2**64 % sides  # draws past the last whole run of faces would favour low ones
        while (draw := self._next()) >= fair:
            pass
        return draw % sides + 1

    def _next(self) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)


class ScriptedDice:
    """Dice that give the listed rolls in order, and raise `DiceError` when they run out."""

    def __init__(self, rolls: Iterable[int]) -> None:
        listed = several("scripted dice", rolls, MOST_SCRIPTED)
        self._rolls = tuple(whole("a scripted roll", roll, -(2**63), 2**63) for roll in listed)
        self._used = 0

    @property
    def remaining(self) -> int:
        """The number of unused rolls."""
        return len(self._rolls) - self._used

    def roll(self, request: RollRequest, /) -> int:
        """The next roll in the script."""
        if not self.remaining:
            raise DiceError(f"the scripted dice ran out after {self._used}: needed a {request}")
        face = checked_face(self._rolls[self._used], request)
        self._used += 1
        return face


@frozen
class _Generated:
    between: Callable[[int, int], object]

    def roll(self, request: RollRequest, /) -> int:
        return checked_face(self.between(1, request.sides + 1), request)


def as_dice(dice: object) -> Dice:
    """Anything that `dice=` takes, as `Dice`."""
    if isinstance(dice, random.Random):
        return _Generated(dice.randrange)
    if callable(getattr(dice, "roll", None)) and not isinstance(dice, type):
        return dice  # type: ignore[return-value]
    if callable(integers := getattr(dice, "integers", None)) and not isinstance(dice, type):
        return _Generated(integers)
    raise BadArgument(
        "dice must be SeededDice(seed), ScriptedDice([...]), a random.Random, a numpy Generator "
        f"or an object with roll(request), not {shown(dice)}"
    )


def checked_face(face: object, request: RollRequest) -> int:
    if type(face) is int and 1 <= face <= request.sides:
        return face
    try:
        return whole("a roll", face, 1, request.sides)
    except BadArgument:
        raise DiceError(f"{shown(face)} cannot be rolled on a {request}") from None
