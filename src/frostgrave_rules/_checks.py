"""Checks on users' arguments. Each returns the value in its plain type, or names what is wrong with it."""

from collections.abc import Iterable, Mapping, Set
from enum import StrEnum
from numbers import Integral, Real
from typing import Any, TypeVar

from frostgrave_rules._names import match, shown
from frostgrave_rules.errors import BadArgument, LimitExceeded

E = TypeVar("E", bound=StrEnum)
T = TypeVar("T")


def whole(what: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | Integral):
        raise BadArgument(f"{what} must be a whole number, not {shown(value)}")
    if not least <= int(value) <= most:
        raise BadArgument(f"{what} must be from {least:,} to {most:,}, not {shown(int(value))}")
    return int(value)


def number(what: str, value: object, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float | Real):
        raise BadArgument(f"{what} must be a number, not {shown(value)}")
    given: Any = value
    if not least <= given <= most:  # also refuses NaN
        raise BadArgument(f"{what} must be from {least:g} to {most:g}, not {shown(value)}")
    return float(given)


def switch(what: str, value: object) -> bool:
    # numpy's booleans are known by name, so that resolving never imports numpy.
    if not isinstance(value, bool) and type(value).__name__ not in ("bool", "bool_"):
        raise BadArgument(f"{what} must be true or false, not {shown(value)}")
    return bool(value)


def text(what: str, value: object, longest: int = 200) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise BadArgument(f"{what} must be text of at most {longest:,} characters, not {shown(value)}")
    return value


def member(what: str, value: object, choices: type[E]) -> E:
    return value if isinstance(value, choices) else choices(match(what, value, [each.value for each in choices]))


def several(what: str, values: Iterable[T], most: int) -> tuple[T, ...]:
    """A list of things. A lone string is refused, since it would be read letter by letter."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise BadArgument(f"{what} must be a list, not {shown(values)}")
    found = tuple(value for _, value in zip(range(most + 1), values, strict=False))
    if len(found) > most:
        raise LimitExceeded(f"{what} can hold at most {most:,} entries")
    # A set's order changes from run to run, and order can reach a result.
    return tuple(sorted(found, key=str)) if isinstance(values, Set) else found
