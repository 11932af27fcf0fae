"""One use of magic on the table, and the shape of the functions that an entry's `play` names."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.placing import entry
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece, Token
from frostgrave_rules.model.clauses import holds
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.magic import Magic, Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.table.terrain import Point


class Use(NamedTuple):
    """A spell or an item, with who uses it and how it is aimed."""

    ref: Referee
    piece: Piece
    source: Spell | Item
    magic: Magic
    action: Action

    @property
    def kind(self) -> str:
        """What its markers and creatures know it by."""
        source = naming.spell(self.magic.spell, self.ref.rules.content) if self.magic.spell else self.source
        return source.id.partition(":")[2]

    @property
    def subject(self) -> Piece:
        """The figure that it is aimed at, or else its user, as it stands now."""
        return self.ref.pieces.get(self.action.target) or self.ref[self.piece.id]

    @property
    def at(self) -> Point:
        at = self.action.at
        if at is None:
            raise BadArgument(f"{self.source} needs a point, given as at")
        if is_off_table(self.ref, at) or at.z < 0:
            raise self.refusal(f"{at} is off the table")
        return at

    @property
    def inches(self) -> float | None:
        """The distance in the first of its deeds that applies to its subject."""
        facts = self.ref.kit(self.subject).view.facts
        deeds = [deed for deed in self.magic.deeds if holds(deed, facts)]
        return next((deed.inches for deed in deeds if deed.inches is not None), None)

    def is_in_line(self, other: Piece) -> bool:
        """Whether a figure's base is across its line, if it is one."""
        if not self.magic.table.line:
            return True
        start, end = self.piece.at, self.action.at or self.piece.at
        near = entry(start._replace(z=0.0), end._replace(z=0.0), other.at._replace(z=0.0), other.radius)
        return near is not None

    def on_table(self, **changes: Any) -> "Use":
        """The same use, with other details for the table."""
        return self._replace(magic=evolve(self.magic, table=evolve(self.magic.table, **changes)))

    def put_marker(self, at: Point, kind: str = "", **more: Any) -> None:
        """Leave something on the table, as its user's."""
        marker = self.ref.add_marker(kind or self.kind, at=at, caster=self.piece.id, player=self.piece.owner, **more)
        self.ref.tell(marker.id, f"appears at {at}", "arrival")

    def refusal(self, why: str) -> RuleViolation:
        return RuleViolation(self.source.name, why)


class Done(NamedTuple):
    """What came of magic that worked."""

    consequences: tuple[Consequence, ...]
    roll: int
    tokens: tuple[Token, ...]
    """As they were beforehand."""


class Play(NamedTuple):
    """The part of some magic that needs the table."""

    perform: Callable[[Use, Done], None] = lambda use, done: None
    check: Callable[[Use], object] = lambda use: None
    places: Callable[[Use, Point], Iterable[Point | None]] | None = None
    """For magic that takes a point: useful ones, given where the nearest enemy is."""
    things: Callable[[Use], Iterable[Action]] | None = None
    """For magic that can be aimed at something other than a figure: useful ways to do so."""
    on_user: bool = False
    """Whether magic that is meant for a foe can also be aimed at its user."""


def left_to_table(done: Done, kind: str) -> Consequence | None:
    return next((each for each in done.consequences if each.kind == kind), None)


@lru_cache(maxsize=64)
def _spells_by_kind(rules: Ruleset) -> Mapping[str, Spell]:
    """What an item of a supplement conjures is looked after as a spell's would be."""
    items = [each for each in rules.content.items if rules.books and each.use and each.use.table.play]
    conjuring = [
        Spell(id=it.id, name=it.name, book=it.book, school="", casting_number=0, categories=(), magic=it.use or Magic())
        for it in items
    ]
    return {spell.id.partition(":")[2]: spell for spell in (*conjuring, *rules.content.spells)}


def spell_of(ref: Referee, kind: str) -> Spell | None:
    return _spells_by_kind(ref.rules).get(kind)


def conjured(ref: Referee) -> list[tuple[Marker, Spell]]:
    """The markers that spells have made."""
    return [(each, spell) for each in ref.markers if each.caster and (spell := spell_of(ref, each.kind))]
