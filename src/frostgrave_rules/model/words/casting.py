"""The supplements' words for casting and resisting.

A caster's clauses are read with the facts `spell:` and `school:`, and with `foe:` for the first target. A trigger that
has `casting` among its `when` follows a Casting Roll.
"""

from enum import StrEnum


class CastingQuantity(StrEnum):
    EMPOWERING_COST = "empowering_cost"  # the Health that a point costs, from 1
    FAILURE_DAMAGE = "failure_damage"  # for a failed Casting Roll
    SCROLL_ROLL = "scroll_roll"  # on a scroll: its Casting Roll
    SPELL_RANGE = "spell_range"
    SPELL_INCHES = "spell_inches"  # how far the spell moves something
    SPELL_LENGTH = "spell_length"  # of the terrain that it makes, if the item is `declared_with` it
    FADES_ON = "fades_on"  # likewise, the highest roll that ends that
    SPELL_TARGETS = "spell_targets"  # of a spell that is held to one; the others must touch the first
    SPELL_INITIATIVE = "spell_initiative"  # what the spell that its bearer is under adds to initiative instead
    SPELL_MOST = "spell_most"  # how many figures the caster can control or keep with the spell, from 1
    RESISTING_ROLL = "resisting_roll"  # the Will Roll of the spell's target
    NEAR_WITHIN = "near_within"  # the inches within which a target is `near`
    SHARED_WITHIN = "shared_within"  # a Self Only spell can be cast on its bearer from this far
    REFLECTS_ON = "reflects_on"  # a d20 of this or more turns a spell that reaches it on the caster
    CATCHES_ON = "catches_on"  # the target number of a Will Roll that stops a spell's shot; it takes a charge
    TARGETED_HEALING = "targeted_healing"  # when a spell is cast at it
    RESTING_HEALING = "resting_healing"  # after an activation in which it tried no spell
    STARTING_DAMAGE = "starting_damage"  # as a game begins
    SUMMONS_PRICE = "summons_price"  # gold for raising, before a game, the creature that `foe:` names
    FITTING_PRICE = "fitting_price"  # gold for fitting the item to a staff
    JARRING_DAMAGE = "jarring_damage"  # to a figure that its spell pushes, if that is stopped short
    WALL_DAMAGE = "wall_damage"  # elemental, to a figure that touches a wall of its making
    CLINGING_DAMAGE = "clinging_damage"  # on an effect: for each failure to shake it off
    NAGGING_DAMAGE = "nagging_damage"  # as each activation begins
    SECRETS_WORTH = "secrets_worth"  # on an effect: its caster's experience after a game, unless the bearer is kept
    SHRUGS_ON = "shrugs_on"  # a d20 of this or more keeps a spell that reaches it from working on it
    DRAWS_WITHIN = "draws_within"  # with `spell:`: aimed at a figure this near, that falls on it instead
    HEALING_TAKEN = "healing_taken"  # from a spell, a potion or an item's use
    LENDS = "lends"  # on an item: for a charge, added to the Casting Roll of a friend within `limit` inches
    LENDS_POWER = "lends_power"  # likewise, but to empower it
    RANDOM_SPELLS = "random_spells"  # how many it is given as each game begins
    TWENTY_HEALS = "twenty_heals"  # Health for a natural 20 on a roll of its own
    ONE_HURTS = "one_hurts"  # damage for a natural 1, which never takes its last Health
    CRANES = "cranes"  # inches above its head from which it can aim a spell, or what is `from_head`
    FUMBLE_ATTACK = "fumble_attack"  # an elemental attack on the caster, on a natural 1


class CastingFlag(StrEnum):
    CASTS_IN_COMBAT = "casts_in_combat"  # an item with charges spends one
    EMPOWERS_OUT_OF_GAME = "empowers_out_of_game"  # on an item of power
    SOLE_POWER = "sole_power"  # on an item of power: nothing else can empower the roll
    TAKES_ALL_ACTIONS = "takes_all_actions"  # on an item: its `gamble` does
    SUMMONS_INSTEAD = "summons_instead"  # the spell brings the creature that the clause names with `foe:`
    MAY_SUMMON = "may_summon"  # likewise, if the caster declares that creature
    ENCHANTS_BARE_HANDS = "enchants_bare_hands"  # on a caster or its target: bare hands count as a weapon
    ENTRANCES_BEASTS = "entrances_beasts"  # its glamour works on creatures too
    SEALS_SCROLLS = "seals_scrolls"  # a charge gives a newly written scroll a `scroll_roll`
    READS_CRITICALLY = "reads_critically"  # on a scroll: it is a critical success
    DECLARED_WITH = "declared_with"  # on an item: it is `drawn_on` by being declared with the spell
    REROLLS_DIRECTION = "rerolls_direction"  # of the spell's random move
    SPURNS_CASTER = "spurns_caster"  # on an effect: whoever laid it cannot cast the spell at its bearer
    UNCOUNTED = "uncounted"  # it does not count towards its controller's limit
    GIVES_OWN_POTION = "gives_own_potion"  # it gives only the potion that it comes with, and only in base contact
    SHARES_SIGHT = "shares_sight"  # a caster can see through a friend with the same item; each spends a charge
    NO_BONUSES = "no_bonuses"  # on an effect: its magic weapon gives only what a mundane one does
    LOST_ON_FALLING = "lost_on_falling"  # on an effect that stays from game to game
    RECHARGES_EACH_TURN = "recharges_each_turn"  # on an item
    PAYS_HEALTH = "pays_health"  # it can raise the roll once that is seen, at 1 Health a point
    HASTENED = "hastened"  # it has paid for more Move in this activation
    BURNS_SCROLLS = "burns_scrolls"  # it can give up the item to foil a scroll that an enemy in sight reads


class CastingOffer(StrEnum):
    GAMBLE = "gamble"  # a bonus that is declared before a Casting Roll, and needs no charge
    PASS_BEFORE = "pass_before"  # a Stat Roll is passed unrolled; a d20 of `amount` or less then destroys the item
    PASS_AFTER = "pass_after"  # likewise, for a roll that has failed


class CastingFact(StrEnum):
    NEAR = "near"
    SHAKING_OFF = "shaking_off"  # a Will Roll to end a spell that has taken hold
    HOSTILE = "hostile"  # the spell attacks, or is resisted
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    DRAWN_ON = "drawn_on"  # the item that has the trigger was used for this casting
    IN_COMBAT = "in_combat"
    HURRIED = "hurried"  # the caster has already taken an action in this activation
    BROKEN_WILL = "broken_will"  # the caster's Will is below 0
    SUMMONING = "summoning"  # a trigger with this gives something to the creature that a spell brings
    GRANTED = "granted"  # the caster has the spell from a mutation
    CAST = "cast"  # a trigger with this follows each spell that its owner casts, with a roll or without
    ENSPELLED = "enspelled"  # likewise, each spell of another's that falls on it
    MUNDANE_SPELL = "mundane_spell"  # for `shrugs_on`: the spell is an attack that is not magic
    KEEPING_SEVERAL = "keeping_several"  # more than one figure that the item's spells brought is on the table
