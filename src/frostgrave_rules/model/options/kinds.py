"""What an option is, and short ways to declare one."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match, shown
from frostgrave_rules.errors import BadArgument

OPTIONAL, READING, HOUSE = "optional rule", "reading", "house rule"


@frozen(kw_only=True)
class Option:
    """What one switch asks, and the values that it takes."""

    name: str = ""
    group: str
    question: str
    reason: str
    """Why the default is what it is."""
    default: Any
    values: tuple[Any, ...] = ()
    """All of its values, where they can be listed."""
    span: tuple[int, int] | None = None
    """The lowest and highest values of a number."""
    liftable: bool = False
    """Whether it is a limit that None lifts."""
    reader: Callable[[str, object], Any] | None = None
    """What checks a value that has a form of its own."""
    example: Any = None
    """Another value of that form."""
    book: str = ""
    """The supplement that setting it switches on. A reading has none."""
    module: str = ""
    """What setting it adds to a game, from `game/modules/`."""

    def checked(self, value: object) -> Any:
        """`value` in this option's own type."""
        if isinstance(self.default, bool):
            return _checks.switch(self.name, value)
        if self.reader:
            return self.reader(self.name, value)
        if self.values:
            return match(f"value for {self.name}", value, self.values)
        if self.span is None:
            return _rows(self.name, value)
        if self.liftable and (value is None or (isinstance(value, str) and value.lower() == "none")):
            return None
        return _checks.whole(self.name, value, *self.span)


def _rows(name: str, value: Any) -> tuple[tuple[int, int], ...]:
    rows = [_checks.several(f"a row of {name}", row, 10) for row in _checks.several(name, value, 100)]
    if any(len(row) != 2 for row in rows):
        raise BadArgument(f"{name} must be a list of [from, result] pairs, not {shown(value)}")
    pairs = tuple((_checks.whole(name, least, 1, 100), _checks.whole(name, gives, 0, 100)) for least, gives in rows)
    if any(before[0] >= after[0] for before, after in pairwise(pairs)):
        raise BadArgument(f"the rows of {name} must be in rising order, not {shown(value)}")
    return pairs


def option(group: str, default: Any, question: str, reason: str, *others: str, **more: Any) -> Any:
    values = (default, not default) if isinstance(default, bool) else (default, *others) if others else ()
    return _Declared(Option(group=group, question=question, reason=reason, default=default, values=values, **more))


@frozen
class _Declared:
    """In a class body, it leaves its default under its name, and its option in the class's `_declared`."""

    option: Option

    def __set_name__(self, subject: Any, name: str) -> None:
        setattr(subject, name, self.option.default)
        subject._declared = (*declared_by(subject), evolve(self.option, name=name))


def declared_by(subject: type) -> tuple[Option, ...]:
    return tuple(vars(subject).get("_declared", ()))


def number(default: int, question: str, section: str, least: int = 0, *, liftable: bool = False) -> Any:
    return option(HOUSE, default, question, f"As printed ({section}).", span=(least, 100), liftable=liftable)


def points(default: int, question: str, section: str = "Experience Table", least: int = 0, **more: bool) -> Any:
    return option(HOUSE, default, question, f"As printed ({section}).", span=(least, 10_000), **more)


OFF = "The book leaves it off unless the players agree."
