"""A JSON Schema for a saved file, drawn from the same types as the file is."""

from typing import Any, get_args

from attrs import NOTHING

from frostgrave_rules.catalog.editions import EDITIONS
from frostgrave_rules.storage import shapes
from frostgrave_rules.storage.forms import SavedEntry, form_of
from frostgrave_rules.storage.kinds import class_of, name_of
from frostgrave_rules.storage.saving import FORMAT, USUAL_EDITION, VERSION
from frostgrave_rules.storage.tables import Table

_PLAIN = dict(zip(shapes.PLAIN, ("null", "boolean", "integer", "number", "string"), strict=True))


def schema_of(kind: str) -> Table:
    """It describes what is written. Loading also takes numbers as strings, and also checks ids and ranges."""
    definitions: Table = {}
    properties = {
        "format": {"const": FORMAT},
        "version": {"const": VERSION},
        "rules_version": {"type": "string"},
        "kind": {"const": kind},
        "packs": {"type": "array", "items": {"type": "object"}},
        "edition": {"enum": list(EDITIONS), "default": USUAL_EDITION},
        "value": _schema(class_of(kind), definitions),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A {FORMAT} {kind} file, version {VERSION}",
        **_object(properties, [name for name in properties if name not in ("edition", "packs")]),
        "$defs": dict(sorted(definitions.items())),
    }


def _schema(cls: Any, definitions: Table) -> Table:
    if cls in _PLAIN:
        return {"type": _PLAIN[cls]}
    if shapes.is_enum(cls):
        return {"enum": [member.value for member in cls]}
    if shapes.is_record(cls):
        name = name_of(cls) or cls.__name__.lower()
        if name not in definitions:
            definitions[name] = {}  # it may refer to itself
            definitions[name] = _record(cls, definitions)
        return {"$ref": f"#/$defs/{name}"}
    if shapes.is_union(cls):
        member = _schema if shapes.lone_member(cls) else _tagged
        return {"anyOf": [member(each, definitions) for each in get_args(cls)]}
    if shapes.is_tuple(cls):
        members = [_schema(each, definitions) for each in shapes.members_of(cls, 1)]
        if ... in get_args(cls):
            return {"type": "array", "items": members[0]}
        return {"type": "array", "prefixItems": members, "minItems": len(members), "items": False}
    return {"type": "object"} if shapes.is_table(cls) else {}


def _tagged(cls: Any, definitions: Table) -> Table:
    if cls in _PLAIN:
        return _schema(cls, definitions)
    return _object({"kind": {"const": name_of(cls)}, "value": _schema(cls, definitions)}, ["kind", "value"])


def _record(cls: type, definitions: Table) -> Table:
    saved = form.saved if (form := form_of(cls)) else cls
    fields = shapes.fields_of(saved)
    whole = _object(
        {name: _schema(field.type, definitions) | _default(field.default) for name, field in fields.items()},
        [name for name, field in fields.items() if field.default is NOTHING],
    )
    return {"anyOf": [{"type": "string"}, whole]} if issubclass(saved, SavedEntry) else whole


def _default(default: object) -> Table:
    return {"default": default} if isinstance(default, int | float | str) else {}


def _object(properties: Table, required: list[str]) -> Table:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
