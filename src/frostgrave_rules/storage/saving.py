"""Saved files: any public value as versioned JSON."""

import json
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, TypeVar, overload

from frostgrave_rules._names import match, shown
from frostgrave_rules._reading import PathLike, check_depth, read_text, too_deep
from frostgrave_rules.catalog.editions import EDITIONS
from frostgrave_rules.catalog.supplements import suppliers
from frostgrave_rules.catalog.titles import GHOST
from frostgrave_rules.errors import BadArgument, FormatError, LimitExceeded
from frostgrave_rules.storage.converting import Misfit, codec_of, exactly, inside, read_plain
from frostgrave_rules.storage.json_text import MOST_JSON_BYTES, laid_out, parse_json
from frostgrave_rules.storage.kinds import class_of, kind_of, name_of
from frostgrave_rules.storage.packs import embedded, packs_in
from frostgrave_rules.storage.tables import Table
from frostgrave_rules.storage.writing import write_atomically

T = TypeVar("T")

FORMAT = "frostgrave-rules"
VERSION = 1
# By name, since the top package imports every layer for type checkers.
RULES_VERSION: str = import_module("frostgrave_rules").__version__
USUAL_EDITION = "2e"
"""The edition of a file that names none."""
MIGRATIONS: Mapping[int, Callable[[Table], Table]] = {}
"""For each older version, what turns a whole document of it into one of the next version."""

_NEEDED = ["format", "version", "rules_version", "kind", "value"]


def dumps(value: object) -> str:
    """Any public value, or a tuple of them, as JSON text. It raises rather than write what would not load unchanged."""
    source = "it cannot be saved"
    try:
        text = laid_out(to_document(value)) + "\n"
    except RecursionError:
        raise too_deep(source) from None
    except ValueError as error:  # ours, or an integer too long to print
        raise BadArgument(f"{source}: {error}") from None
    if len(text.encode("utf-8", "replace")) > MOST_JSON_BYTES:
        raise LimitExceeded(f"{source}: a JSON file can be at most {MOST_JSON_BYTES:,} bytes")
    try:
        if from_document(parse_json(text, source), source) != value:
            raise BadArgument(f"{source}: {shown(value)} would not load unchanged")
    except FormatError as error:
        raise BadArgument(str(error)) from None
    return text


@overload
def loads(text: str, expected: type[T]) -> T: ...
@overload
def loads(text: str, expected: None = None) -> Any: ...
def loads(text: str, expected: type[T] | None = None) -> Any:
    """The value that `dumps` wrote. With `expected`, such as `Figure`, any other kind is a `FormatError`."""
    if not isinstance(text, str):
        raise BadArgument(f"text must be a string of JSON, not {shown(text)}")
    return from_document(parse_json(text, "<text>"), "<text>", expected)


def save(value: object, path: PathLike) -> None:
    """Write a value to a file, as `dumps` has it. If that fails, a file that was already there is untouched."""
    write_atomically(path, dumps(value))


@overload
def load(path: PathLike, expected: type[T]) -> T: ...
@overload
def load(path: PathLike, expected: None = None) -> Any: ...
def load(path: PathLike, expected: type[T] | None = None) -> Any:
    """The value that `save` wrote. With `expected`, such as `Figure`, any other kind is a `FormatError`."""
    return from_document(parse_json(read_text(path, MOST_JSON_BYTES), str(path)), str(path), expected)


def to_document(value: object) -> Table:
    """A file's content in JSON's types, under the first edition whose catalog has all of the value's entries."""
    head: Table = {"format": FORMAT, "version": VERSION, "rules_version": RULES_VERSION, "kind": kind_of(value)}
    packs, misfits = packs_in(value), []
    head |= {"packs": [json.loads(each.source) for each in packs]} if packs else {}
    for edition in [GHOST.id] if suppliers(packs) else EDITIONS:
        named = {} if edition == USUAL_EDITION else {"edition": edition}
        try:
            return head | named | {"value": inside("value", codec_of(edition, packs).write, value)}
        except Misfit as misfit:
            misfits.append(misfit)
    furthest = max(misfits, key=lambda misfit: len(misfit.path))
    raise BadArgument(f"${furthest.path}: {furthest.cause}")


def from_document(data: object, source: str, expected: type | None = None) -> Any:
    """The value in a parsed file."""
    if expected is not None and not isinstance(expected, type):
        raise BadArgument(f"expected must be a class, such as Figure, not {shown(expected)}")
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FormatError(f'{source}: not a saved value, which is a JSON object with "format": "{FORMAT}"')
    check_depth(data, source)
    try:
        return _value(_migrated(data), expected)
    except Misfit as misfit:
        error = LimitExceeded if isinstance(misfit.cause, LimitExceeded) else FormatError
        raise error(f"{source}: ${misfit.path}: {misfit.cause}") from None
    except BadArgument as error:
        raise FormatError(f"{source}: {error}") from None


def _migrated(document: Table) -> Table:
    version = inside("version", read_plain, document.get("version"), int)
    if version > VERSION:
        raise BadArgument(
            f"it is in format version {shown(version)}, and frostgrave-rules {RULES_VERSION} reads up to {VERSION}; "
            "upgrade frostgrave-rules"
        )
    if version < 1:
        raise BadArgument(f"there is no format version {shown(version)}")
    for older in range(version, VERSION):
        document = MIGRATIONS[older](document)
    return document


def _value(document: Table, expected: type | None) -> Any:
    exactly(document, dict.fromkeys([*_NEEDED, "edition", "packs"]), _NEEDED)
    inside("rules_version", read_plain, document["rules_version"], str)
    cls = inside("kind", class_of, document["kind"])
    if expected and not issubclass(cls, expected):
        raise BadArgument(f"its kind is {document['kind']}, not {name_of(expected) or expected.__name__}")
    edition = inside("edition", match, "edition", document.get("edition", USUAL_EDITION), EDITIONS)
    packs = inside("packs", embedded, document.get("packs", []))
    return inside("value", codec_of(edition, packs).read, document["value"], cls)
