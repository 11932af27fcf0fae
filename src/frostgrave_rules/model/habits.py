"""When an aura is set off, if it does not work all the time, and what it then does."""

from enum import StrEnum

from attrs import frozen

from frostgrave_rules.model.stats import Stat


class Cue(StrEnum):
    """Those that begin with "figure" are about one whom the aura reaches, and the rest about its bearer."""

    ALWAYS = "always"
    FIGURE_ACTIVATES = "figure_activates"
    FIGURE_NEARS = "figure_nears"  # as it comes within the radius
    FIGURE_PASSES = "figure_passes"  # after a move within the radius that has not ended in combat with the bearer
    FIGURE_MOVES = "figure_moves"  # likewise, however it has ended
    FIGURE_CASTS = "figure_casts"
    FIGURE_AIMS = "figure_aims"  # a shot or a spell at the bearer, which needs the `test`; resolvers apply this one
    FIGURE_TOUCHES = "figure_touches"  # as it comes into combat with the bearer, whichever of them moved
    FIGURE_CHARGES = "figure_charges"  # likewise, but only if it was the one that moved
    FIGURE_FORCES = "figure_forces"  # likewise, but only if it forced the combat
    FIGURE_STRUCK = "figure_struck"  # by a trigger of the same entry
    FIGURE_FALLS = "figure_falls"
    FIGURE_ROLLS = "figure_rolls"  # a Combat, Shooting, Casting or Stat Roll, whose natural is the `roll`
    FIGURE_BESTS = "figure_bests"  # it wins a fight against the bearer, and does no damage
    FIGURE_DAMAGED = "figure_damaged"  # by the bearer
    FIGURE_KILLED = "figure_killed"  # by the bearer
    FIGURE_BEATEN = "figure_beaten"  # by the bearer, in a fight that both outlive
    FIGURE_LOOTS = "figure_loots"  # it picks up treasure; the auras of one bearer share one `roll`
    ACTIVATES = "activates"
    RUSHES = "rushes"  # as it activates: it must then charge and fight the nearest that it reaches and sees
    MOVES = "moves"  # after each move action
    ACTIVATION_ENDS = "activation_ends"
    NEARS = "nears"  # as it comes within the radius of a figure
    ROLLS = "rolls"  # as for another figure's
    USED = "used"  # the item or mutation that has it, if the `play` of that use is "stir"
    ACTS = "acts"  # a priority, while it is uncontrolled: the first that can be followed takes its action
    DAMAGED = "damaged"  # and still stands
    DAMAGED_IN_COMBAT = "damaged_in_combat"  # it passes over the foe that did it, which is for a trigger
    FALLS = "falls"
    SUMMONED_INTO = "summoned_into"  # a friend casts `spell` at its place, which `gives` to it and brings nothing
    ENSPELLED = "enspelled"  # one of `spells` would fall on it, and does this instead
    TRIGGERED = "triggered"  # by a trigger of the same entry
    RUNS = "runs"  # after one of at least `inches`
    GAME_BEGINS = "game_begins"
    TURN_BEGINS = "turn_begins"
    INITIATIVE = "initiative"  # its player's natural Initiative Roll is the `roll`
    TURN_ENDS = "turn_ends"
    CREATURE_PHASE = "creature_phase"  # as that begins
    WILL_FLIT = "will_flit"  # it is about to teleport away from its enemies
    HAS_FLITTED = "has_flitted"  # it has, and only the nearest figure that it can see is reached


