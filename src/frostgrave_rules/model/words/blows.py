"""The supplements' words for fights and damage."""

from enum import StrEnum


class BlowQuantity(StrEnum):
    FOE_ARMOUR = "foe_armour"
    DAMAGE_PAST_ARMOUR = "damage_past_armour"  # added once Armour has been taken off
    SUPPORTERS = "supporters"
    FOE_SUPPORTERS = "foe_supporters"
    FOE_SUPPORT = "foe_support"  # what its foe's supporters add, before the two sides cancel
    SUPPORT_EACH = "support_each"  # what one of its supporters adds
    FOE_SUPPORT_EACH = "foe_support_each"
    FOE_FIRST_SUPPORT = "foe_first_support"  # what the first of those adds
    SUPPORT = "support"  # what its own supporters add, likewise
    SUPPORT_GIVEN = "support_given"  # how much more than usual it adds as a supporter
    ELEMENTAL_SHARE = "elemental_share"  # so much of its blow's damage is elemental
    DISCHARGE = "discharge"  # like `elemental_damage`, but on any hit
    CRITICAL_DAMAGE_TAKEN = "critical_damage_taken"
    EVEN_ROLL = "even_roll"  # added to a die that shows an even number
    FOE_TWENTIES = "foe_twenties"  # how many faces below its foe's highest count as the highest
    TIE_BREAK = "tie_break"  # added to a Combat Roll that is tied
    EXTRA_FOES = "extra_foes"  # how many more of its foes one action can attack
    PUSH = "push"  # inches of push-back
    WOUNDED_AT = "wounded_at"
    MISSILE_DAMAGE_TAKEN = "missile_damage_taken"  # `at_most`, and more by what magic ammunition adds
    PARTING_BLAST = "parting_blast"  # the bonus of a magic attack on all near it when it falls
    UNHEALABLE = "unhealable"  # points of starting Health that healing does not give back
    ALONE_BEYOND = "alone_beyond"  # on an item: a friend this near makes its bearer `accompanied`
    SMOKE_CLEARS_ON = "smoke_clears_on"  # once a game it can make smoke, which this roll ends
    ENCOUNTER_ROLL = "encounter_roll"  # while it is on the table, for a roll that comes of picking up treasure
    RUSH = "rush"  # more Move, for a move that ends in combat
    LUNGE = "lunge"  # likewise, but never halved
    DREAD_GAP = "dread_gap"  # how many inches short of it a foe stops that fails against its dread
    EVADES = "evades"  # the target number of the Move Roll to force combat on it
    PORTAL = "portal"  # from how far off its warband's `spell:` can bring a figure to its side
    FOLLOWS_FROM = "follows_from"  # from how far off it can activate in a spellcaster's phase
    ARMOUR_ITEMS = "armour_items"  # `at_most`: how many of its items may add to Armour
    SECOND_RINGS = "second_rings"  # how many rings it may wear that are of a type it already has
    SELF_REPAIR = "self_repair"  # the Health that any one action gives it back, even in combat


class BlowFlag(StrEnum):
    DRAIN_PROOF = "drain_proof"
    STRIKES_WILL = "strikes_will"  # its foe's Armour counts as 9 and its Will
    UNMAKES_MAGIC = "unmakes_magic"  # its foe's magic items count as mundane
    SHUNS_METAL = "shuns_metal"  # a weapon that it holds is `wrong_arms`, unless that is `flint`
    FLINT = "flint"
    NEVER_UNARMED = "never_unarmed"
    HARD_FISTED = "hard_fisted"  # being unarmed costs it Fight, but no damage
    ARMS_FOES = "arms_foes"  # nobody counts as unarmed against it
    ACCOMPANIED = "accompanied"
    FREE_ATTACK = "free_attack"  # on moving into combat
    EXPIRING = "expiring"  # on an effect: each turn's end takes a charge, and its bearer falls with the last
    NO_MODIFICATION_PENALTY = "no_modification_penalty"
    UNMADE = "unmade"  # from the table: it is in combat with such a foe
    LIFTS_FREELY = "lifts_freely"  # picking up treasure takes it no action
    ORGANIC = "organic"  # it does not count as a construct for a spell
    CLINGS = "clings"  # it cannot be pushed back without being damaged
    SLIPPERY = "slippery"  # nothing clings to it
    SLIPS_AWAY = "slips_away"  # those that it moves away from cannot force combat on it in that activation
    FORCED_BY_CONSENT = "forced_by_consent"
    DREAD_FROM_AFAR = "dread_from_afar"  # its dread is rolled against before the move, which failure loses
    DREAD_COSTS_NOTHING = "dread_costs_nothing"  # that action is kept instead
    DREAD_PASSES = "dread_passes"  # whoever fails against it can try again in the same turn
    LIVES_ON_BLOWS = "lives_on_blows"  # nothing heals it but a trigger that `sustains`
    CANNOT_PUSH = "cannot_push"
    PUSHES_AT_WILL = "pushes_at_will"  # it can push a foe less far than it is able to
    FIGHTS_WITH_WILL = "fights_with_will"
    THREE_DICE = "three_dice"  # it rolls 3d6 for a d20, with 18 as a natural 20 and 3 as a natural 1
    UNDECEIVED = "undeceived"  # on an effect: it has seen past the false looks of the foe that gave it
    NOT_MAGIC = "not_magic"  # on an effect: its weapon counts as a mundane one
    PUSHES_ON_TIE = "pushes_on_tie"
    PROVOKES = "provokes"  # an uncontrolled foe that is in combat with it attacks it before others
    SEEPS = "seeps"  # it can pass through any gap
    EYE_SOCKET = "eye_socket"  # anyone can put a conjured eye on it
    SENSITIVE = "sensitive"  # some substance finds the gaps in its Armour
    AGELESS = "ageless"  # proof against a creature's decay
    HEALS_UNDEAD = "heals_undead"  # with `spell:`, that spell of its own works on the undead and nobody else
    RECRUITS_UNDEAD = "recruits_undead"  # with `spell:`, what that brings to the warband is undead
    MOUNT_FELL = "mount_fell"  # a condition that a game leaves: its bearer's mount makes a Survival Roll
    GIANT = "giant"
    SHRUGS_OFF = "shrugs_off"  # with `spell:`, that spell holds it for one activation
    NO_HEALING_POTIONS = "no_healing_potions"
    MOUNT_IS_TARGET = "mount_is_target"  # on a mount, with `spell:`: that spell falls on it, and not on its rider
    SERVES_POTIONS = "serves_potions"  # those that it carries are for a friend beside it to drink


class BlowFact(StrEnum):
    SUPPORTED = "supported"
    BACKED = "backed"  # some of its support is left once the two sides have cancelled
    OUTNUMBERED = "outnumbered"  # its foe has support
    AREA = "area"
    HAND_WEAPON = "hand_weapon"  # what it is fighting with, hand to hand
    TWO_HANDED_WEAPON = "two_handed_weapon"
    STAFF = "staff"
    WRONG_ARMS = "wrong_arms"
