"""The published books, and which of them a name comes from."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from frostgrave_rules._names import checked_key, key, shown, unknown
from frostgrave_rules.catalog.folders import BOOKS
from frostgrave_rules.errors import UnknownName
from frostgrave_rules.model.packs import Pack


class Book(NamedTuple):
    id: str
    """It begins its entries' ids, and names its folder."""
    title: str


CORE = Book("core", "Core Rules")
GHOST = Book("ghost", "Ghost Archipelago")
"""An edition, with this id for its name, and no supplement."""
MUTATIONS = Book("grave_mutations", "Grave Mutations")
SUPPLEMENTS = (
    Book("lich_lord", "Thaw of the Lich Lord"),
    Book("breeding_pits", "Into the Breeding Pits"),
    Book("forgotten_pacts", "Forgotten Pacts"),
    Book("malcor", "The Maze of Malcor"),
    Book("conclave", "The Wizards' Conclave"),
    Book("perilous_dark", "The Perilous Dark"),
    Book("folio", "The Frostgrave Folio"),
    Book("red_king", "The Red King"),
    Book("blood_legacy", "Blood Legacy"),
    Book("fireheart", "Fireheart"),
    Book("wildwoods", "The Wildwoods"),
    Book("spellcaster", "Spellcaster Magazine"),
    MUTATIONS,
)
EVERY_BOOK = "all"
_BY_KEY = {
    key(name): book for book in (CORE, *SUPPLEMENTS) for name in (book.id, book.title, book.title.removeprefix("The "))
}


def slug(name: str) -> str:
    return re.sub(r"\W+", "_", re.sub(r" \((X|Spell)\)|'", "", name).lower()).strip("_")


def published(title: object) -> Book | None:
    return _BY_KEY.get(checked_key("book", title))


def book_called(title: object) -> Book:
    if isinstance(title, Pack):
        return Book(slug(title), title)
    if book := published(title):
        return book
    raise unknown("book", str(title), [each.title for each in SUPPLEMENTS])


def in_order(titles: Iterable[object]) -> tuple[str, ...]:
    """Each book once: the supplements as they were published, and then the packs."""
    titles = list(titles)
    everything = any(type(each) is str and key(each) == EVERY_BOOK for each in titles)
    books = [book_called(each) for each in titles if type(each) is not str or key(each) != EVERY_BOOK]
    packs = sorted(dict.fromkeys(each.title for each in books if isinstance(each.title, Pack)))
    return (*[each.title for each in SUPPLEMENTS if everything or each in books], *packs)


@cache
def _index() -> Mapping[str, Mapping[str, list[str]]]:
    """By kind and by key, the books that list a name. It spares reading a book to say that it is off."""
    found: dict[str, dict[str, list[str]]] = {}
    text = (BOOKS / "index.toml").read_text("utf-8")
    for title, kinds in tomllib.loads(text).items():
        for kind, names in kinds.items():
            for name in names:
                found.setdefault(kind, {}).setdefault(key(name), []).append(title)
    return found


def books_with(kind: str, name: str) -> list[str]:
    """The supplements that have a name, which may be an id or go on with a number or a spell in brackets."""
    prefix, colon, _ = name.partition(":")
    if colon and (book := published(prefix)) and book != CORE:
        return [book.title]
    listed = _index().get(kind, {})
    return listed.get(key(name)) or listed.get(key(name.partition("(")[0]), [])


def missing(what: str, name: str, known: Iterable[str], kind: str = "") -> UnknownName:
    """The error for a name that is not in the books in use."""
    known = list(known)
    books = books_with(kind or what, name)
    if not books or any(key(each.partition("(")[0]) == key(name.partition("(")[0]) for each in known):
        return unknown(what, name, known)
    how = f'add books=["{books[0]}"], or --book "{books[0]}"'
    return UnknownName(f"the {what} {shown(name)} is from {' and '.join(books)}, which is not in use; {how}")
