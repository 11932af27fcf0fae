"""Gathers an edition's content with that of the books in use.

A book adds entries, and never changes another's. One that cites entries of a book that may be off lists them in a
`[[borrow]]` table, with that `book`, their `kind` and their `names`. Nothing else of a book that is off is read.
A figure is borrowed as a "soldier" or as a "creature", since one name can be both.
An `[[only]]` table says that its entries of a `kind` are written for one `edition`.
"""

import json
from collections.abc import Iterator
from functools import lru_cache

from attrs import evolve

from frostgrave_rules.catalog.editions import edition_called
from frostgrave_rules.catalog.folders import Tables, tables_in
from frostgrave_rules.catalog.loading import Written, read_on
from frostgrave_rules.catalog.titles import MUTATIONS, Book, book_called
from frostgrave_rules.model.mutations import Unread
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.rules import Content

_PACK_FIGURES = {"soldier": {"kind": "soldier", "slots": 1, "cost": 0, "bare_hands": "Unarmed"}, "creature": {}}


@lru_cache(maxsize=64)
def content_of(edition: str, books: tuple[str, ...]) -> Content:
    base = edition_called(edition, *suppliers(books))
    if not books:
        return base.content
    written = {(each.kind, id(each.table)): each for title in books for each in _written(book_called(title), edition)}
    unread = tuple([Unread(edition=edition, book=title) for title in books if _has_mutations(title)])
    return evolve(read_on(base.content, list(written.values()), base.reach, base.dropped), unread=unread)


def suppliers(books: tuple[str, ...]) -> list[Pack]:
    return [each for each in books if isinstance(each, Pack) and "supply" in json.loads(each.source)]


def _has_mutations(title: str) -> bool:
    return "mutation" in json.loads(title.source) if isinstance(title, Pack) else title == MUTATIONS.title


def books_needed_by(pack: Pack) -> list[str]:
    needed: list[str] = json.loads(pack.source).get("books", [])
    return needed


def _written(book: Book, edition: str) -> Iterator[Written]:
    tables = _tables(book)
    passed_over = ["borrow", "only", *[each["kind"] for each in tables.get("only", ()) if each["edition"] != edition]]
    for loan in tables.get("borrow", ()):
        yield from _lent(book_called(loan["book"]), loan["kind"], loan["names"])
    for kind, listed_here in tables.items():
        yield from (Written(book, kind, table) for table in listed_here if kind not in passed_over)


def _lent(lender: Book, kind: str, names: list[str]) -> Iterator[Written]:
    shelf = "figure" if kind in ("soldier", "creature") else kind
    tables = [each for each in _tables(lender)[shelf] if shelf != "figure" or each.get("kind", "creature") == kind]
    for name in names:
        (table,) = [each for each in tables if each["name"] == name]
        yield Written(lender, shelf, table)


@lru_cache(maxsize=128)
def _tables(book: Book) -> Tables:
    if not isinstance(book.title, Pack):
        return {} if book == MUTATIONS else tables_in(book.id)
    given = json.loads(book.title.source)
    tables: Tables = {kind: given[kind] for kind in ("trait", "condition", "spell", "item") if kind in given}
    return tables | {"figure": [usual | it for kind, usual in _PACK_FIGURES.items() for it in given.get(kind, ())]}
