"""The values that a file holds in another shape than the engine does. These classes are part of the file format.

A field left at None is as the catalog has it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from attrs import asdict, evolve, fields, frozen

from frostgrave_rules import _checks
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.catalog.rulesets import ruleset
from frostgrave_rules.chance.choices import Answer
from frostgrave_rules.chance.tape import Answered
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.arming import with_best_weapon
from frostgrave_rules.model.entries import Entry, Injury, School, Trait
from frostgrave_rules.model.figures import Figure, FigureType
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import ARROW, Effect, Lasting
from frostgrave_rules.model.magic import KnownSpell, Spell
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stats
from frostgrave_rules.storage.shelves import Catalog
from frostgrave_rules.table.terrain import Point

T = TypeVar("T")


@frozen(kw_only=True)
class SavedEntry:
    id: str


@frozen(kw_only=True)
class SavedItem(SavedEntry):
    spell: Spell | None = None
    charges: int | None = None
    loaded: bool = True
    ruined: bool = False
    giant: bool = False


@frozen(kw_only=True)
class SavedTrait(SavedEntry):
    number: int | None = None
    spell: Spell | None = None
    creature: str | None = None


@frozen(kw_only=True)
class SavedLasting:
    id: str
    origin: str
    """A spell, a potion and a condition can share an id."""


@frozen(kw_only=True)
class SavedEffect(SavedLasting):
    casting_roll: int
    caster: str = ""
    charges: int | None = None
    on: str = ""
    spell: Spell | None = None


@frozen(kw_only=True)
class SavedStats:
    """All six are written, so that one left out is never read as 0."""

    move: float
    fight: int
    shoot: int
    armour: int
    will: int
    health: int


@frozen(kw_only=True)
class SavedFigure:
    type: FigureType
    id: str | None = None
    name: str | None = None
    stats: Stats | None = None
    health: int | None = None
    gear: tuple[Item, ...] | None = None
    items: tuple[Item, ...] = ()
    in_hand: str | None = None
    school: School | None = None
    spells: tuple[KnownSpell, ...] = ()
    traits: tuple[Trait, ...] = ()
    injuries: tuple[Injury, ...] = ()
    mutations: tuple[Mutation, ...] = ()
    effects: tuple[Effect, ...] = ()
    poisoned: bool = False
    treasure: int = 0
    permanent: bool = True
    unknown: tuple[str, ...] = ()


@frozen(kw_only=True)
class SavedRuleset:
    edition: str
    books: tuple[str, ...] = ()
    options: dict[str, Any] | None = None


def _unless(usual: object, value: T) -> T | None:
    return None if value == usual else value


def _charges(entry: Item | Lasting, left: int | None) -> int | None:
    if left is None:
        return entry.charges
    if entry.charges is None:
        raise BadArgument(f"{entry} has no charges")
    return _checks.whole(f"the charges of {entry}", left, 0, entry.charges)


def _write_item(item: Item, catalog: Catalog) -> SavedItem:
    charges = _unless(catalog.find(Item, item.id).charges, item.charges)
    spell = catalog.spell_called(item.spell)
    return SavedItem(id=item.id, spell=spell, charges=charges, loaded=item.loaded, ruined=item.ruined, giant=item.giant)


def _read_item(saved: SavedItem, catalog: Catalog) -> Item:
    item = catalog.find(Item, saved.id)
    if saved.spell and not item.names_spell:
        raise BadArgument(f"{item} names no spell")
    if not saved.loaded and not item.reloads:
        raise BadArgument(f"{item} needs no loading")
    if saved.giant and not item.has_size:
        raise BadArgument(f"{item} has no size")
    item = naming.of_spell(item, saved.spell) if saved.spell else item
    charges = _charges(item, saved.charges)
    if (charges, saved.loaded, saved.ruined, saved.giant) == (item.charges, item.loaded, item.ruined, item.giant):
        return item
    return evolve(item, charges=charges, loaded=saved.loaded, ruined=saved.ruined, giant=saved.giant)


def _write_trait(trait: Trait, catalog: Catalog) -> SavedTrait:
    if trait.value.isdecimal():
        return SavedTrait(id=trait.id, number=int(trait.value))
    if trait.takes == "creature":
        return SavedTrait(id=trait.id, creature=trait.value or None)
    return SavedTrait(id=trait.id, spell=catalog.spell_called(trait.value))


def _read_trait(saved: SavedTrait, catalog: Catalog) -> Trait:
    trait = catalog.find(Trait, saved.id)
    for takes, value in (("number", saved.number), ("spell", saved.spell), ("creature", saved.creature)):
        if value is not None and takes != trait.takes:
            raise BadArgument(f"{trait} takes no {takes}")
    stem = trait.name.partition(" (")[0]
    if saved.creature is not None:  # its book may be off
        name = f"{stem} ({_checks.text('creature', saved.creature)})"
        return naming.trait(name, catalog.content_for(trait), any_spell=True)
    value = saved.spell if saved.number is None else _checks.whole("number", saved.number, 0, 9999)
    if value is None:
        return trait
    return naming.trait(f"{stem} ({value})", catalog.content_for(saved.spell or trait, trait))


def _read_lasting(saved: SavedLasting, catalog: Catalog) -> Lasting:
    return catalog.find(Lasting, saved.id, saved.origin)


def _write_effect(effect: Effect, catalog: Catalog) -> SavedEffect:
    return SavedEffect(
        id=effect.lasting.id,
        origin=effect.lasting.origin,
        casting_roll=effect.casting_roll,
        caster=effect.caster,
        charges=_unless(effect.lasting.charges, effect.charges),
        on=effect.on,
        spell=catalog.spell_called(effect.spell),
    )


def _read_effect(saved: SavedEffect, catalog: Catalog) -> Effect:
    lasting = _read_lasting(saved, catalog)
    if bool(saved.spell) != lasting.names_spell:
        raise BadArgument(f"{lasting} names {'no' if saved.spell else 'a'} spell")
    if bool(saved.on) != lasting.on_weapon:
        raise BadArgument(f"{lasting} is {'not ' if saved.on else ''}put on a weapon")
    if saved.on not in ("", ARROW):
        catalog.find(Item, saved.on)
    roll = _checks.whole("casting_roll", saved.casting_roll, -1000, 1000)
    effect = new_effect(lasting, roll, caster=saved.caster, on=saved.on, spell=saved.spell)
    return evolve(effect, charges=_charges(lasting, saved.charges))


def _write_figure(figure: Figure, _: Catalog) -> SavedFigure:
    given = {each.name: getattr(figure, each.name) for each in fields(SavedFigure)}
    usual = _usual(figure.type, figure.stats) | {"in_hand": with_best_weapon(figure).in_hand}
    given |= {name: None for name, value in usual.items() if given[name] == value}
    return SavedFigure(**given)


def _read_figure(saved: SavedFigure, catalog: Catalog) -> Figure:
    given = {name: value for name, value in asdict(saved, recurse=False).items() if value is not None}
    figure = Figure(**_usual(saved.type, saved.stats or saved.type.stats) | given, edition=catalog.rules.edition)
    return with_best_weapon(figure) if saved.in_hand is None else figure


def _usual(kind: FigureType, stats: Stats) -> dict[str, Any]:
    return {"id": kind.id, "name": kind.name, "stats": kind.stats, "health": stats.health, "gear": kind.gear}


def _read_ruleset(saved: SavedRuleset, _: Catalog) -> Ruleset:
    options = saved.options or {}
    if misplaced := options.keys() & {"edition", "books"}:
        raise BadArgument(f"{min(misplaced)} is not an option")
    return ruleset(saved.edition, books=saved.books, **{name: _numbers(value) for name, value in options.items()})


def _numbers(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_numbers, value))
    return int(value) if isinstance(value, str) and value.isdecimal() and len(value) < 10 else value


def _read_point(saved: tuple[float, ...], _: Catalog) -> Point:
    if len(saved) not in (2, 3):
        raise BadArgument("a point is [x, y] or [x, y, z]")
    return Point(*[_checks.number("a coordinate", each, -(10**9), 10**9) for each in saved])


class Form(NamedTuple):
    """The class that stands for a value in a file, and the ways there and back."""

    saved: type
    write: Callable[[Any, Catalog], Any]
    read: Callable[[Any, Catalog], Any]


_FORMS: dict[type, Form] = {
    Item: Form(SavedItem, _write_item, _read_item),
    Trait: Form(SavedTrait, _write_trait, _read_trait),
    Lasting: Form(SavedLasting, lambda it, _: SavedLasting(id=it.id, origin=it.origin), _read_lasting),
    Effect: Form(SavedEffect, _write_effect, _read_effect),
    Stats: Form(SavedStats, lambda it, _: SavedStats(**asdict(it)), lambda it, _: Stats(**asdict(it))),
    Figure: Form(SavedFigure, _write_figure, _read_figure),
    Point: Form(tuple[float, ...], lambda it, _: tuple(map(float, it if it.z else it[:2])), _read_point),
    Answered: Form(
        tuple[str, str, Answer],
        lambda it, _: (it.kind, it.who, it.answer),
        lambda it, _: Answered(kind=it[0], who=it[1], answer=it[2]),
    ),
    Ruleset: Form(
        SavedRuleset,
        lambda it, _: SavedRuleset(edition=it.edition, books=it.books, options=it.changed or None),
        _read_ruleset,
    ),
}


def form_of(cls: Any) -> Form | None:
    if cls not in _FORMS and isinstance(cls, type) and issubclass(cls, Entry):
        return Form(SavedEntry, lambda it, _: SavedEntry(id=it.id), lambda it, catalog: catalog.find(cls, it.id))
    return _FORMS.get(cls)
