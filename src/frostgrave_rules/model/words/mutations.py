"""The words that mutations add."""

from enum import StrEnum


class MutationQuantity(StrEnum):
    GROUPS_WITHIN = "groups_within"  # it can make a group of two with a friend this near


class MutationFlag(StrEnum):
    GLARE_PROOF = "glare_proof"  # what bright light `spares`
    SCOURED = "scoured"  # it has had its mind wiped in this game
    FOG_SIGHT = "fog_sight"  # it sees through fog, mist, clouds and smoke
    FROM_HEAD = "from_head"  # on an attack: it can be aimed from as high as its owner `cranes`
    FROM_HANDS = "from_hands"  # on a part that counts as a spell: it cannot
    TWO_PHASES = "two_phases"  # it activates in the Wizard phase and in the Soldier phase
    KEEPS_HANDS = "keeps_hands"  # it `has_hands`, unless its type cannot carry treasure
    CANNOT_EMPOWER = "cannot_empower"  # its Casting Roll; `spell:` narrows it
    SPARE_HAND = "spare_hand"  # it can carry a shield along with a staff or a two-handed weapon
    MENDS = "mends"  # Badly Wounded is a Full Recovery
    HALVES_FALLS = "halves_falls"  # the distance, and not just the damage
