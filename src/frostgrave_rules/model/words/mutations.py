"""The words that mutations add."""

from enum import StrEnum


class MutationQuantity(StrEnum):
    GROUPS_WITHIN = "groups_within"  # it can make a group of two with a friend this near
    MUNDANE_DAMAGE = "mundane_damage"  # with each weapon that it carries, unless that is magic or part of it
    SWALLOWED = "swallowed"  # how many of its potions, from the first, take no action to drink
    DIES_AT_WILL = "dies_at_will"  # on a condition: it dies if what lasts leaves its Will this low


class MutationFlag(StrEnum):
    TATTOOED = "tattooed"  # it is under the condition of the mutation's name, for a spell that is rolled once
    NEEDS_SLOT = "needs_slot"  # on a part: it has no charges in a game unless its bearer has an item slot to spare
    SHEDS_TRAIT = "sheds_trait"  # on a condition: its bearer loses the trait that `foe:` names
    EXTRUDES = "extrudes"  # a random potion, after a game that it plays without falling ...
    EXTRUDES_ALIKE = "extrudes_alike"  # ... or always the same; the condition of the mutation's name keeps the roll
    CASTS_AFTERWARDS = "casts_afterwards"  # likewise, the Out of Game spell that `spell:` names, with no roll
    GLARE_PROOF = "glare_proof"  # what bright light `spares`
    SCOURED = "scoured"  # it has had its mind wiped in this game
    FOG_SIGHT = "fog_sight"  # it sees through fog, mist, clouds and smoke
    FROM_HEAD = "from_head"  # on an attack: it can be aimed from as high as its owner `cranes`
    FROM_HANDS = "from_hands"  # on a part that counts as a spell: it cannot
    TWO_PHASES = "two_phases"  # it activates in the Wizard phase and in the Soldier phase
    KEEPS_HANDS = "keeps_hands"  # it `has_hands`, unless its type cannot carry treasure
    CANNOT_EMPOWER = "cannot_empower"  # its Casting Roll; `spell:` narrows it
    SPARE_HAND = "spare_hand"  # it can carry a shield along with a staff or a two-handed weapon
    SECOND_SHIELD = "second_shield"
    ARMFUL = "armful"  # whatever its slots, it can carry an item of two and an item of one, unless it uses a spare hand
    PEERS_ROUND = "peers_round"  # a corner that is within half an inch
    PEERS_OVER = "peers_over"  # it sees, but cannot shoot, from an inch above its head
    PEERS_THROUGH = "peers_through"  # likewise, through one piece of terrain
    GONE_ON_ONE = "gone_on_one"  # it is not there to be pushed or pulled after a natural 1
    MENDS = "mends"  # Badly Wounded is a Full Recovery
    HALVES_FALLS = "halves_falls"  # the distance, and not just the damage
