"""Checks on the tables of a file that a person typed."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from frostgrave_rules._names import match, shown
from frostgrave_rules.errors import BadArgument

Table: TypeAlias = dict[str, Any]


def table(what: str, value: object) -> Table:
    if not isinstance(value, Mapping):
        raise BadArgument(f"{what} must be a table of keys and values, not {shown(value)}")
    return dict(value)


def keyed(what: str, value: object, known: Iterable[str]) -> Table:
    """A table under the proper spellings of its keys. An unknown key is an error, with the nearest matches."""
    known, proper = tuple(known), {}
    for spelling, each in table(what, value).items():
        name = spelling if spelling in known else match("key", spelling, known)
        if name in proper:
            raise BadArgument(f"the key {name} is given twice")
        proper[name] = each
    return proper


def need_keys(what: str, given: Table, names: Iterable[str]) -> None:
    for name in names:
        if name not in given:
            raise BadArgument(f"{what} needs the key {name}")


def tables(what: str, value: object) -> list[Table]:
    if not isinstance(value, list):
        raise BadArgument(f"{what} must be a list of tables, each headed [[{what}]], not {shown(value)}")
    return [table(f"each {what}", each) for each in value]
