"""A wizard and everything that belongs to it."""

from collections.abc import Iterable
from enum import StrEnum
from operator import attrgetter

from attrs import field, frozen

from frostgrave_rules._names import checked_key, key, unknown
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.entries import BaseFeature
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item


class Away(StrEnum):
    """Why a member sits out the next game."""

    WOUNDED = "wounded"
    AT_HOME = "at_home"
    DETAINED = "detained"  # by a pact, or by disease
    DEAD = "dead"  # only a wizard, who keeps its place until it is revived or succeeded


@frozen(kw_only=True, cache_hash=True)
class Absence:
    """A member who sits out the next game."""

    figure: str
    """Its id."""
    why: Away


@frozen(kw_only=True, cache_hash=True)
class Companion:
    """Whose animal companion a figure is. Both are ids."""

    figure: str
    caster: str


@frozen(kw_only=True, cache_hash=True)
class Unknown:
    """A part of an imported file that was not understood, kept as it was found."""

    where: str
    what: str
    raw: str = ""
    """The part itself, as JSON."""

    def __str__(self) -> str:
        return f"{self.where}: {self.what}"


# Their order means nothing, so it must not make two warbands differ.
def _absences(given: Iterable[Absence]) -> tuple[Absence, ...]:
    return tuple(sorted(given, key=attrgetter("figure")))


def _companions(given: Iterable[Companion]) -> tuple[Companion, ...]:
    return tuple(sorted(given, key=attrgetter("figure")))


@frozen(kw_only=True, cache_hash=True)
class Body:
    """One of the dead who can still be revived."""

    figure: str
    """Its id."""
    games: int = 0
    """For how many more games it is preserved."""
    preserved: bool = False


@frozen(kw_only=True, cache_hash=True)
class Interval:
    """What has been done since the last game, where a rule limits that or carries it into the next one."""

    attempted: tuple[str, ...] = ()
    """Out of Game spells, each as its caster's id, a space and its own id. Treatments are listed in the same way."""
    stats_improved: tuple[str, ...] = ()
    spells_improved: tuple[str, ...] = ()
    spells_learned: tuple[str, ...] = ()
    market: tuple[Item, ...] = ()
    """What the black market offers."""
    secrets: int = 0
    """Castings of Reveal Secret for the next game."""
    deep_secrets: int = 0
    """How many of those were critical successes."""
    windfalls: tuple[tuple[str, str], ...] = ()
    """Spells whose critical failure gives an opponent a figure for the next game, each with any fixed type."""
    decoys: int = 0
    """Castings of Fool's Gold for the next game, where it is an Out of Game spell."""
    wager: int = 0
    """The experience that a Bottle of Dreams and Nightmares adds to the next game, or takes from it."""
    promised: int = 0
    """The experience that offerings add to the next game."""
    hurts: tuple[tuple[str, int], ...] = ()
    """The ids of members who start the next game with damage, and how much."""
    credits: tuple[tuple[str, int], ...] = ()
    """What experience has been spent on, and how much of that is still to be had."""
    moved: bool = False
    """Whether a base is of no benefit until the next game, having been abandoned or left behind."""


@frozen(kw_only=True, cache_hash=True)
class Captaincy:
    """What a warband's captain has earned."""

    experience: int = 0
    """What has not yet been turned into levels."""
    levels: tuple[str, ...] = ()
    """What each level went on: "trick", "health" or "will"."""


@frozen(kw_only=True, cache_hash=True)
class Ragged:
    """What a warband keeps track of while it is ragged."""

    recruits: tuple[str, ...] = ()
    """The ids of its random recruits, whom the usual limits pass by."""
    sidelined: tuple[Figure, ...] = ()
    """The soldiers who are out until the phase ends."""
    stowed: tuple[Item, ...] = ()
    """What its vault held as the phase began."""


@frozen(kw_only=True, cache_hash=True, repr=False)
class Warband:
    """A warband between games. Build and change one with the functions of `frostgrave_rules.warbands`."""

    name: str
    edition: str
    books: tuple[str, ...] = ()
    gold: int
    wizard: Figure
    level: int = 0
    experience: int = 0
    """What has not yet been turned into levels."""
    games: int = 0
    """How many it has played."""
    apprentice: Figure | None = None
    soldiers: tuple[Figure, ...] = ()
    """The living, with any creatures. Temporary members are those that are not `permanent`."""
    dead: tuple[Figure, ...] = ()
    absences: tuple[Absence, ...] = field(default=(), converter=_absences)
    companions: tuple[Companion, ...] = field(default=(), converter=_companions)
    vault: tuple[Item, ...] = ()
    """What nobody is carrying."""
    base: BaseFeature | None = None
    resources: tuple[BaseFeature, ...] = ()
    supplies: int | None = None
    """Supply points; None until it sets out on a campaign that has them."""
    transport: tuple[BaseFeature, ...] = ()
    """Its cargo transport, and then the upgrades."""
    transport_fund: int = 0
    """Starting gold that can go only on those."""
    debt: int = 0
    underworld_markers: int = 0
    ragged: Ragged | None = None
    bodies: tuple[Body, ...] = ()
    interval: Interval = Interval()
    transcended: bool = False
    captaincy: Captaincy = Captaincy()
    unlocked: tuple[str, ...] = ()
    """The names of the artefacts that the wizard has unlocked."""
    ingredients: tuple[str, ...] = ()
    """The potions for which it has a monster's part, once for each dose."""
    sealed: tuple[str, ...] = ()
    """The potions that may outlast a use, once for each. Of several alike, a sealed one is used first."""
    misread: tuple[str, ...] = ()
    """The spells of a ciphered grimoire that have defeated the wizard, once for each attempt."""
    unreadable: tuple[str, ...] = ()
    """Those that it can never decipher."""
    haunts: tuple[tuple[str, str], ...] = ()
    """Each a spellcaster's id, and the name of a rival warband whose wizard it haunts."""
    notes: str = ""
    unknown: tuple[Unknown, ...] = ()

    @property
    def spellcasters(self) -> tuple[Figure, ...]:
        """The wizard, and the apprentice if there is one."""
        return (self.wizard, self.apprentice) if self.apprentice else (self.wizard,)

    @property
    def members(self) -> tuple[Figure, ...]:
        """The spellcasters, then the soldiers."""
        return self.spellcasters + self.soldiers

    @property
    def fielded(self) -> tuple[Figure, ...]:
        """The members who take part in the next game."""
        away = {absence.figure for absence in self.absences}
        return tuple(member for member in self.members if member.id not in away)

    @property
    def features(self) -> tuple[BaseFeature, ...]:
        """The base's location, then its resources."""
        return (self.base, *self.resources) if self.base else self.resources

    @property
    def amenities(self) -> tuple[BaseFeature, ...]:
        """The features that are of use until the next game, and then the transport's."""
        return (() if self.interval.moved else self.features) + self.transport

    def member(self, name: str | Figure) -> Figure:
        """The member with this id or name, or the only one of this type."""
        wanted = checked_key("member", name.id if isinstance(name, Figure) else name)
        for label in map(attrgetter, ("id", "name", "type.name")):
            found = [member for member in self.members if key(label(member)) == wanted]
            if len(found) > 1:
                raise BadArgument(f"{name} could be {' or '.join(f'{it.name} ({it.id})' for it in found)}")
            if found:
                return found[0]
        raise unknown(f"member of {self.name}", str(name), [member.name for member in self.members])

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        wizard = f"level {self.level} {self.wizard.school}"
        return f"<Warband {self.name}: {wizard}, {len(self.members)} figures, {self.gold}gc>"
