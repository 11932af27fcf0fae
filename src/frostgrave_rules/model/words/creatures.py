"""The supplements' words for the ways of creatures. On the table, `foe:` speaks of the other figure in question."""

from enum import StrEnum


class CreatureQuantity(StrEnum):
    SENSES = "senses"  # within this many inches, nothing blocks its line of sight
    DRAWN_FROM = "drawn_from"  # likewise, but only for where it moves when uncontrolled
    DREAD = "dread"  # the target number of the Will Roll to move into combat with it
    WORTH = "worth"  # the experience for killing it, in place of the usual
    KILL_EXPERIENCE = "kill_experience"  # for its warband, the first time in a game that it kills such a foe


class CreatureFlag(StrEnum):
    SEES_FROM_ABOVE = "sees_from_above"
    FINDS_CASTERS = "finds_casters"  # it can move into combat with an invisible spellcaster
    OVERWHELMING = "overwhelming"  # to fail against its dread ends an activation
    ACTIVATES_TWICE = "activates_twice"  # also at the end of the Apprentice phase
    NO_REPEATS = "no_repeats"  # no action but a move can be taken twice
    FOUGHT_WITH_WILL = "fought_with_will"  # its foe rolls Will instead of Fight
    HOLDS_FAST = "holds_fast"  # a foe cannot step back from it without doing damage
    STEPS_BACK = "steps_back"  # what it does on winning a fight, when uncontrolled
    PUSHES_BACK = "pushes_back"
    IMMOVABLE = "immovable"  # only a foe that pushes further than usual can push it back
    NO_CLIMBING = "no_climbing"
    NEVER_LOCKED = "never_locked"  # in combat it can do whatever it could out of it
    SHOOTS_AS_MOVE = "shoots_as_move"  # its shot can stand in for its move
    THROWS_OFF = "throws_off"  # with `spell:`, that spell's effect ends with its next activation
    WORTHLESS = "worthless"  # no experience for killing it
    # What other entries know a figure by.
    HAS_HANDS = "has_hands"
    GNOLL = "gnoll"
    VAMPIRE = "vampire"
    IN_WATER = "in_water"
    SICKENED = "sickened"
    CORRODED = "corroded"
    STARTLED = "startled"
    CRITICAL_WEAKNESS = "critical_weakness"
    ELEMENTAL_WEAKNESS = "elemental_weakness"
    POISON_WEAKNESS = "poison_weakness"
    ALIGHT = "alight"
    FATED_BLADE = "fated_blade"
    BANED = "baned"


class CreatureFact(StrEnum):
    """What an aura's `when` and `unless` can say of its bearer. Only one with a cue can use those after `WADING`."""

    HURT = "hurt"
    GLOOMY = "gloomy"  # under a roof, underground or at night
    WADING = "wading"
    DEEP = "deep"  # in deep water
    ROOFED = "roofed"  # there is solid terrain over its head
    ENGAGED = "engaged"
    FIRST_ACTION = "first_action"
    HAS_ACTIONS = "has_actions"
    TWO_ACTIONS = "two_actions"  # are left, and no more
    HAS_CAST = "has_cast"  # in this activation
    NO_PREY = "no_prey"  # the usual steps would have it move at random
