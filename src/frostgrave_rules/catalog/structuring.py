"""Builds the model's classes from TOML's tables, strictly: a mistake names its key."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from typing import Any, get_args

import attrs
from cattrs import BaseConverter

from frostgrave_rules import _checks
from frostgrave_rules._names import shown, unknown
from frostgrave_rules.catalog.clause_forms import read_clause, read_facts
from frostgrave_rules.errors import BadArgument, UnknownName
from frostgrave_rules.model.clauses import Clause

FACT_KEYS = ("when", "unless", "only", "only_too", "spares", "left_in", "facts", "rerolled_if", "ignored_by")
_LARGEST, _LONGEST, _MOST_LISTED = 100_000, 1000, 1000


def within(place: str, error: BadArgument) -> BadArgument:
    """The same fault, with where it lies."""
    if isinstance(error, UnknownName):
        return UnknownName(f"{place}: {error}", suggestions=error.suggestions)
    return BadArgument(f"{place}: {error}")


@cache
def _fields(cls: type) -> dict[str, Any]:
    return attrs.fields_dict(attrs.resolve_types(cls))


def _text(given: object) -> object:
    if not isinstance(given, str) or len(given) > _LONGEST:
        raise BadArgument(f"it must be text of at most {_LONGEST:,} characters, not {shown(given)}")
    return given


class Builder:
    def __init__(self) -> None:
        # The base converter generates no code, which would take longer than reading a book.
        converter = self._converter = BaseConverter()
        converter.register_structure_hook_func(attrs.has, lambda given, cls: self.build(cls, given))
        converter.register_structure_hook_func(lambda cls: getattr(cls, "__origin__", None) is tuple, self._several)
        converter.register_structure_hook(StrEnum, lambda given, cls: _checks.member("value", given, cls))
        self.hook(str, _text)
        self.hook(int, lambda given: _checks.whole("it", given, -_LARGEST, _LARGEST))
        self.hook(bool, lambda given: _checks.switch("it", given))
        self.hook(float, lambda given: _checks.number("it", given, -_LARGEST, _LARGEST))
        self.hook(Clause, read_clause)

    def hook(self, cls: type, read: Callable[[Any], object]) -> None:
        self._converter.register_structure_hook(cls, lambda given, _: read(given))

    def build(self, cls: Any, table: object) -> Any:
        if isinstance(table, cls):
            return table
        if not isinstance(table, dict):
            raise BadArgument(f"it must be a table, not {shown(table)}")
        fields, values = _fields(cls), {}
        for name, given in table.items():
            if name not in fields:
                raise unknown("key", name, fields)
            try:
                value = self._converter.structure(given, fields[name].type)
                values[name] = read_facts(value) if name in FACT_KEYS else value
            except BadArgument as error:
                raise within(name, error) from None
        try:
            return cls(**values)
        except TypeError:
            lacking = [name for name, field in fields.items() if field.default is attrs.NOTHING and name not in values]
            raise BadArgument(f"it needs {' and '.join(lacking)}") from None

    def _several(self, given: object, cls: Any) -> tuple[Any, ...]:
        if not isinstance(given, list | tuple) or len(given) > _MOST_LISTED:
            raise BadArgument(f"it must be a list of at most {_MOST_LISTED:,}, not {shown(given)}")
        return tuple([self._converter.structure(each, get_args(cls)[0]) for each in given])
