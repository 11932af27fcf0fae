"""Reads type annotations, for the converter and the schema alike."""

from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

import attrs
from attrs import NOTHING

PLAIN = (NoneType, bool, int, float, str)


class Field(NamedTuple):
    type: Any
    default: Any
    """`NOTHING` if it must always be written."""


def is_record(cls: Any) -> bool:
    return isinstance(cls, type) and (attrs.has(cls) or (issubclass(cls, tuple) and hasattr(cls, "_fields")))


def is_enum(cls: Any) -> bool:
    return isinstance(cls, type) and issubclass(cls, Enum)


def is_tuple(cls: Any) -> bool:
    return cls is tuple or get_origin(cls) is tuple


def is_table(cls: Any) -> bool:
    return get_origin(cls) is dict


def is_union(cls: Any) -> bool:
    return get_origin(cls) in (Union, UnionType)


def lone_member(union: Any) -> Any:
    """The `T` of `T | None`, and None for any other union."""
    members = [each for each in get_args(union) if each is not NoneType]
    return members[0] if len(members) == 1 else None


def members_of(cls: Any, length: int) -> tuple[Any, ...]:
    """The type at each place of a tuple, which has this length unless its type fixes another."""
    listed = get_args(cls) or (Any, ...)
    return listed[:1] * length if listed[-1] is ... else listed


@cache
def fields_of(cls: Any) -> dict[str, Field]:
    """Of an attrs class or a NamedTuple."""
    hints = get_type_hints(cls)
    if not attrs.has(cls):
        return {name: Field(hints[name], cls._field_defaults.get(name, NOTHING)) for name in cls._fields}
    return {each.name: Field(hints[each.name], _default(each.default)) for each in attrs.fields(cls) if each.init}


def _default(default: Any) -> Any:
    if not hasattr(default, "factory"):
        return default
    return NOTHING if default.takes_self else default.factory()
