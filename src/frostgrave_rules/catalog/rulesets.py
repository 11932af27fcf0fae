"""Builds rulesets, and lists and finds what they hold."""

import copyreg
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, overload

from frostgrave_rules import _checks
from frostgrave_rules._names import checked_key, match, shown
from frostgrave_rules.catalog import mutations, naming, titles
from frostgrave_rules.catalog.editions import EDITIONS, edition_called
from frostgrave_rules.catalog.supplements import books_needed_by, content_of, suppliers
from frostgrave_rules.errors import BadArgument, UnknownName
from frostgrave_rules.model.entries import Entry, Injury, School, Trait
from frostgrave_rules.model.figures import FigureKind, FigureType
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.options import OPTIONS, Options, checked_options
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.rules import Content, Ruleset


def ruleset(edition: str = "2e", *, books: Iterable[str] = (), **options: object) -> Ruleset:
    """The rules to play by: an edition ("2e", "1e" or "ghost"), its supplements, and any options that differ.

    Args:
        books: Titles of supplements, or "all"; and homebrew packs, from `load_pack`.
    """
    edition = match("edition", edition, EDITIONS)
    chosen = edition_called(edition).options.but(checked_options(options))
    listed = _checks.several("books", books, 100)
    if edition == titles.GHOST.id:
        from frostgrave_rules.catalog.supplying import packs_only

        return _shared(edition, packs_only(listed, chosen), chosen)
    return _shared(edition, _with_needs(listed, chosen), chosen)


def _with_needs(books: tuple[str, ...], options: Options) -> tuple[str, ...]:
    """A pack brings in the books that it cites, and an optional rule the book that it is from."""
    cited = [title for book in books if isinstance(book, Pack) for title in books_needed_by(book)]
    ruled = [book for name, _ in options.unusual if (book := OPTIONS[name].book)]
    return titles.in_order([*books, *cited, *ruled])


@lru_cache(maxsize=1024)
def _shared(edition: str, books: tuple[str, ...], options: Options) -> Ruleset:
    """Equal rulesets are one object, since every cache that is keyed by one then finds it at a glance."""
    if edition != titles.GHOST.id and (packs := suppliers(books)):
        raise BadArgument(f'{packs[0]} supplies values of {titles.GHOST.title}, so it needs the edition "ghost"')
    content, own = content_of(edition, books), edition_called(edition)
    _check_packs(books, content)
    if options.casting_criticals and not content.criticals:
        raise BadArgument(f"casting_criticals: no criticals are known for the spells of {edition}")
    return Ruleset(edition=edition, books=books, options=options, content=content, usual=own.options, frame=own.frame)


def _check_packs(books: tuple[str, ...], content: Content) -> None:
    """A name that is taken would never reach the pack's entry."""
    packs = [each for each in books if isinstance(each, Pack)]
    if len({titles.slug(each) for each in packs}) < len(packs):
        raise BadArgument(f"two different packs have one name, among {', '.join(packs)}")
    for shelf in (content.figures, content.items, content.spells, content.traits, content.conditions) if packs else ():
        for each in shelf:
            first = isinstance(each.book, Pack) and next(
                (it for it in shelf if it is not each and set(naming.keys_of(it)) & set(naming.keys_of(each))), None
            )
            if first:
                raise BadArgument(f"{shown(each.name)} of {each.book}: name: {first.book} has a {first.name} already")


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


def shelves(rules: Ruleset, *, mutated: bool = False) -> dict[str, tuple[Entry, ...]]:
    """Every entry, by its kind. Mutations are slow to read, so their shelf is empty unless `mutated`."""
    content = rules.content

    def figures(*kinds: FigureKind) -> tuple[Entry, ...]:
        return tuple(each for each in content.figures if each.kind in kinds)

    kinds: dict[str, tuple[Entry, ...]] = {
        "spellcaster": figures(FigureKind.WIZARD, FigureKind.APPRENTICE),
        "soldier": figures(FigureKind.SOLDIER),
        "creature": figures(FigureKind.CREATURE),
        "spell": content.spells,
        "item": content.items,
        "trait": content.traits,
        "injury": content.injuries,
        "mutation": mutations.every(content) if mutated else (),
        "school": content.schools,
        "scenario": content.scenarios,
        "location": content.locations,
        "resource": content.resources,
        "condition": content.conditions,
        "object": figures(FigureKind.OBJECT),
        "critical": content.criticals,
        "trophy": content.trophies,
        "rule": tuple(each for each in content.standing_rules if each.family == "rule"),
    }
    sorted_out: dict[str, list[Entry]] = {kind: [] for kind in kinds}
    for kind, shelf in kinds.items():
        for each in shelf:
            sorted_out.setdefault(each.family or kind, []).append(each)
    return {kind: tuple(shelf) for kind, shelf in sorted_out.items()}


