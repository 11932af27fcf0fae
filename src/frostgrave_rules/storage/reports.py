"""A game's report as a person types it, in TOML."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import fields

from frostgrave_rules import _checks
from frostgrave_rules._reading import at
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.reports import Award, ItemNote, Kill, WarbandReport
from frostgrave_rules.storage.tables import Table, keyed, need_keys
from frostgrave_rules.storage.typed_values import listed, number, switch, under

MOST = 1_000_000
REPORT_KEYS = tuple(field.name for field in fields(WarbandReport))

_text = partial(_checks.text, "it")
_count = partial(number, least=0, most=MOST)
_amount = partial(number, least=-MOST, most=MOST)


def _each(read: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    return lambda value: tuple(map(read, listed(value)))


def _read(what: str, value: object, readers: Table, required: tuple[str, ...] = ()) -> Table:
    given = keyed(what, value, tuple(readers))
    need_keys(what, given, required)
    return {name: under(given, name, readers[name], None) for name in given}


def _note(value: object) -> ItemNote:
    return ItemNote(**_read("each", value, {"figure": _text, "item": _text, "points": _count}, ("figure", "item")))


def _kill(value: object) -> Kill:
    return Kill(**_read("a kill", value, {"figure": _text, "victim": _text, "wild": switch}, ("figure", "victim")))


def _affliction(value: object) -> tuple[str, ...]:
    if len(pair := _each(_text)(value)) != 2:
        raise BadArgument('each is a member and a condition, such as ["wizard", "Diseased"]')
    return pair


def _award(value: object) -> Award:
    readers = {"why": _text, "experience": _amount, "gold": _count, "treasure": _text, "supplies": _amount}
    readers["item"] = _text
    usual: Table = {"why": "the scenario"}
    return Award(**usual | _read("an award", value, readers))


_READERS: Table = dict.fromkeys(REPORT_KEYS, _count) | {
    "central": lambda value: int(value) if isinstance(value, bool) else _count(value),
    "wizard_played": switch,
    "transport_lost": switch,
    **dict.fromkeys(("favoured", "fallen", "brought_low", "deserted", "controlled", "kept", "rivals"), _each(_text)),
    **dict.fromkeys(("used", "enchanted", "makings"), _each(_note)),
    "awards": _each(_award),
    **dict.fromkeys(("afflictions", "mended"), _each(_affliction)),
    **dict.fromkeys(("kills", "harvests"), _each(_kill)),
}


def typed_report(data: object) -> WarbandReport:
    """The report that a table of its fields describes."""
    with at("report"):
        return read_report(data)


def read_report(data: object) -> WarbandReport:
    return WarbandReport(**_read("a report", data, _READERS))
