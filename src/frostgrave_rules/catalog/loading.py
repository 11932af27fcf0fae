"""Turns the tables of books into entries."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from attrs import evolve

from frostgrave_rules._names import shown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.folders import Table
from frostgrave_rules.catalog.structuring import Builder, within
from frostgrave_rules.catalog.titles import CORE, Book, slug
from frostgrave_rules.chance.tables import RollTable, Row
from frostgrave_rules.errors import BadArgument, UnknownName
from frostgrave_rules.model.criticals import Critical
from frostgrave_rules.model.entries import BaseFeature, Entry, Injury, School, Status, Trait
from frostgrave_rules.model.figures import FigureKind, FigureType
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Magic, Spell
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.rules import Content
from frostgrave_rules.model.trophies import Trophy

E = TypeVar("E", bound=Entry)


class Written(NamedTuple):
    """An entry as its book has it."""

    book: Book
    kind: str
    table: Table


def read_on(
    content: Content, written: list[Written], reach: Mapping[str, float], dropped: frozenset[str] = frozenset()
) -> Content:
    """Some content with more entries.

    Args:
        reach: The range of each category of spell that has one.
        dropped: The names that the edition lacks. A supplement's entry that cannot do without one is left out.
    """
    return Reader(content, reach, dropped).read(written)


def _roll_table(table: Table) -> RollTable:
    """Rows are keyed by their rolls, as "7" or "1-12", and give a name or a list of them."""
    rows = []
    for rolls, gives in table["rows"].items():
        least, _, most = rolls.partition("-")
        rows.append(
            Row(least=int(least), most=int(most or least), gives=(gives,) if isinstance(gives, str) else tuple(gives))
        )
    return RollTable(name=table["name"], rows=tuple(rows), sides=table.get("sides", 20))


class Reader:
    """Reads kind by kind. An entry may name any entry that was read before it."""

    def __init__(self, content: Content, reach: Mapping[str, float], dropped: frozenset[str]) -> None:
        self._content, self._reach, self._dropped = content, reach, dropped
        self._book, self._builder = CORE, Builder()
        hook = self._builder.hook
        hook(Trait, lambda name: naming.trait(name, self._content, any_spell=True))
        hook(Item, lambda name: naming.item(name, self._content))
        hook(Lasting, lambda given: self._lasting_of(given) if isinstance(given, str) else self._own(Lasting, given))
        hook(Magic, self._magic_of)

    def read(self, written: Iterable[Written]) -> Content:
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
            "critical": ("criticals", lambda table: self._entry(Critical, table)),
            "trophy": ("trophies", lambda table: self._entry(Trophy, table)),
        }
        order = list(readers)
        for self._book, kind, table in sorted(written, key=lambda each: order.index(each.kind)):
            self._shelve(kind, table, *readers[kind])
        return evolve(self._content, figures=tuple(sorted(self._content.figures, key=_precedence)))

    def _shelve(self, kind: str, table: Table, shelf: str, reader: Callable[[Table], object]) -> None:
        try:
            grown: Any = {shelf: (*getattr(self._content, shelf), reader(table))}
        except BadArgument as error:
            lacked = isinstance(error, UnknownName) and any(shown(name) in str(error) for name in self._dropped)
            if lacked and not isinstance(self._book.title, Pack):
                self._dropped |= {table["name"]}
                return
            what = table.get("kind", "creature") if kind == "figure" else kind
            raise within(f"{what} {shown(table.get('name'))}", error) from None
        self._content = evolve(self._content, **grown)

    def _own(self, cls: type, given: object) -> Any:
        return self._builder.build(cls, given)

    def _entry(self, cls: type[E], table: Table) -> E:
        entry: E = self._own(cls, {"id": f"{self._book.id}:{slug(table['name'])}", "book": self._book.title} | table)
        return entry

    def _spell(self, name: str) -> Spell:
        return naming.spell(name, self._content)

    def _magic_of(self, given: object) -> Magic:
        if isinstance(given, Magic):
            return given
        found: Magic = self._spell(given).magic if isinstance(given, str) else self._own(Magic, given)
        return found

    def _lasting_of(self, name: str) -> Lasting:
        """A spell's, or else a condition."""
        return naming.lasting(name, self._content)[0]

    def _condition(self, table: Table) -> Lasting:
        return self._entry(Lasting, {"origin": "condition", "magic": False} | table)

    def _magic(self, given: object, owner: Table, origin: str, key: str) -> object:
        """A lasting effect that is written in place goes by its owner's name."""
        if not (isinstance(given, dict) and isinstance(given.get("lasting"), dict)):
            return given
        shared = {name: owner[name] for name in ("id", "name", "summary", "status", "left", "left_in") if name in owner}
        try:
            return given | {"lasting": self._entry(Lasting, shared | {"origin": origin} | given["lasting"])}
        except BadArgument as error:
            raise within(f"{key}: lasting", error) from None

    def _read_spell(self, table: Table) -> Spell:
        spell = self._entry(Spell, table | {"magic": self._magic(table.get("magic", {}), table, "spell", "magic")})
        reach = next((self._reach[name] for name in spell.categories if name in self._reach), None)
        return spell if spell.magic.range is not None else evolve(spell, magic=evolve(spell.magic, range=reach))

    def _item(self, table: Table) -> Item:
        table = dict(table)
        try:
            base = naming.item(table.pop("base"), self._content) if "base" in table else None
        except BadArgument as error:
            raise within("base", error) from None
        if "use" in table:
            table["use"] = self._magic(table["use"], table, "potion", "use")
        item = self._entry(Item, table)
        if base is None:
            return evolve(item, type=item.type or item.name) if item.kind in _MUNDANE else item
        inherited = {name: getattr(base, name) for name in _INHERITED if name not in table}
        return evolve(item, clauses=base.clauses + item.clauses, wielded=base.wielded + item.wielded, **inherited)

    def _figure(self, table: Table) -> FigureType:
        creature = {} if table.get("kind", "creature") not in ("creature", "object") else _CREATURE
        if self._dropped and isinstance(gear := table.get("gear"), list):
            table = table | {"gear": [name for name in gear if name not in tuple(self._dropped)]}
        entry = self._entry(FigureType, creature | table)
        # A figure is only as resolved as its traits and its gear are.
        gaps = [f"{it.name}: {it.left}" for it in entry.traits + entry.gear if it.status is not Status.RESOLVED]
        return (
            evolve(entry, status=Status.PARTIAL, left=" ".join(dict.fromkeys([entry.left, *gaps])).strip())
            if gaps
            else entry
        )


def _precedence(figure: FigureType) -> tuple[bool, bool]:
    """A name that is shared goes to the core book's figure, and otherwise to the soldier."""
    supplementary = figure.book != CORE.title
    return supplementary, supplementary and figure.kind is not FigureKind.SOLDIER


_INHERITED = ("kind", "type", "slots", "first_is_free", "worn", "range", "reloads", "needs_quiver", "pairs")
_MUNDANE = (ItemKind.MELEE, ItemKind.MISSILE, ItemKind.ARMOUR, ItemKind.SHIELD, ItemKind.QUIVER)
_CREATURE: Table = {"kind": "creature", "beast": True, "bare_hands": "Natural Weapons"}
