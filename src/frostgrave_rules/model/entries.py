"""What a book lists: the base of every entry, and the kinds that are little more than clauses."""

from enum import StrEnum

from attrs import frozen

from frostgrave_rules._names import key
from frostgrave_rules.model.clauses import Clause, Verb
from frostgrave_rules.model.habits import Cue, Habit
from frostgrave_rules.model.triggers import Trigger


class Status(StrEnum):
    """How much of an entry's rule the engine applies."""

    RESOLVED = "resolved"
    PARTIAL = "partial"
    MANUAL = "manual"


@frozen(kw_only=True, cache_hash=True, repr=False)
class Entry:
    """Anything that a book lists by name."""

    id: str
    """Stable, and unique among entries of its kind, such as "core:man_at_arms"."""
    name: str
    book: str
    aliases: tuple[str, ...] = ()
    family: str = ""
    """What its book calls it, where that is not an item or a trait: a "trick", a "brand" and so on."""
    summary: str = ""
    status: Status = Status.RESOLVED
    left: str = ""
    """What is left to the players. For a resolved entry, that is only when it is used outside a game or campaign."""
    left_in: tuple[str, ...] = ()
    """The facts of the moments in which that matters to a result."""
    until_set: str = ""
    """An option whose setting supplies what is left."""
    clauses: tuple[Clause, ...] = ()
    traits: tuple["Trait", ...] = ()
    auras: tuple["Aura", ...] = ()
    triggers: tuple[Trigger, ...] = ()

    @property
    def key(self) -> str:
        """The name by which clauses know it: its id without the book."""
        return key(self.id.partition(":")[2])

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


def has_flag(entry: Entry, flag: str) -> bool:
    """Whether this entry itself has a flag, whoever carries it."""
    return any(clause.verb is Verb.FLAG and clause.to == flag for clause in entry.clauses)


@frozen(kw_only=True, cache_hash=True)
class Aura:
    """What an entry does to the figures round its bearer. Only a game can tell which those are."""

    radius: float | None = None
    reaches: str = "friends"
    """"friends", "enemies" or "everyone"; or, with a cue, the rest of its bearer's "combat"."""
    in_sight: bool = False
    bearer: bool = False
    """Whether its bearer is among them."""
    only: tuple[str, ...] = ()
    """If given, it reaches only figures of which one of these facts holds."""
    only_too: tuple[str, ...] = ()
    """Like `only`, and needed as well."""
    spares: tuple[str, ...] = ()
    turns: tuple[int, ...] = ()
    """The first turn in which it works, and perhaps the last."""
    when: tuple[str, ...] = ()
    """Facts of its bearer that must hold; `unless` likewise."""
    unless: tuple[str, ...] = ()
    to_bearer: bool = False
    """Whether it works on its bearer instead, so long as it reaches anyone."""
    on: Cue = Cue.ALWAYS
    then: Habit = Habit()
    gives: str = ""
    """The condition that they are under, once however many give it. A cue lays it on them to last."""
    repels: int | None = None
    """The target number of the Will Roll that they must pass to come that near."""


@frozen(kw_only=True, cache_hash=True, repr=False)
class Trait(Entry):
    """A creature trait."""

    takes: str = ""
    """"number" or "spell" if its name goes on with one, as in "Elemental Resistance (2)"."""
    value: str = ""
    spent_as: str = ""
    """If set, its offer can be taken once, and leaves this condition. In a game, a whole warband shares that use."""
    shared_by: str = ""
    """The colour of that warband, which a game fills in."""


@frozen(kw_only=True, cache_hash=True, repr=False)
class Injury(Entry):
    """A permanent injury."""

    most: int = 2
    """How often it can be suffered."""
    treatment: tuple[int, ...] = ()
    """What it costs to treat before each game, when suffered once, twice and so on."""
    retires: bool = False
    """Whether suffering it that often ends a career."""


@frozen(kw_only=True, cache_hash=True, repr=False)
class School(Entry):
    """A school of magic. Any school that is neither aligned nor opposed is neutral."""

    aligned: tuple[str, ...] = ()
    opposed: tuple[str, ...] = ()


@frozen(kw_only=True, cache_hash=True, repr=False)
class BaseFeature(Entry):
    """The location of a warband's base, or a resource in it."""

    price: int = 0
    income: int = 0
    """Gold after each game."""
    income_table: str = ""
    """A table that is rolled on after each game."""
    experience: int = 0
    """For the wizard after each game, outside the limit."""
    initiative: int = 0
    """What it can add to one Initiative Roll in each game."""
    hiring_discount: int = 0
    heals: bool = False
    """Whether it mends the Badly Wounded for nothing, and makes treatment cheaper."""
    wizard_only: bool = False
    """Whether it heals nobody else."""
    places: int = 0
    """Room for this many more soldiers, who play."""
    summons: tuple[str, ...] = ()
    """The spells, one to summon and one to control, that it lets a caster attempt before a game."""
    stays_home: int = 0
    """Room for this many more soldiers, who sit out each game."""
    houses: tuple[str, ...] = ()
    """The figures of which it keeps one above the limit on soldiers."""
