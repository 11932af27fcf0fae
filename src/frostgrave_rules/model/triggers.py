"""What an entry does when something happens in an attack, as opposed to all the time."""

from enum import StrEnum

from attrs import frozen

from frostgrave_rules.model.stats import Stat


class Moment(StrEnum):
    """In the order in which they are gone through. All are from the point of view of the entry's owner."""

    ROLLS = "rolls"  # whoever wins
    HITS = "hits"
    DAMAGES = "damages"
    IS_HIT = "is_hit"
    IS_DAMAGED = "is_damaged"
    IS_POISONED = "is_poisoned"
    WOULD_FALL = "would_fall"  # to any damage, from an attack or not
    KILLS = "kills"  # hand to hand


@frozen(kw_only=True, cache_hash=True)
class Upshot:
    """What comes of a trigger, for the figure that it is done to."""

    armour: int = 0
    """Added against this blow."""
    damage: int = 0
    facts: tuple[str, ...] = ()
    """What kind of damage that is."""
    prevents: int = 0
    """So much of the damage that it was to take."""
    spares: tuple[str, ...] = ()
    """Facts of the figure that keep all this from it."""
    survives: bool = False
    """Whether it is left with 1 Health."""
    slays: bool = False
    healing: int = 0
    cures: bool = False
    gives: str = ""
    """A lasting effect."""
    dispels: bool = False
    breaks_weapon: str = ""
    """"mundane" or "any": the weapon in hand that is lost."""
    table: str = ""
    """The kind of consequence that is left to the table."""
    inches: float | None = None
    text: str = ""
    spends: bool = False
    """Whether the source uses a charge, or ends if it is an effect with none."""
    destroys: bool = False
    """Whether the source, an item, is gone for good."""


@frozen(kw_only=True, cache_hash=True)
class Trigger:
    """That of a weapon, or of an effect on one, counts only when that weapon is used."""

    on: Moment
    to: str = "foe"
    """Whom it is done to: "foe" or "self"."""
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    natural: tuple[int, ...] = ()
    """The lowest and highest natural rolls of its owner on which it happens; `foe_natural` likewise."""
    foe_natural: tuple[int, ...] = ()
    optional: bool = False
    declared: bool = False
    """Whether it is chosen, and its charge spent, before the dice are rolled."""
    roll: tuple[int, ...] = ()
    """The lowest and highest results of a further d20 on which it happens."""
    test: Stat | None = None
    """The Stat Roll by which the figure that it is done to escapes it."""
    against: int = 0
    less_damage: bool = False
    """Whether the damage just done is taken off that roll."""
    then: Upshot = Upshot()
    otherwise: Upshot = Upshot()
    """What happens instead if the further roll misses, or the Stat Roll is passed."""
