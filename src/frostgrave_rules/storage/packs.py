"""Homebrew packs: a user's own soldiers, creatures, items and spells. The keys allowed here are a public format."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import attrs

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match, shown
from frostgrave_rules._reading import PathLike, at, read_toml
from frostgrave_rules.catalog import mutations, naming, pairings, titles, verifying
from frostgrave_rules.catalog.building import figure
from frostgrave_rules.catalog.rulesets import ruleset, shelves
from frostgrave_rules.catalog.structuring import within
from frostgrave_rules.errors import BadArgument, LimitExceeded
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import FigureType
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.storage.tables import Table, keyed, tables

MOST_ENTRIES, MOST_PACKS = 500, 20

_ENTRY = "name aliases summary status left left_in clauses traits auras triggers"
_FIGURE = f"{_ENTRY} stats gear"
_KEYS: Mapping[str, str] = {
    "soldier": f"{_FIGURE} cost specialist slots",
    "creature": f"{_FIGURE} joins",
    "item": f"{_ENTRY} kind base magic ring slots price sale_price wielded worn range reloads charges recharges use",
    "spell": "name aliases summary status left left_in clauses school casting_number categories magic",
    "trait": _ENTRY,
    "supply": "name stats gear cost slots casting_number categories",
    "mutation": f"{_ENTRY} stats injuries spells part",
    "part": "name base magic clauses triggers wielded range charges use",
    "condition": f"{_ENTRY} charges repeat most shake_off ends",
    "magic": "aim range only spares resist lasting deeds table",
    "lasting": "clauses traits triggers charges repeat most shake_off ends",
    "deeds": "do at amount to_user when unless facts what text",
    "resist": "stat against",
    "table": "side radius in_sight play joins most",
}
_INSIDE = {"use": "magic", **{name: name for name in ("magic", "lasting", "deeds", "resist", "table", "part")}}
_VALUES: Mapping[str, tuple[str, ...]] = {
    "do": ("attack", "damage", "heal", "slay", "restore", "dispel", "drop_treasure", "summon"),
    "play": ("summon",),
    "side": ("friend", "enemy"),
    "stat": tuple(Stat),
    "shake_off": ("on_activation", "after_activation", "end_of_turn"),
    "ends": ("activation", "turn", "move"),
    "joins": ("companion", "construct", "demon"),
}
_KINDS = ("trait", "condition", "spell", "item", "soldier", "creature", "mutation", "supply")


def load_pack(path: PathLike) -> Pack:
    """The homebrew pack in a TOML file, to go in `ruleset(books=[...])`."""
    data = read_toml(path)
    with at(str(path)):
        return as_pack(data)


def as_pack(data: object) -> Pack:
    given = keyed("a pack", data, ("name", "note", "edition", "books", *_KINDS))
    title = _checks.text("name", given.get("name"))
    if titles.published(title) or key(title) in ("", titles.EVERY_BOOK) or title.lower().endswith(".toml"):
        raise BadArgument(f"name: a pack cannot be called {shown(title)}")
    listed = {kind: tables(kind, given[kind]) for kind in _KINDS if kind in given}
    if (count := sum(map(len, listed.values()))) > MOST_ENTRIES:
        raise LimitExceeded(f"a pack can have at most {MOST_ENTRIES} entries, not {count:,}")
    if not count:
        raise BadArgument(f"it has no entries; give any of {', '.join(f'[[{kind}]]' for kind in _KINDS)}")
    written: Table = {kind: [_entry(kind, each) for each in entries] for kind, entries in listed.items()}
    written |= {
        "name": title,
        "edition": ruleset(given.get("edition", titles.GHOST.id if "supply" in given else "2e")).edition,
    }
    written["books"] = titles.in_order(_checks.several("books", given.get("books", ()), 100))
    try:
        return _verified(Pack(title, json.dumps(written, sort_keys=True, allow_nan=False)), written["edition"])
    except (TypeError, ValueError) as error:
        if isinstance(error, BadArgument):
            raise
        raise BadArgument("it holds a date, or a number that is not finite") from None


def _entry(kind: str, table: Table) -> Table:
    try:
        if not key(_checks.text("name", table.get("name"))):
            raise BadArgument("name: it needs a letter or a digit")
        if kind in ("soldier", "creature"):
            stats = keyed("stats", table.get("stats", {}), Stat)
            if lacking := [stat for stat in Stat if stat not in stats]:
                raise BadArgument(f"stats: it needs {', '.join(lacking)}")
        if kind == "supply":
            if len(table) == 1:
                raise BadArgument("it supplies nothing; give stats or casting_number")
            table = table | ({"stats": keyed("stats", table["stats"], Stat)} if "stats" in table else {})
        if kind == "mutation":
            for alias in _checks.several("aliases", table.get("aliases", ()), 100):
                _checks.text("aliases", alias)
        return _allowed(kind, table)
    except BadArgument as error:
        raise within(f"{kind} {shown(table.get('name', ''))}", error) from None


def _allowed(kind: str, table: Table) -> Table:
    checked = keyed("it", table, _KEYS[kind].split())
    for name, value in checked.items():
        try:
            if name in _VALUES and not isinstance(value, bool):
                checked[name] = str(match("value", value, _VALUES[name]))
            elif name in _INSIDE and isinstance(value, dict):
                checked[name] = _allowed(_INSIDE[name], value)
            elif name in _INSIDE and isinstance(value, list):
                checked[name] = [_allowed(_INSIDE[name], each) for each in tables(name, value)]
        except BadArgument as error:
            raise within(name, error) from None
    return checked


@lru_cache(maxsize=64)
def _verified(pack: Pack, edition: str) -> Pack:
    rules = ruleset(edition, books=[pack])
    real = verifying.real_facts(rules.content)
    own = mutations.every(
        attrs.evolve(rules.content, unread=tuple(it for it in rules.content.unread if it.book == pack))
    )
    if len(own) != len(json.loads(pack.source).get("mutation", ())):
        raise BadArgument("two of its mutations have one name")
    for kind, shelf in (shelves(rules) | {"mutation": own}).items():
        for entry in shelf:
            try:
                if entry.book == pack:
                    verifying.verify(entry, rules.content, real)
                    for _, part in verifying.parts(entry) if kind != "mutation" else ():
                        pairings.check_without_mutation(part)
                    _check_usable(entry, rules)
            except BadArgument as error:
                raise within(f"{kind} {shown(entry.name)}", error) from None
    return pack


def _check_usable(entry: Entry, rules: Ruleset) -> None:
    if isinstance(entry, FigureType):
        known = {stat.value: 1 if stat in entry.lacks else getattr(entry.stats, stat) for stat in Stat}
        figure(entry, stats=known, rules=rules)
    if isinstance(entry, Spell):
        if naming.school(entry.school, rules.content).name != entry.school:
            raise BadArgument(f"school: spell it {naming.school(entry.school, rules.content).name!r}")
        _checks.whole("casting_number", entry.casting_number, 1, 100)
        if not entry.categories:
            raise BadArgument("categories: it needs at least one")
    magic = entry.magic if isinstance(entry, Spell) else getattr(entry, "use", None)
    if magic and magic.table.play == "summon" and not (magic.deeds and magic.deeds[0].do == "summon"):
        raise BadArgument('table: play = "summon" needs a first deed that summons')
    if magic and any(deed.do == "summon" and not (deed.what and magic.table.play) for deed in magic.deeds):
        raise BadArgument('deeds: a summoning needs what, and table.play = "summon"')


def books_named(given: object, folder: Path) -> list[Any]:
    """A file's `books`. One that ends in .toml is a pack, found from the folder that the file is in."""
    listed = _checks.several("books", given, 100)  # type: ignore[arg-type, var-annotated]
    return [load_pack(folder / it) if isinstance(it, str) and it.lower().endswith(".toml") else it for it in listed]


def among(given: Iterable[Any], rules: Ruleset) -> list[Any]:
    """Titles, with those of the rules' packs made the packs themselves."""
    return [next((book for book in rules.books if book == title), title) for title in given]


def embedded(given: Any) -> tuple[Pack, ...]:
    """The packs that a saved file carries."""
    return tuple(as_pack(each) for each in _checks.several("packs", given, MOST_PACKS))


def packs_in(value: object) -> tuple[Pack, ...]:
    """Those that a saved file has to carry, so that it opens anywhere."""
    return tuple(sorted(dict.fromkeys(_packs(value))))


def _packs(value: Any) -> Iterator[Pack]:
    if isinstance(value, Pack):
        yield value
    elif isinstance(value, Entry):
        yield from _packs(value.book)
        yield from _packs(getattr(value, "spell_book", ""))
    elif isinstance(value, Ruleset):
        yield from _packs(value.books)
    elif isinstance(value, tuple):
        for each in value:
            if not isinstance(each, int | float):
                yield from _packs(each)
    elif attrs.has(type(value)):
        yield from _packs(tuple([getattr(value, field.name) for field in attrs.fields(type(value)) if field.init]))
