"""Numbers, switches and lists, in the ways that people type them."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules._reading import at
from frostgrave_rules.catalog.building import MOST_LISTED
from frostgrave_rules.errors import LimitExceeded
from frostgrave_rules.storage.tables import Table

T = TypeVar("T")

_NUMBER = re.compile(r"\s*([+-]?\d{1,12})\s*(?:gc)?\s*", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,9})(?:\s*[x*\N{MULTIPLICATION SIGN}]\s*|\s+)(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+)\s[x*\N{MULTIPLICATION SIGN}]\s?(?P<count>\d{1,9})", re.IGNORECASE)
SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


def loose(value: object) -> object:
    """A whole number, if it is one in quotes or with a decimal point."""
    if isinstance(value, str) and (found := _NUMBER.fullmatch(value.replace("\N{MINUS SIGN}", "-"))):
        return int(found[1])
    return int(value) if isinstance(value, float) and value.is_integer() else value


def number(value: object, least: int, most: int) -> int:
    return _checks.whole("it", loose(value), least, most)


def switch(value: object) -> bool:
    return _checks.switch("it", SWITCHES.get(value.strip().lower(), value) if isinstance(value, str) else value)


def under(given: Table, name: str, read: Callable[[Any], T], default: T) -> T:
    """What a key holds. A mistake in it names the key."""
    with at(name):
        return read(given[name]) if name in given else default


def listed(value: object, most: int = MOST_LISTED) -> tuple[Any, ...]:
    """A list, or one thing without its brackets."""
    return _checks.several("it", [value] if isinstance(value, str | dict) else value, most)  # type: ignore[arg-type]


def counted(value: object, most: int = MOST_LISTED) -> list[tuple[int, Any]]:
    """Each thing in a list, with its place there. "3 x Thug", "Thug x3" and a table with a count are three things."""
    found: list[tuple[int, Any]] = []
    for place, each in enumerate(listed(value, most), 1):
        copies: object = 1
        if isinstance(each, dict):
            copies = next((it for name, it in each.items() if name.lower() == "count"), 1)
            each = {name: it for name, it in each.items() if name.lower() != "count"}
        elif isinstance(each, str):
            text = _checks.text("a name", each).strip()
            if parts := _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text):
                copies, each = parts["count"], parts["name"]
        found += [(place, each)] * _checks.whole(f"the count of {shown(each)}", loose(copies), 1, most)
        if len(found) > most:
            raise LimitExceeded(f"it can hold at most {most:,} entries")
    return found
