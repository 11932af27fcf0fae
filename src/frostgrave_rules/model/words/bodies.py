"""The words for what a mutant's body does to its senses, its kit and its life between games."""

from enum import StrEnum

MIDDLING = (10, 11)


class BodyQuantity(StrEnum):
    TRUE_SIGHT = "true_sight"  # it is `clear_sighted` towards a figure within so many inches
    ABLATIVE_ARMOUR = "ablative_armour"  # `absorb`: Armour that is used up by the damage that it stops
    PASSES_ON = "passes_on"  # `at_most`: the natural from which a Stat Roll passes, whatever it comes to
    RING_SLOTS = "ring_slots"  # more slots, for rings alone
    WEAPON_SLOTS = "weapon_slots"  # likewise, for weapons of one slot
    ENCOUNTER_DICE = "encounter_dice"  # more dice for a random encounter, of which the highest counts
    ENCOUNTER_CHECKS = "encounter_checks"  # likewise, but each counts
    SURVIVAL_DICE = "survival_dice"  # more dice for its Survival Roll: the highest counts, or below 0 the lowest
    FIRST_SURVIVAL_ROLL = "first_survival_roll"  # added to its warband's first after each game
    FAVOUR = "favour"  # added to one Survival Roll once that is seen, after which the mutation is gone
    # The rest are read one mutation at a time.
    YIELDS = "yields"  # gold after a game that it plays and outlives ...
    YIELDS_ON = "yields_on"  # ... if this is given, only on a d20 of so much or more
    CRAVING = "craving"  # gold before each game, or else it plays under the condition of the mutation's name
    SLEEPS_ON = "sleeps_on"  # on a d20 of this or less it misses a game, under that condition, which then `becomes`
    REVEALS_ON = "reveals_on"  # on this d20 or more before a game, its warband has cast Reveal Secret
    CURES_ON = "cures_on"  # on this d20 or more after a game, it can cure one permanent injury ...
    RAISES_ON = "raises_on"  # ... or on this, bring back one who died in that game
    LIVES = "lives"  # how many deaths can be Full Recoveries, each for a dose of that condition
    REBIRTH_LEVELS = "rebirth_levels"  # what a re-roll of a death takes from a wizard's or a captain's level


class BodyFlag(StrEnum):
    BLEEDS = "bleeds"  # it is wounded while below its starting Health, whether or not that rule is on
    SWOLLEN = "swollen"  # what a trigger knows an earlier growth by
    BURNT_OUT = "burnt_out"  # what a bonus for the first turns knows their end by
    TWO_D10 = "two_d10"  # it rolls those for a d20, with 2 as a natural 1 that always fails
    NEVER_MIDDLING = "never_middling"  # it must re-roll a natural 10 or 11, once
    TIRES = "tires"  # each such Stat Roll lays on it the condition of its source's name
    ROTS = "rots"  # likewise after each game, until it has no Health
    SCARS = "scars"  # likewise each time that it is Badly Wounded
    DEATHLESS = "deathless"  # it may re-roll every death, for another dose of that condition
    CANNOT_DIE = "cannot_die"  # it must
    REGROWS = "regrows"  # Permanent Injury is a Full Recovery
    REROLLS_INJURY = "rerolls_injury"  # the one that `foe:` names
    SHEDS_INJURY = "sheds_injury"  # likewise, but it suffers nothing in its place
    HEALS_FULLY = "heals_fully"  # no rule keeps its Health down after a game