class Way(StrEnum):
    """What is done, besides any harm."""

    NOTHING = "nothing"
    VANISH = "vanish"
    BLINK = "blink"  # `inches` or `dice` in a random direction, or else its Move
    BRING = "bring"
    BECOME = "become"
    PERISH = "perish"  # the bearer falls, and is `under` a condition for its Survival Roll
    EMIT = "emit"  # the table's part of the `use` that its source has
    ATTRACT = "attract"  # wild `creatures`, or else an encounter: `dice` inches off at random, or on the table's edge
    IMPRISON = "imprison"  # one figure at a time, which the bearer can spend an action to let out within `inches`
    RAISE = "raise"  # one of `creatures` at a time, where the figure fell, for as long as the bearer is on the table
    MAIM = "maim"  # a random permanent injury, for this game
    COAT = "coat"  # one weapon or arrow of a figure that it reaches is put `under` a condition
    DROP = "drop"  # its treasure
    HALT = "halt"  # the rest of the bearer's activation is lost
    ROUT = "rout"  # the pack that the bearer was in leaves the table
    POUNCE = "pounce"  # the bearer appears in combat with the nearest
    APPROACH = "approach"  # the bearer moves `inches` towards it
    WASTE = "waste"  # the action of a figure that fails to aim
    ENTER = "enter"  # the bearer leaves the table, and what it `gives` to the figure is its doing
    END = "end"  # the condition that has this aura; whatever entered its bearer is put down beside it
    LEARN = "learn"  # random ones of `spells`, until the bearer knows `least`, at a casting number of `against`
    FORGET = "forget"  # the figure loses a random one of its spells for this game
    DUNK = "dunk"  # the figure is put in the nearest water, and the bearer goes to its `home`
    SHOOT = "shoot"  # at the nearest that it can, and its activation goes on
    GUARD = "guard"  # it moves towards the nearest, but stays within `inches` of loose treasure
    HUNT = "hunt"
    WANDER = "wander"
    RETREAT = "retreat"
    DISPEL = "dispel"  # every spell on the figure ends
    UNLEASH = "unleash"  # `spells` fall on the figure with `casting_roll`; a `test` is in place of resisting them
    CAST = "cast"
    CAST_ALL = "cast_all"  # each spell that it knows at another figure, for one action


@frozen(kw_only=True, cache_hash=True)
class Habit:
    """What an aura does when its cue comes."""

    do: Way = Way.NOTHING
    roll: tuple[int, ...] = ()
    """The lowest and highest results of a d20 on which it happens."""
    again: tuple[int, ...] = ()
    """Likewise, for a second d20 after that."""
    otherwise: str = ""
    """The condition that it gives if that roll misses."""
    optional: bool = False
    """Whether its bearer's player is asked first."""
    declined: str = ""
    """The condition that it gives its bearer if the answer is no."""
    one_of: tuple[str, ...] = ()
    """Conditions, of which that player may choose one to give."""
    costs: int = 0
    """The Health that its bearer loses. It does not happen if that would be the last."""
    below: int | None = None
    """It happens only while its bearer has less Health than this."""
    down: int = 0
    """It happens only while its bearer has lost at least this much."""
    least: int = 1
    """How many figures it must reach; or, with `spread`, how many must stand that near the one that a spell is for."""
    most: int | None = None
    """How many figures it works on, if not all that it reaches."""
    spread: float | None = None
    """Once it reaches anyone, it harms everyone within this of its bearer."""
    blast: float | None = None
    """It also harms all but its bearer within this of a figure that it reaches."""
    ranked: bool = False
    """Whether wizards come first, the highest level foremost. Otherwise the nearest figure does."""
    test: Stat | None = None
    """The Stat Roll that escapes it."""
    against: int = 0
    on_pass: bool = False
    """Whether that roll is instead needed for it to happen, and is made by the figure reached, or a `bearer`."""
    damage: int = 0
    by_margin: bool = False
    """Whether the damage is what that roll failed by."""
    throws: bool = False
    """Whether the figure is also moved so many inches straight away from the bearer."""
    attack: int | None = None
    facts: tuple[str, ...] = ()
    """What kind of attack or damage it is; or, if it does neither, what kind of `test`."""
    poisons: bool = False
    healing: int = 0
    spell: str = ""
    """What it casts; or else what a figure suffers as if it had been cast with a Casting Roll of `against`."""
    spells: tuple[str, ...] = ()
    casting_roll: int = 0
    afflicts: str = ""
    """A condition that takes hold after the game, for the Survival Roll and the next game."""
    inches: float | None = None
    dice: str = ""
    """Inches that are rolled for, such as "3d6"."""
    creatures: tuple[str, ...] = ()
    wild: bool = False
    """Whether they arrive uncontrolled."""
    home: str = ""
    """The name of a piece of terrain."""
    leaves: str = ""
    """As it falls: an item for whoever killed it hand to hand, or else to lie there as treasure."""
    under: str = ""
    """A condition that they arrive with."""