def is_mutation(kind: object) -> bool:
    return checked_key("kind of entry", kind) in ("mutation", "mutations")


@overload
def entries(
    kind: Literal["soldier", "creature", "spellcaster"], *, rules: Ruleset | None = None
) -> tuple[FigureType, ...]: ...
@overload
def entries(kind: Literal["spell"], *, rules: Ruleset | None = None) -> tuple[Spell, ...]: ...
@overload
def entries(kind: Literal["item"], *, rules: Ruleset | None = None) -> tuple[Item, ...]: ...
@overload
def entries(kind: Literal["trait"], *, rules: Ruleset | None = None) -> tuple[Trait, ...]: ...
@overload
def entries(kind: Literal["injury"], *, rules: Ruleset | None = None) -> tuple[Injury, ...]: ...
@overload
def entries(kind: Literal["mutation"], *, rules: Ruleset | None = None) -> tuple[Mutation, ...]: ...
@overload
def entries(kind: Literal["school"], *, rules: Ruleset | None = None) -> tuple[School, ...]: ...
@overload
def entries(kind: str, *, rules: Ruleset | None = None) -> tuple[Entry, ...]: ...
def entries(kind: str, *, rules: Ruleset | None = None) -> tuple[Entry, ...]:
    """Every entry of a kind: "soldier", "creature", "spellcaster", "spell", "item", "trait", "mutation" and so on."""
    by_kind = shelves(as_rules(rules), mutated=is_mutation(kind))
    plurals = {f"{name.removesuffix('y')}{'ies' if name.endswith('y') else 's'}": name for name in by_kind}
    try:
        return by_kind[plurals[match("kind of entry", kind, plurals)]]
    except UnknownName:
        return by_kind[match("kind of entry", kind, by_kind)]


@overload
def entry(
    kind: Literal["soldier", "creature", "spellcaster"], name: str | int, *, rules: Ruleset | None = None
) -> FigureType: ...
@overload
def entry(kind: Literal["spell"], name: str | int, *, rules: Ruleset | None = None) -> Spell: ...
@overload
def entry(kind: Literal["item"], name: str | int, *, rules: Ruleset | None = None) -> Item: ...
@overload
def entry(kind: Literal["trait"], name: str | int, *, rules: Ruleset | None = None) -> Trait: ...
@overload
def entry(kind: Literal["injury"], name: str | int, *, rules: Ruleset | None = None) -> Injury: ...
@overload
def entry(kind: Literal["mutation"], name: str | int, *, rules: Ruleset | None = None) -> Mutation: ...
@overload
def entry(kind: Literal["school"], name: str | int, *, rules: Ruleset | None = None) -> School: ...
@overload
def entry(kind: str, name: str | int, *, rules: Ruleset | None = None) -> Entry: ...
def entry(kind: str, name: str | int, *, rules: Ruleset | None = None) -> Entry:
    """The entry of a kind that has this name or id, or the mutation that has this number."""
    if is_mutation(kind):
        return mutations.mutation(name, as_rules(rules).content)
    listed, wanted = entries(kind, rules=rules), checked_key(kind, name)
    for each in listed:
        if wanted in naming.keys_of(each):
            return each
    content = as_rules(rules).content
    # These two have forms that name a number or a spell.
    if listed and isinstance(listed[0], Item):
        return naming.item(name, content)
    if listed and isinstance(listed[0], Trait):
        return naming.trait(name, content)
    raise titles.missing(
        kind, str(name), [each.name for each in listed], "figure" if kind in ("soldier", "creature") else ""
    )
