"""Finds the entries that a saved file names by id. A supplement is read when an id first calls for it."""

from functools import lru_cache
from typing import Any, TypeVar

from attrs import fields

from frostgrave_rules._names import key, unknown
from frostgrave_rules.catalog import mutations, naming, titles
from frostgrave_rules.catalog.rulesets import ruleset
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.rules import Content
from frostgrave_rules.storage.kinds import name_of

E = TypeVar("E", bound=Entry)


class Catalog:
    """Every entry of an edition, its supplements and some packs."""

    def __init__(self, edition: str, packs: tuple[Pack, ...] = ()) -> None:
        self.rules, self._packs = ruleset(edition, books=packs), packs

    def find(self, cls: type[E], id: str, origin: str = "") -> E:
        content = self._with(*titles.books_with("", id))
        listed: dict[str, E] = _by_id(content).get((cls, origin), {})
        if id not in listed:
            for each in mutations.with_id(id, content):
                if type(each) is cls:
                    return each
            raise unknown(f"{origin or name_of(cls) or cls.__name__.lower()} id".replace("_", " "), id, listed)
        return listed[id]

    def content_for(self, *entries: Entry) -> Content:
        return self._with(*[each.book for each in entries])

    def spell_called(self, name: str) -> Spell | None:
        if not name:
            return None
        known = any(key(name) == key(each.name) for each in self.rules.content.spells)
        return naming.spell(name, self._with(*() if known else titles.books_with("spell", name)))

    def book_called(self, title: str) -> str:
        return next((pack for pack in self._packs if pack == title), title)

    def _with(self, *books: str) -> Content:
        return (ruleset(self.rules.edition, books=[*self._packs, *books]) if books else self.rules).content


@lru_cache(maxsize=64)
def _by_id(content: Content) -> dict[tuple[type, str], dict[str, Any]]:
    found: dict[tuple[type, str], dict[str, Any]] = {}
    for shelf in [getattr(content, shelf.name) for shelf in fields(Content)] + [naming.lastings(content)]:
        for entry in shelf:
            if isinstance(entry, Entry):
                origin = entry.origin if isinstance(entry, Lasting) else ""
                found.setdefault((type(entry), origin), {})[entry.id] = entry
    return found


catalog_of = lru_cache(maxsize=32)(Catalog)
