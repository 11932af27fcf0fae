"""Builds rulesets, and lists and finds what they hold."""

import copyreg
from collections.abc import Iterable
from functools import cache, lru_cache

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import checked_key, match, shown, unknown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.editions import EDITIONS, edition_called
from frostgrave_rules.catalog.loading import CORE
from frostgrave_rules.errors import BadArgument, UnknownName
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.options import Options, checked_options
from frostgrave_rules.model.rules import Ruleset


def ruleset(edition: str = "2e", *, books: Iterable[str] = (), **options: object) -> Ruleset:
    """The rules to play by: an edition ("2e" or "1e"), its supplements, and any options that differ from its own."""
    edition = match("edition", edition, EDITIONS)
    for book in _checks.several("books", books, 100):
        match("book", book, [CORE.title])
    return _shared(edition, (), evolve(edition_called(edition).options, **checked_options(options)))


@lru_cache(maxsize=1024)
def _shared(edition: str, books: tuple[str, ...], options: Options) -> Ruleset:
    """Equal rulesets are one object, since every cache that is keyed by one then finds it at a glance."""
    content, usual, _ = edition_called(edition)
    return Ruleset(edition=edition, books=books, options=options, content=content, usual=usual)


# Another process reads the books for itself, rather than being sent them.
copyreg.pickle(Ruleset, lambda rules: (_shared, (rules.edition, rules.books, rules.options)))


@cache
def _default() -> Ruleset:
    return ruleset()


def as_rules(rules: object) -> Ruleset:
    """From a user's `rules=`."""
    if rules is None:
        return _default()
    if not isinstance(rules, Ruleset):
        raise BadArgument(f"rules must come from ruleset(...), not {shown(rules)}")
    return rules


def shelves(rules: Ruleset) -> dict[str, tuple[Entry, ...]]:
    """Every entry, by its kind."""
    content = rules.content

    def figures(*kinds: FigureKind) -> tuple[Entry, ...]:
        return tuple(each for each in content.figures if each.kind in kinds)

    return {
        "spellcaster": figures(FigureKind.WIZARD, FigureKind.APPRENTICE),
        "soldier": figures(FigureKind.SOLDIER),
        "creature": figures(FigureKind.CREATURE),
        "spell": content.spells,
        "item": content.items,
        "trait": content.traits,
        "injury": content.injuries,
        "school": content.schools,
        "scenario": content.scenarios,
        "location": content.locations,
        "resource": content.resources,
        "condition": content.conditions,
        "object": figures(FigureKind.OBJECT),
    }


def entries(kind: str, *, rules: Ruleset | None = None) -> tuple[Entry, ...]:
    """Every entry of a kind: "soldier", "creature", "spellcaster", "spell", "item", "trait", "injury" or "school"."""
    by_kind = shelves(as_rules(rules))
    plurals = {f"{name.removesuffix('y')}{'ies' if name.endswith('y') else 's'}": name for name in by_kind}
    try:
        return by_kind[plurals[match("kind of entry", kind, plurals)]]
    except UnknownName:
        return by_kind[match("kind of entry", kind, by_kind)]


def entry(kind: str, name: str, *, rules: Ruleset | None = None) -> Entry:
    """The entry of a kind that has this name or id."""
    listed, wanted = entries(kind, rules=rules), checked_key(kind, name)
    for each in listed:
        if wanted in naming.keys_of(each):
            return each
    content = as_rules(rules).content
    # These two have forms that name a number or a spell.
    if listed == content.items:
        return naming.item(name, content)
    if listed == content.traits:
        return naming.trait(name, content)
    raise unknown(kind, name, [each.name for each in listed])
