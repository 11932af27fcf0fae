"""Finds entries by name, and makes the copies of them that name a number or a spell."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar

from attrs import evolve

from frostgrave_rules._names import checked_key, key, match
from frostgrave_rules.catalog.clause_forms import ANY_SPELL, read_facts
from frostgrave_rules.catalog.titles import missing
from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.entries import BaseFeature, Entry, Injury, School, Trait
from frostgrave_rules.model.figures import FigureKind, FigureType
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.rules import Content

E = TypeVar("E", bound=Entry)

_ANY_CREATURE = read_facts(["self:*", "foe:*"])
_INDEXED_AS = {"soldier": "figure", "base resource": "resource", "base location": "location", "condition": "effect"}


@cache
def keys_of(entry: Entry) -> tuple[str, ...]:
    return tuple(map(key, (entry.name, entry.id, *entry.aliases)))


def _index(entries: tuple[E, ...]) -> Mapping[str, E]:
    """Entries by every name that reaches them. The first to claim a name keeps it."""
    return _indexed(entries)


@lru_cache(maxsize=64)
def _indexed(entries: tuple[Entry, ...]) -> Mapping[str, Any]:
    return {name: entry for entry in reversed(entries) for name in keys_of(entry)}


def _find(what: str, name: object, entries: tuple[E, ...]) -> E:
    if found := _index(entries).get(checked_key(what, name)):
        return found
    raise missing(what, str(name), [entry.name for entry in entries], _INDEXED_AS.get(what, what))


def figure_type(name: object, content: Content) -> FigureType:
    return name if isinstance(name, FigureType) else _find("figure", name, content.figures)


def soldier(name: object, content: Content) -> FigureType:
    return _find("soldier", name, tuple(each for each in content.figures if each.kind is FigureKind.SOLDIER))


def school(name: object, content: Content) -> School:
    return name if isinstance(name, School) else _find("school", name, content.schools)


def injury(name: object, content: Content) -> Injury:
    return name if isinstance(name, Injury) else _find("injury", name, content.injuries)


def condition(name: str, content: Content) -> Lasting:
    if content.unread and key(name) not in _index(content.conditions) and (found := _mutant_lasting(name, content)):
        return found
    return _find("condition", name, content.conditions)


def _mutant_lasting(name: str, content: Content) -> Lasting | None:
    from frostgrave_rules.catalog import mutations  # which reads with this module

    return mutations.lasting_called(name, content)


def _mutant_part(name: str, content: Content) -> Item | None:
    from frostgrave_rules.catalog import mutations

    return mutations.part_called(name, content)


def location(name: object, content: Content) -> BaseFeature:
    return _find("base location", name.name if isinstance(name, BaseFeature) else name, content.locations)


def resource(name: object, content: Content) -> BaseFeature:
    return _find("base resource", name.name if isinstance(name, BaseFeature) else name, content.resources)


def roll_table(name: str, content: Content) -> RollTable:
    wanted = match("table", name, [table.name for table in content.tables])
    return next(table for table in content.tables if table.name == wanted)


def spell(name: object, content: Content) -> Spell:
    return name if isinstance(name, Spell) else _find("spell", name, content.spells + content.optional_spells)


def trait(name: object, content: Content, *, any_spell: bool = False) -> Trait:
    """A trait, such as "Strong", "Elemental Resistance (2)", "Immune to Curse" or "Magic Attacks (Undead)".

    `any_spell` is for a book that is being read, which may name a spell or a creature that comes later.
    """
    if isinstance(name, Trait):
        return name
    wanted = checked_key("trait", name)
    if (plain := _index(content.traits).get(wanted)) and not plain.takes:
        return plain
    for entry in content.traits:
        stem = entry.name.partition(" (")[0]
        if not entry.takes or (rest := _after(stem, str(name))) is None:
            continue
        if entry.takes == "number":
            return _with_number(entry, stem, rest)
        if entry.takes == "creature":
            return _with_creature(entry, stem, rest, None if any_spell else content)
        if any_spell or key(rest) in _index(content.spells):
            named = rest if any_spell else spell(rest, content).name
            return evolve(naming_spell(entry, named), name=f"{stem} {named}", value=named)
    raise missing("trait", str(name), [entry.name for entry in content.traits])


def _with_number(entry: Trait, stem: str, rest: str) -> Trait:
    if not (number := re.fullmatch(r"(\d{1,4}) ?(gc)?", rest, re.IGNORECASE)):
        raise BadArgument(f'the trait {stem} needs a number, as in "{stem} (2)"')
    value = int(number[1])
    clauses = tuple(evolve(clause, amount=clause.amount * value) for clause in entry.clauses)
    if entry.family == "ability":
        if not value:
            raise BadArgument(f"the Utilization Number of {stem} must be at least 1")
        entry = evolve(entry, triggers=tuple([evolve(each, utilization=value) for each in entry.triggers]))
    return evolve(entry, name=f"{stem} ({value})", value=str(value), clauses=clauses)


def _with_creature(entry: Trait, stem: str, rest: str, content: Content | None) -> Trait:
    """`rest` names a figure, or a trait such as Undead. It takes the place of the star in `self:*` and `foe:*`."""
    if not key(rest):
        raise BadArgument(f'the trait {stem} needs a kind of creature, as in "{stem} (Undead)"')
    named = content and (_index(content.traits).get(key(rest)) or figure_type(rest, content))
    value, known_as = (named.name, named.key) if named else (rest, key(rest))

    def filled(facts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple([f"{it.partition(':')[0]}:{known_as}" if it in _ANY_CREATURE else it for it in facts])

    return evolve(
        entry,
        name=f"{stem} ({value})",
        value=value,
        clauses=tuple([evolve(each, when=filled(each.when), unless=filled(each.unless)) for each in entry.clauses]),
        triggers=tuple([evolve(each, when=filled(each.when), unless=filled(each.unless)) for each in entry.triggers]),
        auras=tuple([evolve(each, only=filled(each.only)) for each in entry.auras]),
    )


def item(name: object, content: Content) -> Item:
    """An item, such as "Fate Stone", "Dagger (+2 damage)" or "Scroll of Wall"."""
    if isinstance(name, Item):
        return name
    wanted = checked_key("item", name)
    index = _index(content.items)
    # Players write "Magic bow, +1 damage modifier" for "Bow (+1 damage)".
    short = index.get(wanted.removeprefix("magic").removesuffix("modifier"))
    found = index.get(wanted) or (short if short and short.magic else None)
    if found and not _brackets_a_spell(str(name), content):
        if found.names_spell:
            raise BadArgument(f'{found.name} needs its spell, as in "{found.name} (Leap)"')
        return found
    for entry in content.items:
        if entry.names_spell and (rest := _after(entry.name, str(name))):
            return of_spell(entry, spell(_after("of", rest) or rest, content))
    if content.unread and (part := _mutant_part(str(name), content)):
        return part
    raise missing("item", str(name), [entry.name for entry in content.items])


def _brackets_a_spell(name: str, content: Content) -> bool:
    """Punctuation alone tells "Scroll (Shield)" from the item called "Scroll Shield"."""
    stem, *rest = re.split(r"[(\[:,]| - ", name, maxsplit=1)
    entry = _index(content.items).get(key(stem)) if rest else None
    return bool(entry and entry.names_spell and key(rest[0]) in _index(content.spells))


def of_spell(entry: Item, named: Spell) -> Item:
    name = f"{entry.name} ({named})" if " of " in entry.name else f"{entry.name} of {named}"
    return evolve(naming_spell(entry, named.name), name=name, spell=named.name, spell_book=named.book)


def lastings(content: Content) -> tuple[Lasting, ...]:
    magics = [each.magic for each in content.spells] + [each.use for each in content.items if each.use]
    return (*dict.fromkeys(magic.lasting for magic in magics if magic.lasting), *content.conditions)


def lasting(name: object, content: Content) -> tuple[Lasting, str]:
    """A lasting effect and whatever follows its name, as in "Enchant Weapon (Bow)" or "Power Word (Leap)"."""
    if isinstance(name, Lasting):
        return name, ""
    name = name.name if isinstance(name, Spell | Item) else name
    wanted, known = checked_key("effect", name), lastings(content)
    if found := _index(known).get(wanted):
        return found, ""
    if source := _index(content.spells).get(wanted) or _index(content.items).get(wanted):
        if isinstance(source, Item) and source.use and source.use.lasting:
            return source.use.lasting, ""
        raise BadArgument(f"{source.name} leaves no lasting effect on a figure, so it cannot be one of its effects")
    stem = str(name).partition("(")[0]
    own = _mutant_lasting(stem, content) if content.unread and key(stem) else None
    if own and stem == name:
        return own, ""
    for entry in (own, *known) if own else known:
        if (entry.on_weapon or entry.names_spell) and (rest := _after(entry.name, str(name))):
            return entry, rest
    if content.unread and stem != name and (found := _mutant_lasting(str(name), content)):
        return found, ""
    raise missing("effect", str(name), [entry.name for entry in known])


def naming_spell(entry: E, name: str) -> E:
    """A copy of an entry whose clauses are about the named spell."""
    fact = f"spell:{key(name)}"
    clauses = [evolve(each, when=tuple(fact if it == ANY_SPELL else it for it in each.when)) for each in entry.clauses]
    return evolve(entry, clauses=tuple(clauses))


def _after(stem: str, name: str) -> str | None:
    """What follows `stem` in `name`, without its brackets; None if the name starts otherwise."""
    wanted = key(stem)
    if not key(name).startswith(wanted):
        return None
    cut = next(length for length in range(len(name) + 1) if len(key(name[:length])) >= len(wanted))
    return name[cut:].strip(" ()[]:,_").removeprefix("- ")
