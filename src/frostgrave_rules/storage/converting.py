"""Values to JSON's types and back. Every hook is strict, since cattrs by itself reads "no" as True and 2.5 as 2."""

import math
import re
from collections.abc import Callable
from enum import Enum, StrEnum
from functools import lru_cache, partial
from numbers import Integral
from types import NoneType
from typing import Any, get_args

from attrs import NOTHING
from cattrs import BaseConverter

from frostgrave_rules import _checks
from frostgrave_rules._names import shown, unknown
from frostgrave_rules.errors import BadArgument, LimitExceeded
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.storage import sanity, shapes
from frostgrave_rules.storage.forms import SavedEntry, form_of
from frostgrave_rules.storage.json_text import is_text, path_step
from frostgrave_rules.storage.kinds import class_of, kind_of
from frostgrave_rules.storage.shelves import catalog_of
from frostgrave_rules.storage.tables import Table, need_keys, table

LONGEST_TEXT = 1_000_000

_WHOLE = re.compile(r"[+-]?[0-9]{1,400}")
_NUMBER = re.compile(r"[+-]?[0-9]{1,400}(\.[0-9]{1,400})?([eE][+-]?[0-9]{1,2})?")


class Misfit(Exception):
    """A fault, with the JSON path that it gathers on its way out."""

    def __init__(self, cause: Exception) -> None:
        self.cause, self.path = cause, ""


def inside(step: str | int, convert: Callable[..., Any], *arguments: Any) -> Any:
    """Convert the part of a value that is under this key or at this index."""
    try:
        return convert(*arguments)
    except (Misfit, BadArgument, LimitExceeded) as error:
        misfit = error if isinstance(error, Misfit) else Misfit(error)
        misfit.path = path_step(step) + misfit.path
        raise misfit from None


def exactly(data: object, known: Table, needed: list[str]) -> Table:
    """A JSON object that has the needed keys, and none that is not known."""
    given = table("it", data)
    for name in given:
        if name not in known:
            raise unknown("key", str(name), known)
    need_keys("it", given, needed)
    return given


def read_plain(data: Any, cls: type) -> Any:
    if cls is bool:
        return _checks.switch("it", data)
    if cls is str:
        if not is_text(_checks.text("it", data, LONGEST_TEXT)):
            raise BadArgument(f"{shown(data)} holds half of a character (a lone surrogate)")
        return data
    if isinstance(data, str) and _NUMBER.fullmatch(data.strip()):
        data = int(data) if _WHOLE.fullmatch(data.strip()) else float(data)
    if type(data) is float and math.isfinite(data) and (cls is float or data.is_integer()):
        return cls(data)
    if type(data) is not int:
        raise BadArgument(f"it must be a {'whole ' * (cls is int)}number, not {shown(data)}")
    return data  # kept whole even for a float, as a distribution's exact weights must be


def _read_enum(data: Any, cls: type[Enum]) -> Enum:
    for member in cls:
        if type(data) is type(member.value) and data == member.value:
            return member
    raise BadArgument(f"it must be one of {', '.join(repr(each.value) for each in cls)}, not {shown(data)}")


