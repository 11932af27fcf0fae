"""Figures, and the entries that they are made from."""

from enum import StrEnum
from typing import Any

from attrs import field, frozen

from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.entries import Entry, Injury, School, Trait, has_flag
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.magic import KnownSpell
from frostgrave_rules.model.missiles import natural_attacks
from frostgrave_rules.model.mutations import Mutation
from frostgrave_rules.model.stats import Stats
from frostgrave_rules.model.words.shots import ShotFlag


class FigureKind(StrEnum):
    """What sort of figure an entry describes."""

    WIZARD = "wizard"
    APPRENTICE = "apprentice"
    SOLDIER = "soldier"
    CREATURE = "creature"
    OBJECT = "object"


def _casting_numbers(given: object) -> tuple[tuple[str, int], ...]:
    if isinstance(given, tuple):
        return given
    if not isinstance(given, dict) or not all(type(number) is int for number in given.values()):
        raise BadArgument("spells: it must be a table of spell names and casting numbers")
    return tuple(given.items())


@frozen(kw_only=True, cache_hash=True, repr=False)
class FigureType(Entry):
    """A soldier, a creature or a starting spellcaster as the book prints it."""

    kind: FigureKind
    stats: Stats
    gear: tuple[Item, ...] = ()
    cost: int | None = None
    specialist: bool = False
    slots: int = 0
    joins: str = ""
    """How a creature can join a warband for good: as a "companion", a "construct" or a "demon"."""
    heals: bool = False
    """Whether it makes treatment between games cheaper."""
    beast: bool = False
    """Whether the rules for creatures cover it, as they do a war hound."""
    bare_hands: Item
    """What it fights with when it has no weapon."""
    usual_weapon: Item | None = None
    """What it is given when it is built without a melee weapon."""
    spells: Any = field(default=(), converter=_casting_numbers)
    """The spells that it always knows, as pairs of a name and a casting number."""
    lacks: tuple[str, ...] = ()
    """The stats that our source does not give, and that the user must."""


@frozen(kw_only=True, cache_hash=True)
class Situation:
    """What the table does to a figure. A game sets it for the length of one call to a resolver."""

    effects: tuple[Effect, ...] = ()
    """Other figures' effects that reach this one, such as Call Storm."""
    entries: tuple[Entry, ...] = ()
    """Anything else with clauses: deep water, a warband's base, a scenario's rule."""
    controlled: bool = False
    """Whether it fights for a warband."""
    null_field: bool = False
    """Whether no magic works on it: its items count as mundane, and its magic effects do nothing."""
    mundane_items: bool = False
    """Whether that is so of its items alone."""
    mundane_missiles: bool = False
    """Whether that is so of its missile weapons alone, as when it shoots into a null field."""


NOWHERE = Situation()


@frozen(kw_only=True, cache_hash=True, repr=False)
class Figure:
    """One miniature, as it stands now. Build one with `figure`."""

    id: str
    name: str
    edition: str
    type: FigureType
    stats: Stats
    """The actual stats: the printed line, with standard gear and nothing else."""
    health: int
    """Current Health."""
    gear: tuple[Item, ...] = ()
    """The standard gear that it still has."""
    items: tuple[Item, ...] = ()
    """What it carries besides."""
    in_hand: str = ""
    """The id of the melee weapon that it fights with."""
    school: School | None = None
    spells: tuple[KnownSpell, ...] = ()
    traits: tuple[Trait, ...] = ()
    injuries: tuple[Injury, ...] = ()
    mutations: tuple[Mutation, ...] = ()
    effects: tuple[Effect, ...] = ()
    poisoned: bool = False
    treasure: int = 0
    """The number of treasure tokens that it carries."""
    permanent: bool = True
    """Whether it is a permanent member of a warband."""
    unknown: tuple[str, ...] = ()
    """What an imported file said of it that was not understood. Every result that it is in lists these."""
    situation: Situation = NOWHERE

    @property
    def carried(self) -> tuple[Item, ...]:
        """Everything usable that it carries: standard gear, then items."""
        if self.effects and any(effect.lasting.bare for effect in self.effects):
            return ()
        whole = [item for item in self.gear + self.items if not item.ruined]
        for mutation in self.mutations:
            whole = [item for item in whole if not mutation.forbids(item, self.gear)]
        return tuple(whole)

    @property
    def castable(self) -> tuple[KnownSpell, ...]:
        """The spells that it knows and those that its mutations grant. Of two castings of one, the easier is first."""
        if not self.mutations:
            return self.spells
        spent = {item.id for item in self.gear if item.charges == 0}
        granted = [it for each in self.mutations for it in each.spells if not (each.part and each.part.id in spent)]
        return tuple(sorted([*self.spells, *granted], key=lambda known: known.casting_number))

    @property
    def weapon(self) -> Item:
        """The melee weapon in hand, or its bare hands."""
        return next((item for item in self.carried if item.id == self.in_hand), self.type.bare_hands)

    @property
    def off_hand(self) -> Item | None:
        """The second of two weapons that it fights with, where the rules allow that. A magic one comes first."""
        if not self.weapon.pairs:
            return None
        others = [item for item in self.carried if item.pairs]
        others.remove(self.weapon)
        return max(others, key=lambda item: item.magic, default=None)

    def of_kind(self, *kinds: ItemKind) -> tuple[Item, ...]:
        """What it carries of these kinds."""
        return tuple([item for item in self.carried if item.kind in kinds or _doubles_as(item, kinds)])

    @property
    def missiles(self) -> tuple[Item, ...]:
        """All that it can shoot with: its natural attacks, then whatever it carries that has a range."""
        carried = [item for item in self.carried if item.kind is ItemKind.MISSILE or item.range is not None]
        return (*natural_attacks(self.type, *self.traits, *self.mutations), *carried)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        extras = [*self.items, *self.injuries, *self.mutations, *self.effects, *["poisoned"] * self.poisoned]
        return f"<Figure {self.name}: {', '.join(map(str, [self.stats, f'Health {self.health}', *extras]))}>"


def _doubles_as(item: Item, kinds: tuple[ItemKind, ...]) -> bool:
    return item.range is not None and ItemKind.MELEE in kinds and has_flag(item, ShotFlag.HAND_TO_HAND)
