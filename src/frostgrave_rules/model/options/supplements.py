"""Disputed readings of the supplements.

Entries follow them by the fact `option:NAME`, so most need no code, and none switches its book on.
"""

from typing import Any

from frostgrave_rules.model.options.kinds import READING, option


def _reading(default: bool, question: str, reason: str) -> Any:
    return option(READING, default, question, reason)


class SupplementOptions:
    hate_undead_against_all: bool = _reading(
        False,
        "Does Hate Undead give its +1 Fight and magic attacks against every foe, rather than against undead alone?",
        "The rangifers' own entries limit it to undead, though the list of traits does not.",
    )
    drain_life_spares_unliving: bool = _reading(
        False,
        "Does Drain Life Force do only normal damage to undead and constructs, as Energy Drain does?",
        "It is said to double every attack.",
    )
    magic_vulnerability_after_armour: bool = _reading(
        False,
        "Is Blood Legacy's Magic Vulnerability added only to a hit that gets through Armour, and after any doubling?",
        "Elsewhere +1 damage is a damage modifier, which comes before Armour.",
    )
    magic_weapons_break: bool = _reading(
        True,
        "Can Rock-hard Skin, a Ring of Stoneskin or a Belt of Blade-breaking break a magic weapon?",
        "They make no exception, though the petrified men's form of the trait does.",
    )
    treated_as_wounded_needs_rule: bool = _reading(
        False,
        "Does being treated as wounded, by a venom or a critical failure of Heal, count only when `wounded` is on?",
        "None of them asks for the optional rule.",
    )
    soulchill_stacks: bool = _reading(
        False,
        "Does each damaging blow of a Soulchill Blade cost its foe another 1 Fight?",
        "The wielder's loss is for each kill, and the foe's has no such words.",
    )
    piercing_can_raise_armour: bool = _reading(
        True,
        "Against a Spectral Blade or a Piercing Stiletto, does Armour below 10 count as 10?",
        "Both set Armour at 10, and neither speaks of lowering it.",
    )
    staff_of_defence_adds: bool = _reading(
        False,
        "Is a Staff of Defence's -2 to a foe's damage on top of any staff's -1?",
        "It is taken to be a better form of the same modifier.",
    )
    giantslayer_adds: bool = _reading(
        True,
        "Is a Giantslayer Weapon's +6 damage on top of any two-handed weapon's +2?",
        "A supplement's bonus adds to the ordinary ones.",
    )
    betrayers_blade_hampers_friends: bool = _reading(
        True,
        "Does The Betrayer's Blade cut its wielder's own supporters to +1 each, as well as the foe's?",
        "It speaks of supporting figures, and of neither side.",
    )
    bloodstone_saves_wearer: bool = _reading(
        False,
        "Does a Bloodstone Amulet's roll of 15 or more leave its wearer with 1 Health, as well as save the amulet?",
        "What a failure destroys is the amulet, and no Health is given for a wearer who is saved.",
    )
    elemental_whip_in_melee: bool = _reading(
        False,
        "Is an Elemental Whip's damage elemental hand to hand, as well as when it shoots?",
        "Only the shot is called elemental.",
    )
    stunning_arrow_needs_damage: bool = _reading(
        False,
        "Must a Stunning Arrow do damage to stun, rather than only hit?",
        "No damage is asked for.",
    )
    blasts_are_attacks: bool = _reading(
        True,
        "Is the +3 of a Pyre or an Explosive Demise Modification an attack, rather than 3 damage with no roll?",
        "Both call it damage, but only attacks are written with a plus.",
    )
    elemental_lash_is_elemental: bool = _reading(
        False,
        "Is Elemental Lash's attack elemental, as well as magic?",
        "Only its name says so.",
    )
    lifedrain_costs_on_failure: bool = _reading(
        False,
        "Does a failed attempt at Lifedrain cost its 1 Health too?",
        "Spells that charge for a failure, as Strike Dead does, say so.",
    )
    ivory_hand_passes_cap: bool = _reading(
        True,
        "Does an Ivory Hand's +11 for Push pass the limit on a roll's bonus?",
        "Otherwise its +1 would do nothing, as Push is at the limit already.",
    )
    beastcrafter_surcharges_add: bool = _reading(
        False,
        "Do a beastcrafter's ranks add up their surcharges on soldiers, to 12gc and 32gc, rather than 10gc and 20gc?",
        "Each rank's figure is taken to be the whole surcharge.",
    )
    spellbound_horse_hurts_rider: bool = _reading(
        True,
        "Does a rider who is thrown by a horse that comes under Control Animal or Mind Control take 1 damage?",
        "No damage is given there, but the Stumble Table's Rider Thrown has 1.",
    )
    failed_resurrection_saps_caster: bool = _reading(
        True,
        "After a critical failure of Miraculous Cure on the dead, is it the caster who has the -3 Health?",
        "Nobody is named, and it could hardly matter to a figure that stays dead.",
    )
    tame_porter_harms_casters: bool = _reading(
        False,
        "Does a Collegium Porter that fights for a warband do damage to a spellcaster whom it beats hand to hand?",
        "Doing none is part of its never forcing combat on a spellcaster, which the recruited porter keeps.",
    )
    extra_elemental_needs_damage: bool = _reading(
        False,
        "Is a mutant's additional elemental damage done only by a blow that gets through Armour, rather than any hit?",
        "Elemental Hammer says that it needs 1 damage, and these results do not.",
    )
    resistance_to_part_elemental: str = option(
        READING,
        "whole_blow",
        "What does Elemental Resistance count against, when only some of a mutant's blow is elemental?",
        "It raises Armour against any attack from which elemental damage is taken.",
        "elemental_part",
        "nothing",
    )
    back_stab_despite_cancelling: bool = _reading(
        True,
        "Do Back Stabber and Sneak Attack work even when the foe's supporters cancel the mutant's?",
        "A figure is eligible for support before the two sides cancel.",
    )
    unliving_mutants_keep_slots: bool = _reading(
        False,
        "Does a figure that a mutation makes undead or a demon keep its item slots, though the result does not say so?",
        "Both traits take them away, and Soulmarked makes a point of keeping them.",
    )
