"""Turns a book's TOML into entries."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from attrs import evolve, frozen
from cattrs import BaseConverter

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.clause_forms import read_clause, read_facts
from frostgrave_rules.catalog.folders import Table
from frostgrave_rules.chance.tables import RollTable, Row
from frostgrave_rules.model.clauses import Clause
from frostgrave_rules.model.entries import Aura, BaseFeature, Entry, Injury, School, Status, Trait
from frostgrave_rules.model.figures import FigureType
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Deed, Lasting, Magic, OnTable, Resist, Spell
from frostgrave_rules.model.rules import Content

E = TypeVar("E", bound=Entry)

_FACT_KEYS = ("when", "unless", "only", "spares", "left_in", "facts")


@frozen
class Book:
    id: str
    title: str


CORE = Book("core", "Core Rules")


def read_book(book: Book, tables: Mapping[str, list[Table]], reach: Mapping[str, float]) -> Content:
    """`reach` is the range of each category of spell that has one."""
    return _Reader(book, reach).read(tables)


def _roll_table(table: Table) -> RollTable:
    """Rows are keyed by their rolls, as "7" or "1-12", and give a name or a list of them."""
    rows = []
    for rolls, gives in table["rows"].items():
        least, _, most = rolls.partition("-")
        rows.append(
            Row(least=int(least), most=int(most or least), gives=(gives,) if isinstance(gives, str) else tuple(gives))
        )
    return RollTable(name=table["name"], rows=tuple(rows), sides=table.get("sides", 20))


class _Reader:
    """Reads one book. An entry may name any entry that was read before it."""

    def __init__(self, book: Book, reach: Mapping[str, float]) -> None:
        self._book, self._reach = book, reach
        self._content = Content()
        # The base converter generates no code, which would take longer than reading a book.
        self._converter = BaseConverter()
        self._hook(Clause, read_clause)
        self._converter.register_structure_hook_func(
            lambda cls: cls in (Trait, "Trait"), lambda name, _: naming.trait(name, self._content, any_spell=True)
        )
        self._hook(Item, lambda name: naming.item(name, self._content))
        self._hook(Lasting, lambda given: self._spell(given).magic.lasting if isinstance(given, str) else given)
        self._hook(Magic, lambda given: self._spell(given).magic if isinstance(given, str) else given)
        self._converter.register_structure_hook_func(
            lambda cls: cls in (Aura, "Aura"), lambda it, _: self._build(Aura, it)
        )
        self._hook(Deed, lambda table: self._build(Deed, table))
        self._hook(Resist, lambda table: self._build(Resist, table))
        self._hook(OnTable, lambda table: self._build(OnTable, table))

    def read(self, tables: Mapping[str, list[Table]]) -> Content:
        readers: dict[str, tuple[str, Callable[[Table], object]]] = {
            "trait": ("traits", lambda table: self._entry(Trait, table)),
            "school": ("schools", lambda table: self._entry(School, table)),
            "injury": ("injuries", lambda table: self._entry(Injury, table)),
            "standing_rule": ("standing_rules", lambda table: self._entry(Entry, table)),
            "condition": ("conditions", self._condition),
            "spell": ("spells", self._read_spell),
            "optional_spell": ("optional_spells", self._read_spell),
            "item": ("items", self._item),
            "figure": ("figures", self._figure),
            "scenario": ("scenarios", lambda table: self._entry(Entry, table)),
            "table": ("tables", _roll_table),
            "location": ("locations", lambda table: self._entry(BaseFeature, table)),
            "resource": ("resources", lambda table: self._entry(BaseFeature, table)),
        }
        for kind, (shelf, reader) in readers.items():
            for table in tables.get(kind, ()):
                grown: Any = {shelf: (*getattr(self._content, shelf), reader(table))}
                self._content = evolve(self._content, **grown)
        return self._content

    def _hook(self, cls: type, read: Callable[[Any], object]) -> None:
        self._converter.register_structure_hook(cls, lambda given, _: read(given))

    def _build(self, cls: Any, table: Table) -> Any:
        naming.only_known_keys(table, cls)
        facts = {name: read_facts(table[name]) for name in _FACT_KEYS if name in table}
        return self._converter.structure_attrs_fromdict(table | facts, cls)

    def _entry(self, cls: type[E], table: Table) -> E:
        slug = re.sub(r"\W+", "_", re.sub(r" \((X|Spell)\)|'", "", table["name"]).lower()).strip("_")
        entry: E = self._build(cls, {"id": f"{self._book.id}:{slug}", "book": self._book.title} | table)
        return entry

    def _spell(self, name: str) -> Spell:
        return naming.spell(name, self._content)

    def _condition(self, table: Table) -> Lasting:
        return self._entry(Lasting, {"origin": "condition", "magic": False} | table)

    def _magic(self, given: Table | str, owner: Table, origin: str) -> Magic | str:
        if isinstance(given, str):
            return given
        if isinstance(given.get("lasting"), dict):
            shared = {name: owner[name] for name in ("name", "summary", "status", "left", "left_in") if name in owner}
            given = given | {"lasting": self._entry(Lasting, shared | {"origin": origin} | given["lasting"])}
        magic: Magic = self._build(Magic, given)
        return magic

    def _read_spell(self, table: Table) -> Spell:
        reach = {"range": next((self._reach[name] for name in table["categories"] if name in self._reach), None)}
        return self._entry(Spell, table | {"magic": self._magic(reach | table.get("magic", {}), table, "spell")})

    def _item(self, table: Table) -> Item:
        table = dict(table)
        base = naming.item(table.pop("base"), self._content) if "base" in table else None
        if "use" in table:
            table["use"] = self._magic(table["use"], table, "potion")
        item = self._entry(Item, table)
        if base is None:
            return evolve(item, type=item.name) if item.kind in _MUNDANE else item
        inherited = {name: getattr(base, name) for name in _INHERITED}
        return evolve(item, clauses=base.clauses + item.clauses, wielded=base.wielded + item.wielded, **inherited)

    def _figure(self, table: Table) -> FigureType:
        creature = {} if "kind" in table and table["kind"] != "object" else _CREATURE
        entry = self._entry(FigureType, creature | table)
        # A figure is only as resolved as its traits are.
        gaps = [f"{trait.name}: {trait.left}" for trait in entry.traits if trait.status is not Status.RESOLVED]
        return evolve(entry, status=Status.PARTIAL, left=" ".join([entry.left, *gaps]).strip()) if gaps else entry


_INHERITED = ("kind", "type", "slots", "first_is_free", "worn", "range", "reloads", "needs_quiver", "pairs")
_MUNDANE = (ItemKind.MELEE, ItemKind.MISSILE, ItemKind.ARMOUR, ItemKind.SHIELD, ItemKind.QUIVER)
_CREATURE: Table = {"kind": "creature", "beast": True, "bare_hands": "Natural Weapons"}
