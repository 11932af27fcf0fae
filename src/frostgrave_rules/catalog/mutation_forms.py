"""Turns a mutation's table into an entry. It may cite the traits, spells and effects of any supplement."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match, shown
from frostgrave_rules.catalog import naming, titles
from frostgrave_rules.catalog.editions import edition_called
from frostgrave_rules.catalog.folders import Table
from frostgrave_rules.catalog.loading import Reader
from frostgrave_rules.catalog.structuring import within
from frostgrave_rules.catalog.supplements import books_needed_by, content_of
from frostgrave_rules.errors import BadArgument, UnknownName
from frostgrave_rules.model.clauses import Clause, Fact, Flag, Verb
from frostgrave_rules.model.entries import Status, Trait
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import Effect, Lasting
from frostgrave_rules.model.magic import KnownSpell, Magic, Spell
from frostgrave_rules.model.mutations import MAGIC, PART, TWO_HANDS, Mutation, Unread
from frostgrave_rules.model.packs import Pack
from frostgrave_rules.model.rules import Content
from frostgrave_rules.model.stats import Stat

T = TypeVar("T")

_SHORT_FORMS = ("stats", "becomes", "injuries", "under", "spells", "part")


class MutationReader(Reader):
    def __init__(self, source: Unread, conditions: Mapping[str, Table]) -> None:
        self._conditions = conditions
        book, self._edition = source.book, source.edition
        books = titles.in_order([*books_needed_by(book), book]) if isinstance(book, Pack) else ()
        content = evolve(content_of(self._edition, books), unread=())  # or a part could be made of itself
        super().__init__(content, edition_called(self._edition).reach, frozenset())
        self._book = titles.book_called(book)
        self._builder.hook(Trait, lambda name: self._cited("trait", name, _trait))
        self._builder.hook(Item, lambda given: given if isinstance(given, Item) else naming.item(given, self._content))

    def _magic(self, given: object, owner: Table, origin: str, key: str) -> object:
        """A use that names a spell is that spell, but for what else it says."""
        given = super()._magic(given, owner, origin, key)
        if not (isinstance(given, dict) and "spell" in given):
            return given
        own: Magic = self._own(Magic, given)
        spell = naming.spell(own.spell, self._content)
        table = evolve(spell.magic.table, **{name: getattr(own.table, name) for name in given.get("table", ())})
        changed = evolve(spell.magic, **{name: getattr(own, name) for name in given})
        return evolve(changed, spell=spell.name, table=table)

    def _under(self, name: str, roll: object) -> Effect:
        lasting = evolve(self._lasting_of(name), magic=False)
        return Effect(lasting=lasting, casting_roll=_checks.whole(f"the Casting Roll of {name}", roll, 1, 100))

    def _cited(self, kind: str, name: str, find: Callable[[str, Content], T]) -> T:
        try:
            return find(name, self._content)
        except UnknownName:
            if not (books := titles.books_with(kind, name)):
                raise
            return find(name, content_of(self._edition, (books[0],)))

    def _spell(self, name: str) -> Spell:
        return self._cited("spell", name, naming.spell)

    def _lasting_of(self, name: str) -> Lasting:
        if own := self._conditions.get(key(name)):
            return self.condition(own)
        return self._cited("effect", name, naming.lasting)[0]

    def condition(self, table: Table) -> Lasting:
        try:
            return self._condition(table)
        except BadArgument as error:
            raise within(f"condition {shown(table['name'])}", error) from None

    def mutation(self, id: str, table: Table) -> Mutation:
        try:
            return self._mutation(id, table)
        except BadArgument as error:
            if isinstance(error, UnknownName) and self._edition != "2e" and not isinstance(self._book.title, Pack):
                left = "All of it: it needs a rule that this edition lacks."
                gap = {"id": id, "status": "manual", "left": left, "left_in": [Fact.ATTACK, Fact.CASTING]}
                return self._entry(Mutation, {name: table[name] for name in ("name", "number")} | gap)
            raise within(f"mutation {shown(table['name'])}", error) from None

    def _mutation(self, id: str, table: Table) -> Mutation:
        entry = self._entry(Mutation, {name: it for name, it in table.items() if name not in _SHORT_FORMS} | {"id": id})
        stats = {_checks.member("stat", name, Stat): by for name, by in _table("stats", table).items()}
        named: tuple[Any, ...] = _checks.several("injuries", table.get("injuries", ()), 100)
        injuries = [naming.injury(name, self._content) for name in named]
        numbers = _table("spells", table)
        every = {it.name: numbers["*"] for it in content_of(self._edition, ()).spells} if "*" in numbers else {}
        spells = tuple([self._known(name, number) for name, number in (every | numbers).items() if name != "*"])
        entry = evolve(entry, under=tuple([self._under(*each) for each in _table("under", table).items()]))
        clauses = [Clause(verb=Verb.ADD, to=it.value, amount=_checks.whole(it, stats[it], -100, 100)) for it in stats]
        clauses += [clause for injury in injuries for clause in injury.clauses]
        clauses += [Clause(verb=Verb.FLAG, to=Flag.CASTS.value, when=(f"spell:{it.spell.key}",)) for it in spells]
        said = [f"{by:+} {stat.capitalize()}" for stat, by in stats.items()] + [each.name for each in entry.traits]
        said += [f"as for {each}" for each in injuries] + [f"casts {it.spell} at {it.casting_number}" for it in spells]
        summary = ", ".join(said)
        entry = evolve(entry, summary=entry.summary or (summary and f"{summary[0].upper()}{summary[1:]}."))
        part = self._part(entry, _table("part", table)) if "part" in table else None
        entry = evolve(entry, clauses=(*clauses, *entry.clauses), spells=spells, part=part)
        entry = evolve(entry, becomes=_replaced(table), bars=tuple(map(self._barred, entry.bars)))
        # It is only as resolved as what it grants.
        granted = (*entry.traits, *[each.spell for each in spells])
        gaps = [f"{each.name}: {each.left}" for each in granted if each.status is not Status.RESOLVED]
        if gaps and entry.status is Status.RESOLVED:
            return evolve(entry, status=Status.PARTIAL, left=" ".join([entry.left, *gaps]).strip())
        return entry

    def _barred(self, name: str) -> str:
        if name in (*ItemKind, TWO_HANDS, MAGIC):
            return name
        return self._cited("item", name, naming.item).type or match("kind of item", name, tuple(ItemKind))

    def _known(self, name: str, number: object) -> KnownSpell:
        casting_number = _checks.whole(f"the casting number of {name}", number, 1, 100)
        return KnownSpell(spell=self._spell(name), casting_number=casting_number)

    def _part(self, owner: Mutation, table: Table) -> Item:
        shared = {name: getattr(owner, name) for name in ("name", "summary", "status", "left")}
        try:
            return self._item(shared | {"id": f"{owner.id}_part", "family": PART, "pairs": False} | table)
        except BadArgument as error:
            raise within("part", error) from None


def _trait(name: str, content: Content) -> Trait:
    return naming.trait(name, content, any_spell=True)


def _replaced(table: Table) -> tuple[tuple[Stat, int], ...]:
    given = _table("becomes", table).items()
    return tuple([(_checks.member("stat", name, Stat), _checks.whole(name, to, -100, 100)) for name, to in given])


def _table(name: str, within_table: Table) -> Table:
    if not isinstance(given := within_table.get(name, {}), dict):
        raise BadArgument(f"{name}: it must be a table, not {shown(given)}")
    return given
