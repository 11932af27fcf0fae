"""The small vocabulary in which traits, items, injuries and lasting magic say what they do."""

from collections.abc import Set
from enum import StrEnum
from typing import Protocol

from attrs import frozen


class Verb(StrEnum):
    ADD = "add"  # never past `limit`, if there is one
    MULTIPLY = "multiply"
    HALVE = "halve"  # `amount` is 1 to round up and 0 to round down; Move keeps its fraction
    AT_MOST = "at_most"
    IGNORE = "ignore"
    ABSORB = "absorb"  # a point for each charge of the source
    FLAG = "flag"
    OFFER = "offer"  # a use for each charge of the source, if the player wants it
    END = "end"


class Quantity(StrEnum):
    """What a clause changes."""

    MOVE = "move"
    FIGHT = "fight"
    SHOOT = "shoot"
    ARMOUR = "armour"
    WILL = "will"
    HEALTH = "health"
    ACTIONS = "actions"
    FOLLOWERS = "followers"  # soldiers who can activate in its phase
    INITIATIVE = "initiative"
    TREASURES = "treasures"  # tokens that it can carry
    BOUNTY = "bounty"
    SIGHT = "sight"  # how far it can see
    SEEN_FROM = "seen_from"
    ROLL = "roll"  # the total of any roll that the figure makes
    FOE_ROLL = "foe_roll"
    DAMAGE = "damage"
    FOE_DAMAGE = "foe_damage"
    ELEMENTAL_DAMAGE = "elemental_damage"  # extra, on a blow that gets through Armour
    HEALING = "healing"  # for a blow that does damage
    ELEMENTAL_DAMAGE_TAKEN = "elemental_damage_taken"
    DAMAGE_TAKEN = "damage_taken"
    CASTING_COST = "casting_cost"  # Health lost for an attempt, whatever comes of it


class Flag(StrEnum):
    """Something that is true of a figure, or that it may not do."""

    MAGIC_ATTACK = "magic_attack"
    POISON_ATTACK = "poison_attack"
    ELEMENTAL_ATTACK = "elemental_attack"
    POISON_PROOF = "poison_proof"
    CRITICAL_PROOF = "critical_proof"
    SPELL_PROOF = "spell_proof"
    NEVER_WOUNDED = "never_wounded"
    CASTS = "casts"
    EMPOWERS = "empowers"
    CANNOT_ATTACK = "cannot_attack"
    CANNOT_SHOOT = "cannot_shoot"
    CANNOT_CAST = "cannot_cast"
    UNTOUCHABLE = "untouchable"
    UNSEEN = "unseen"
    ROOTED = "rooted"  # held to the spot
    ENTRANCING = "entrancing"  # enemies must pass a Will Roll to aim at it
    DREADFUL = "dreadful"  # enemies must pass a Will Roll to move into combat with it
    POSSESSED = "possessed"
    ILLUSION = "illusion"
    CLEAR_SIGHTED = "clear_sighted"  # neither invisibility nor glamour works on it
    BREAKS_ILLUSIONS = "breaks_illusions"
    SWIMMER = "swimmer"
    BULKY = "bulky"
    LIGHT_TREASURE = "light_treasure"
    UNTREATED = "untreated"
    BIG = "big"  # stands on a larger base
    CLIMBER = "climber"
    NIMBLE = "nimble"  # rough ground is no slower
    PHASING = "phasing"  # moves through terrain
    FLYER = "flyer"
    AQUATIC = "aquatic"
    PACK = "pack"
    PASSIVE = "passive"  # never forces combat
    DORMANT = "dormant"  # does not activate
    NO_TREASURE = "no_treasure"
    NO_GROUP = "no_group"
    NO_FOLLOWING = "no_following"  # activates in the Soldier phase only
    CANNOT_LEAVE = "cannot_leave"
    NO_SELF_HARM = "no_self_harm"
    STIFF = "stiff"  # cannot be made to leap
    FURIOUS = "furious"  # must rush the nearest enemy
    CASTS_TWICE = "casts_twice"
    STORED_ACTION = "stored_action"
    GIVES_POTIONS = "gives_potions"


class Offer(StrEnum):
    """A limited use that a player may spend on a roll. These are also the kinds of their decisions."""

    BONUS_BEFORE = "bonus_before"
    TWO_DICE = "two_dice"
    REROLL = "reroll"
    SECOND_DIE = "second_die"  # a re-roll after which either die can be kept
    BONUS_AFTER = "bonus_after"
    POWER = "power"


class Ending(StrEnum):
    """What uses up a lasting effect, in a moment when its clause holds."""

    USE = "use"
    SUCCESS = "success"
    DAMAGE = "damage"


class Fact(StrEnum):
    """What can be true of the moment in which a clause is read.

    Other facts name something: `self:` and `foe:` a trait, flag, figure type or kind of gear; `spell:` the spell in
    question; `option:` a switch that is on; `on:` what an effect sits on (`melee`, `missile` or `arrow`);
    `roll:` the stat being rolled; and `times:` how often an injury was suffered.
    """

    ATTACK = "attack"  # any opposed roll that can do damage, from either side
    MELEE = "melee"
    SHOT = "shot"
    MISSILE = "missile"  # a shot from a bow or crossbow
    ATTACKING = "attacking"
    DEFENDING = "defending"
    CHARGING = "charging"
    MAGIC = "magic"
    ELEMENTAL = "elemental"
    POISON = "poison"
    CASTING = "casting"
    LINE_OF_SIGHT = "line_of_sight"  # the spell's category
    OUT_OF_GAME = "out_of_game"
    RESISTING = "resisting"
    SWIMMING = "swimming"
    FALLING = "falling"
    HAZARD = "hazard"  # damage from the world itself


class Conditional(Protocol):
    @property
    def when(self) -> tuple[str, ...]: ...

    @property
    def unless(self) -> tuple[str, ...]: ...


def holds(part: Conditional, facts: Set[str]) -> bool:
    """Whether a clause, a trigger, an aura, a deed or a roll to resist applies in a moment."""
    return all(map(facts.__contains__, part.when)) and facts.isdisjoint(part.unless)


@frozen(kw_only=True, cache_hash=True)
class Clause:
    """One thing that an entry does, while all of `when` and none of `unless` hold."""

    verb: Verb
    to: str
    """A `Quantity`, or else the `Flag`, `Offer` or `Ending`."""
    amount: int = 0
    halves: bool = False
    """Whether `amount` counts half inches of Move."""
    option: str = ""
    """If set, `amount` is multiplied by this option's value."""
    limit: int | None = None
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    holds = holds
