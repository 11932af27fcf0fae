"""Reads the parts of a Keeper file by shape, and collects those that are not understood."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from attrs import define, field, frozen

from frostgrave_rules._names import LONGEST_NAME, shown
from frostgrave_rules.errors import BadArgument, FormatError, LimitExceeded
from frostgrave_rules.model.rules import Content, Ruleset
from frostgrave_rules.model.warbands import Unknown
from frostgrave_rules.storage.json_text import is_text

T = TypeVar("T")

LONGEST_TEXT = 100_000
MOST_ROWS = 200
MOST_NUMBER = 1_000_000_000
MOST_UNKNOWN = 1000

_WHOLE = re.compile(r"[+-]?[0-9]{1,30}(\.0*)?")
_SWITCHES = {"true": True, "1": True, "false": False, "0": False}


@frozen
class Part:
    """A value and its place in the file. Null and a missing key are the same: both take the default."""

    value: Any
    source: str
    path: str = ""

    def __getitem__(self, name: str) -> "Part":
        step = name if name.isidentifier() and len(name) < 60 else shown(name)
        return Part(self.table().get(name), self.source, f"{self.path}.{step}" if self.path else step)

    def __str__(self) -> str:
        return f"{self.source}: {self.path or 'the file'}"

    @property
    def given(self) -> bool:
        return self.value is not None

    @property
    def in_use(self) -> bool:
        """Keeper writes out the state of every optional rule, so a part that holds only blanks says nothing."""
        return _in_use(self.value)

    def wrong(self, wanted: str) -> FormatError:
        return FormatError(f"{self} must be {wanted}, not {shown(self.value)}")

    def table(self) -> dict[str, Any]:
        if self.given and not isinstance(self.value, dict):
            raise self.wrong("an object")
        return self.value or {}

    def others(self, known: Collection[str]) -> list[tuple[str, "Part"]]:
        """The keys in use besides the known ones."""
        return [(name, self[name]) for name, value in self.table().items() if name not in known and _in_use(value)]

    def rows(self, most: int = MOST_ROWS) -> list["Part"]:
        if self.given and not isinstance(self.value, list):
            raise self.wrong("a list")
        if len(self.value or ()) > most:
            raise LimitExceeded(f"{self} can hold at most {most:,} entries")
        return [Part(row, self.source, f"{self.path}[{place}]") for place, row in enumerate(self.value or ())]

    def text(self, longest: int = LONGEST_TEXT) -> str:
        if isinstance(self.value, bool | list | dict):
            raise self.wrong("text")
        text = str(self.value).strip() if self.given else ""
        if len(text) > longest:
            raise LimitExceeded(f"{self} can be at most {longest:,} characters long")
        if not is_text(text):
            raise self.wrong("valid Unicode")
        return text

    def name(self) -> str:
        return self.text(LONGEST_NAME)

    def whole(self, default: int = 0, least: int = -MOST_NUMBER, most: int = MOST_NUMBER) -> int:
        if self.value in (None, ""):
            return default
        number = plain(self.value)
        if isinstance(number, bool) or not isinstance(number, int):
            raise self.wrong("a whole number")
        if not least <= number <= most:
            error = LimitExceeded if abs(number) > most else FormatError
            raise error(f"{self} must be from {least:,} to {most:,}, not {shown(number)}")
        return number

    def switch(self, default: bool = False) -> bool:
        if not self.given:
            return default
        if plain(self.value) not in (True, False):
            raise self.wrong("true or false")
        return bool(plain(self.value))


def plain(value: Any) -> Any:
    """The number or switch that a hand-edited value spells; any other value as it is."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    text = value.strip().replace("\N{MINUS SIGN}", "-").lower()
    return int(text.partition(".")[0]) if _WHOLE.fullmatch(text) else _SWITCHES.get(text, value)


def _in_use(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_in_use, value.values()))
    if isinstance(value, list):
        return any(map(_in_use, value))
    return plain(value) not in (None, "", "none", 0)


@define
class Findings:
    """What one import has met that has no field of its own in a warband."""

    rules: Ruleset
    unknown: list[Unknown] = field(factory=list)
    notes: list[str] = field(factory=list)

    def keep(self, part: Part, what: str) -> str:
        """Keeps a part as it was found. Gives `what` back, for the figure that it concerns."""
        if len(self.unknown) >= MOST_UNKNOWN:
            raise LimitExceeded(f"{part}: more than {MOST_UNKNOWN:,} parts of the file are not understood")
        raw = json.dumps(part.value, ensure_ascii=False)
        self.unknown.append(Unknown(where=part.path, what=what, raw=raw if is_text(raw) else json.dumps(part.value)))
        return what

    def keep_others(self, parts: Iterable[tuple[str, Part]], whose: str) -> list[str]:
        return [self.keep(part, f"{shown(name)} of {whose} is not understood") for name, part in parts]

    def note(self, about: str, text: str) -> None:
        if text:
            self.notes.append(f"{about}: {text}" if about else text)

    def find(self, finder: Callable[[str, Content], T], name: str) -> T | None:
        """The catalog's entry of exactly this name, if it has one."""
        try:
            return finder(name, self.rules.content)
        except BadArgument:
            return None
