"""Finds mutations. There are a thousand, so each is read only when it is asked for."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from frostgrave_rules import _checks
from frostgrave_rules._names import checked_key, key, shown, unknown
from frostgrave_rules.catalog import naming, titles
from frostgrave_rules.catalog.folders import Table, texts_in
from frostgrave_rules.catalog.mutation_forms import MutationReader
from frostgrave_rules.catalog.supplements import content_of
from frostgrave_rules.catalog.titles import MUTATIONS
from frostgrave_rules.errors import BadArgument, UnknownName
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.mutations import Mutation, Unread
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.rules import Content

RESULTS = 1000
_NAME = re.compile(r'\b(?:name = |aliases = \[)"([^"]+)"')


class _Written(NamedTuple):
    mutations: Mapping[str, Table]
    """By id."""
    conditions: Mapping[str, Table]
    """By the key of the name."""
    ids: Mapping[str, list[str]]
    """By each key that reaches a mutation."""


@lru_cache(maxsize=64)
def _written(book: str) -> _Written:
    prefix = titles.book_called(book).id
    tables: dict[str, Table] = {}
    conditions: dict[str, Table] = {}
    if isinstance(book, Pack):
        tables = {f"{prefix}:{titles.slug(each['name'])}": each for each in json.loads(book.source)["mutation"]}
    for text in () if isinstance(book, Pack) else texts_in(prefix):
        numbered = tomllib.loads(text)
        conditions |= {key(each["name"]): each for each in numbered.pop("condition", ())}
        for number, table in numbered.items():
            if tables.setdefault(f"{prefix}:{number}", table) is not table:
                raise BadArgument(f"{book} has two results numbered {number}")
            table["number"] = int(number)
    tables = dict(sorted(tables.items(), key=lambda each: each[1].get("number", 0)))
    ids: dict[str, list[str]] = {}
    for id, table in tables.items():
        names = (id, table["name"], str(table.get("number", id)), *table.get("aliases", ()))
        for name in dict.fromkeys(map(key, names)):
            ids.setdefault(name, []).append(id)
    return _Written(tables, conditions, ids)


@cache
def _names_in_table() -> frozenset[str]:
    """A quick look, so that a search for some other name need not parse the table."""
    return frozenset(key(name) for text in texts_in(MUTATIONS.id) for name in _NAME.findall(text))


def _may_name(source: Unread, wanted: str) -> bool:
    return isinstance(source.book, Pack) or wanted in _names_in_table() or any(map(str.isdecimal, wanted))


@lru_cache(maxsize=64)
def _reader(source: Unread) -> MutationReader:
    return MutationReader(source, _written(source.book).conditions)


@lru_cache(maxsize=4096)
def read(source: Unread, id: str) -> Mutation:
    return _reader(source).mutation(id, _written(source.book).mutations[id])


@lru_cache(maxsize=1024)
def _condition(source: Unread, wanted: str) -> Lasting:
    return _reader(source).condition(_written(source.book).conditions[wanted])


def every(content: Content) -> tuple[Mutation, ...]:
    return tuple([read(source, id) for source in content.unread for id in _written(source.book).mutations])


def conditions(content: Content) -> tuple[Lasting, ...]:
    return tuple([_condition(source, it) for source in content.unread for it in _written(source.book).conditions])


def called(name: str, content: Content) -> list[Mutation]:
    """All that have this name, number or id."""
    wanted = checked_key("mutation", name)
    sources = [source for source in content.unread if _may_name(source, wanted)]
    return [read(source, id) for source in sources for id in _written(source.book).ids.get(wanted, ())]


def mutation(given: object, content: Content) -> Mutation:
    """The one with this name, number or id."""
    if isinstance(given, Mutation):
        return given
    name = given if isinstance(given, str) else str(_checks.whole("a mutation's number", given, 1, RESULTS))
    found = called(name, content)
    if len(found) > 1:
        choices = " or ".join(str(each.number or each.id) for each in found)
        raise BadArgument(f"several mutations are called {shown(name)}; ask for {choices}")
    if found:
        return found[0]
    error = unknown("mutation", name, [it["name"] for each in content.unread for it in _tables(each)])
    if all(each.book != MUTATIONS.title for each in content.unread):
        how = f'add books=["{MUTATIONS.title}"], or --book "{MUTATIONS.title}"'
        raise UnknownName(f"{error}; {MUTATIONS.title} is not in use: {how}", suggestions=error.suggestions)
    raise error


def _tables(source: Unread) -> list[Table]:
    return list(_written(source.book).mutations.values())


def part_called(name: str, content: Content) -> Item | None:
    wanted = key(name)
    for source in (each for each in content.unread if _may_name(each, wanted)):
        for id, table in _written(source.book).mutations.items():
            if "part" in table and wanted in (key(table["part"].get("name", table["name"])), key(f"{id} part")):
                return read(source, id).part
    return None


def lasting_called(name: str, content: Content) -> Lasting | None:
    """A mutation's own effect, or one of a book that is off: a trait that a mutation cites may give that."""
    wanted = key(name)
    for source in content.unread:
        if _may_name(source, wanted) and wanted in _written(source.book).conditions:
            return _condition(source, wanted)
    if (part := part_called(name, content)) and part.use and part.use.lasting:
        return part.use.lasting
    for source in content.unread[:1]:
        for book in titles.books_with("effect", name):
            for each in naming.lastings(content_of(source.edition, (book,))):
                if wanted in naming.keys_of(each):
                    return each
    return None


def with_id(id: str, content: Content) -> Iterator[Entry]:
    """The mutations, parts and effects that a saved file may mean."""
    for source in content.unread:
        if (own := id.removesuffix("_part")) in _written(source.book).mutations:
            found = read(source, own)
            use = found.part and found.part.use
            yield from (each for each in (found, found.part, use and use.lasting) if each and each.id == id)
        if (wanted := key(id.partition(":")[2])) in _written(source.book).conditions:
            yield _condition(source, wanted)