class Codec:
    """A cattrs converter for the values of one edition."""

    def __init__(self, edition: str, packs: tuple[Pack, ...] = ()) -> None:
        self._edition, self._catalog = edition, catalog_of(edition, packs)
        converter = BaseConverter()
        self.read, self.write = converter.structure, converter.unstructure
        for cls in (bool, int, float, str):
            converter.register_structure_hook(cls, read_plain)
            converter.register_unstructure_hook(cls, self._write_any if cls is not str else str)
        for base in (Enum, StrEnum):
            converter.register_structure_hook(base, _read_enum)
            converter.register_unstructure_hook(base, lambda member: getattr(member, "value", member))
        hooks: list[tuple[Any, Any, Any]] = [  # the last that fits a type is used
            (shapes.is_record, self._read_record, self._write_record),
            (form_of, self._read_form, self._write_form),
            (shapes.is_tuple, self._read_tuple, self._write_tuple),
            (shapes.is_table, self._read_table, self._write_table),
            (shapes.is_union, self._read_union, self._write_union),
            (lambda cls: cls is Any, self._read_any, self._write_any),
        ]
        for fits, read, write in hooks:
            converter.register_structure_hook_func(fits, read)
            converter.register_unstructure_hook_factory(fits, lambda cls, *, write=write: partial(write, cls=cls))

    def _checked(self, value: Any) -> Any:
        sanity.check_value(value, self._catalog.rules)
        return value

    def _read_record(self, data: Any, cls: type) -> Any:
        fields = shapes.fields_of(cls)
        given = exactly(data, fields, [name for name, field in fields.items() if field.default is NOTHING])
        values = {
            name: inside(name, self._read_field, name, each, fields[name].type, cls) for name, each in given.items()
        }
        return self._checked(cls(**values))

    def _read_field(self, name: str, data: Any, cls: Any, owner: type) -> Any:
        value = self.read(data, cls)
        if cls not in (Any, tuple[Any, ...]):
            sanity.check_numbers(name, value, owner)
        return tuple(map(self._catalog.book_called, value)) if name == "books" else value

    def _write_record(self, value: Any, cls: type) -> Table:
        _must_be(cls, value)
        parts = [(name, getattr(value, name), field) for name, field in shapes.fields_of(cls).items()]
        return {
            name: inside(name, self.write, part, field.type) for name, part, field in parts if part != field.default
        }

    def _read_form(self, data: Any, cls: type) -> Any:
        form = form_of(cls)
        assert form
        if shapes.is_record(form.saved) and issubclass(form.saved, SavedEntry) and not isinstance(data, dict):
            if not isinstance(data, str):
                raise BadArgument(f"it must be an id, not {shown(data)}")
            data = {"id": data}
        return self._checked(form.read(self.read(data, form.saved), self._catalog))

    def _write_form(self, value: Any, cls: type) -> Any:
        form, catalog = form_of(cls), self._catalog
        assert form
        _must_be(cls, value)
        saved = form.write(value, catalog)
        if form.read(saved, catalog) != value:
            raise BadArgument(f"{shown(value)} is not as the {self._edition} catalog has it")
        data = self.write(saved, form.saved)
        return data["id"] if isinstance(saved, SavedEntry) and len(data) == 1 else data

    def _read_tuple(self, data: Any, cls: Any) -> tuple[Any, ...]:
        return tuple(self._each(self.read, data, cls))

    def _write_tuple(self, value: Any, cls: Any) -> list[Any]:
        return self._each(self.write, value, cls)

    def _each(self, convert: Callable[[Any, Any], Any], listed: Any, cls: Any) -> list[Any]:
        if not isinstance(listed, list | tuple):
            raise BadArgument(f"it must be a list, not {shown(listed)}")
        members = shapes.members_of(cls, len(listed))
        if len(members) != len(listed):
            raise BadArgument(f"it must be a list of {len(members)}, not of {len(listed)}")
        return [inside(place, convert, each, members[place]) for place, each in enumerate(listed)]

    def _read_table(self, data: Any, cls: Any) -> Table:
        given = table("it", data)
        return {read_plain(name, str): inside(name, self.read, each, get_args(cls)[1]) for name, each in given.items()}

    def _write_table(self, value: Table, cls: Any) -> Table:
        return {name: inside(name, self.write, each, get_args(cls)[1]) for name, each in value.items()}

    def _read_union(self, data: Any, cls: Any) -> Any:
        if data is None and NoneType in get_args(cls):
            return None
        if member := shapes.lone_member(cls):
            return self.read(data, member)
        value, members = self._read_any(data), get_args(cls)
        if type(value) not in members:
            raise BadArgument(f"it must be {' or '.join(each.__name__ for each in members)}, not {shown(data)}")
        return value

    def _write_union(self, value: Any, cls: Any) -> Any:
        member = None if value is None else shapes.lone_member(cls)
        return self.write(value, member or Any)

    def _read_any(self, data: Any, cls: Any = Any) -> Any:
        """Where the type does not say what a value is, it is plain, or a list, or names its kind."""
        if isinstance(data, list):
            return self._read_tuple(data, tuple)
        if isinstance(data, dict):
            exactly(data, {"kind": None, "value": None}, ["kind", "value"])
            return inside("value", self.read, data["value"], inside("kind", class_of, data["kind"]))
        return None if data is None else read_plain(data, type(data))

    def _write_any(self, value: Any, cls: Any = Any) -> Any:
        if isinstance(value, float):
            return read_plain(float(value), float)
        if type(value) in shapes.PLAIN:
            return value
        if isinstance(value, Integral) and not isinstance(value, Enum):  # numpy's
            return int(value)
        if type(value) is tuple:
            return self._write_tuple(value, tuple)
        return {"kind": kind_of(value), "value": inside("value", self.write, value)}


def _must_be(cls: type, value: object) -> None:
    if type(value) is not cls:
        raise BadArgument(f"it must be a {cls.__name__}, not {shown(value)}")


codec_of = lru_cache(maxsize=32)(Codec)
