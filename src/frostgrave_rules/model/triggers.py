"""What an entry does when something happens in an attack, as opposed to all the time."""

from enum import StrEnum

from attrs import frozen

from frostgrave_rules.model.clauses import Clause
from frostgrave_rules.model.stats import Stat


class Moment(StrEnum):
    """In the order in which they are gone through. All are from the point of view of the entry's owner."""

    IS_CRITICALLY_HIT = "is_critically_hit"
    SUFFERS = "suffers"  # damage from any source, one source at a time
    ROLLS = "rolls"  # whoever wins
    HITS = "hits"
    DAMAGES = "damages"
    LOSES = "loses"  # a draw is no loss
    IS_HIT = "is_hit"
    IS_DAMAGED = "is_damaged"
    IS_POISONED = "is_poisoned"
    WOULD_FALL = "would_fall"  # to any damage, from an attack or not
    KILLS = "kills"  # hand to hand
    ACTIVATES = "activates"  # in a game: a free special action, before any other
    CALLED_ON = "called_on"  # a Heritor's ability, in the moment that its facts describe


@frozen(kw_only=True, cache_hash=True)
class Upshot:
    """What comes of a trigger, for the figure that it is done to."""

    armour: int = 0
    """Added against this blow."""
    armour_from: Stat | None = None
    """If set, Armour against this blow is instead `armour` and this stat."""
    armour_at_most: int | None = None
    """The most that Armour counts as against this blow."""
    adds: int = 0
    """A damage modifier for its owner's blow."""
    boosts: int = 0
    """Likewise, but as much of this as its owner likes: a point for a charge, or for 1 Health if it has no charges."""
    finishes: bool = False
    """Whether it `adds` only if the blow would then fell its foe. On a kill, it brings the trigger into the odds."""
    critical: bool = False
    """Whether its owner's blow counts as a critical hit."""
    harmless: bool = False
    """Whether its owner's blow does no damage."""
    bonus: int = 0
    """Added to a Stat Roll or a Combat Roll that has been made."""
    leaves: int = 0
    """The most that is left of the damage that it was to take."""
    poisons: bool = False
    """Whether its owner's blow is poisoned."""
    wields: bool = False
    """Whether its source, declared by an attacker, is fought with in place of the weapon in hand."""
    clauses: tuple[Clause, ...] = ()
    """What an attacker who has declared it is under, for that exchange."""
    damage: int = 0
    attack: int | None = None
    """The bonus of a further attack, which cannot be answered."""
    facts: tuple[str, ...] = ()
    """What kind of damage or attack that is."""
    splashes: bool = False
    """Whether, in a game, the `damage` or the `spell` is also done to the rest of the combat."""
    shares: int = 0
    """In a game, the target number of the Will Roll by which a figure in sight escapes half of the damage."""
    recoils: bool = False
    """Whether it takes half of what its owner's blow did, rounded down."""
    poisoned: bool = False
    afflicts: str = ""
    """A condition that takes hold after a game, for the Survival Roll and the next game."""
    prevents: int = 0
    """So much of the damage that it was to take."""
    soaks: int = 0
    """Likewise, but for a charge a point and as much as its owner likes. `destroys` waits for the last charge."""
    spares: tuple[str, ...] = ()
    """Facts of the figure that keep all this from it."""
    survives: bool = False
    """Whether it is left with 1 Health."""
    slays: bool = False
    healing: int = 0
    sustains: bool = False
    """Whether that heals a figure that `lives_on_blows`."""
    feeds: bool = False
    """Whether it is healed by as much as its owner's blow did."""
    cures: bool = False
    gives: str = ""
    """A lasting effect."""
    spell: str = ""
    """A spell whose lasting effect it suffers, as if that had been cast on it with `casting_roll`."""
    casting_roll: int = 0
    dispels: bool = False
    breaks_weapon: str = ""
    """"mundane" or "any": the weapon in hand that is lost. With "chosen", its source's owner picks any weapon."""
    dulls: str = ""
    """The condition that a magic weapon gets instead of being lost."""
    table: str = ""
    """The kind of consequence that is left to the table."""
    inches: float | None = None
    text: str = ""
    experience: int = 0
    """For its warband's wizard, in a game."""
    hurts_supporter: int = 0
    """Damage to a random one of its supporters, in a game."""
    leads: int = 0
    """How many soldiers near it may join it in a group activation."""
    costs: int = 0
    """Damage to the source's owner."""
    spends: bool = False
    """Whether the source uses a charge, or ends if it is an effect with none."""
    destroys: bool = False
    """Whether the source, an item, is gone for good."""

    @property
    def shapes_blow(self) -> bool:
        return bool(self.armour or self.adds or self.boosts or self.poisons) or self.armour_at_most is not None

    @property
    def changes_contest(self) -> bool:
        return self.wields or bool(self.clauses)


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
    least: int = 0
    """The damage that the blow in question must do."""
    optional: bool = False
    utilization: int = 0
    """If set, it is optional, and needs a Utilization Roll against this number."""
    declared: bool = False
    """Whether it is chosen, and its charge spent, before the dice are rolled."""
    roll: tuple[int, ...] = ()
    """The lowest and highest results of a further d20 on which it happens."""
    test: Stat | None = None
    """The Stat Roll by which the figure that it is done to escapes it."""
    against: int = 0
    on_pass: bool = False
    """Whether that roll is instead needed for it to happen."""
    escapes_at: int | None = None
    """A figure with that stat so high needs no roll."""
    less_damage: bool = False
    """Whether the damage just done is taken off that roll."""
    then: Upshot = Upshot()
    otherwise: Upshot = Upshot()
    """What happens instead if the further roll misses, or the Stat Roll goes the other way."""


def within(span: tuple[int, ...], roll: int) -> bool:
    """Whether a roll is from the lowest to the highest of a span. With no span, any roll will do."""
    return not span or span[0] <= roll <= span[-1]
