"""The editions. Each but the current one is an overlay on it, which lists only what differs.

An overlay's entry changes the keys that it gives of the entry with its kind and name, or else is a new one. It may say:

- `was`: the name that the entry has in the current edition, which goes on working as an alias;
- `unset`: keys to take away, such as "magic.range";
- `afresh`: that none of the current entry's keys carry over.

`[[drop]]` lists the `names` of a `kind` that the edition lacks, and `[[stand_in]]` those that it has but that the
sources do not give: the current entry is then used, as a partial one with that table's `left` and `left_in`.
`[[options]]` gives the edition's values, and `[[reach]]` the ranges of its categories of spell.
`[[frame]]` has the fields of a `Frame`.

An overlay with `[[keep]]` tables takes over only the `names` that they list, each less any `unset` keys.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from frostgrave_rules.catalog.folders import Table, Tables, tables_in
from frostgrave_rules.catalog.loading import Written, read_on
from frostgrave_rules.catalog.titles import CORE, GHOST
from frostgrave_rules.model.options import Options, checked_options
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.rules import Content, Frame

EDITIONS: Mapping[str, str | None] = {"2e": None, "1e": "first_edition", GHOST.id: GHOST.id}
"""Each with its overlay's folder."""


class Edition(NamedTuple):
    content: Content
    options: Options
    reach: Mapping[str, float]
    dropped: frozenset[str]
    frame: Frame


@lru_cache(maxsize=64)
def edition_called(name: str, *supplying: Pack) -> Edition:
    """`supplying` are the packs that give values which its source lacks."""
    tables = tables_in(CORE.id)
    overlay = tables_in(folder) if (folder := EDITIONS[name]) else {}
    frame = Frame(**overlay.pop("frame", [{}])[0])
    dropped = frozenset(name for group in overlay.get("drop", ()) for name in group["names"])
    tables = _overlaid(tables, overlay) if overlay else tables
    options = {option: value for table in tables.pop("options", ()) for option, value in table.items()}
    reach = tables.pop("reach")[-1]
    book = GHOST if name == GHOST.id else CORE
    if book is GHOST:
        from frostgrave_rules.catalog.supplying import complete

        complete(tables, supplying)
    written = [Written(book, kind, table) for kind, listed in tables.items() for table in listed]
    return Edition(read_on(Content(), written, reach), Options().but(checked_options(options)), reach, dropped, frame)


def _overlaid(tables: Tables, overlay: Tables) -> Tables:
    settings = {kind: tables.pop(kind, []) + overlay.pop(kind, []) for kind in ("options", "reach")}
    named = {kind: {table["name"]: table for table in listed} for kind, listed in tables.items()}
    if "keep" in overlay:
        named = _kept(named, overlay.pop("keep"))
    for group in overlay.pop("drop", ()):
        for name in group["names"]:
            del named[group["kind"]][name]
    for group in overlay.pop("stand_in", ()):
        for name in group["names"]:
            named[group["kind"]][name] |= {"status": "partial", "left": group["left"], "left_in": group["left_in"]}
    for kind, listed in overlay.items():
        shelf = named.setdefault(kind, {})
        for change in listed:
            name = change.get("was", change["name"])
            shelf[name] = _changed(shelf[name] if "was" in change else shelf.get(name, {}), change)
    return settings | {kind: list(shelf.values()) for kind, shelf in named.items()}


def _kept(named: dict[str, dict[str, Table]], groups: list[Table]) -> dict[str, dict[str, Table]]:
    kept: dict[str, dict[str, Table]] = {}
    for group in groups:
        for name in group["names"]:
            entry = {
                key: value for key, value in named[group["kind"]][name].items() if key not in group.get("unset", ())
            }
            kept.setdefault(group["kind"], {})[name] = entry
    return kept


def _changed(entry: Table, change: Table) -> Table:
    entry = {} if change.pop("afresh", False) else entry
    for path in change.pop("unset", ()):
        *tables, last = path.split(".")
        inner = entry
        for name in tables:
            inner = inner[name]
        del inner[last]
    if old_name := change.pop("was", None):
        change["aliases"] = [*change.get("aliases", ()), old_name]
    return _merged(entry, change)


def _merged(table: Table, change: Table) -> Table:
    for name, value in change.items():
        both = isinstance(value, dict) and isinstance(table.get(name), dict)
        table[name] = _merged(table[name], value) if both else value
    return table
