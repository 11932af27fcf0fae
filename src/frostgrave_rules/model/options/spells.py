"""The options for particular spells and potions."""

from frostgrave_rules.model.options.kinds import READING, number, option


class SpellOptions:
    grasping_hand_armour: int = option(
        READING, 0, "What Armour has the hand from Bones of the Earth?", "The spell gives it none.", span=(0, 100)
    )
    spell_attacks_win_ties: bool = option(
        READING,
        False,
        "Does an attack that is neither a fight nor a shot (Push, Destructive Sphere) hit on a tie?",
        "Only one side can be hurt, as in shooting, where a tie misses.",
    )
    failed_casting_reveals: bool = option(
        READING,
        False,
        "Does a failed attempt at a spell end its caster's Invisibility?",
        "The spell ends when the figure casts one, and a failure casts nothing.",
    )
    potions_stack: bool = option(
        READING,
        True,
        "Does a second dose of the same potion add to the first?",
        "Spells that do not stack say so, and potions do not.",
    )
    dispelling_targets_figure: bool = option(
        READING,
        False,
        "Do Dispel and Spell Eater target the figure that a spell is on, so that Invisibility and Beauty guard it?",
        "They are aimed at a casting, and can end any spell, Invisibility and Beauty among them.",
    )
    new_word_replaces: bool = option(
        READING,
        False,
        "In a game, can a caster with a Power Word or Draining Word in play cast another, which replaces it?",
        "A caster can have only one, and cannot undo a spell unless the spell says so.",
    )
    range_from_wizard_eye: bool = option(
        READING,
        False,
        "Can the range to a spell's target be measured from a Wizard Eye that sees it?",
        "The spell moves the caster's line of sight, and says nothing of range.",
    )
    true_sight_spares_friends: bool = option(
        READING,
        False,
        "Does True Sight leave alone the Invisibility and the Illusionary Soldier of its caster's own warband?",
        "The spell names friends for the sight that it shares, but not for what it ends.",
    )
    cloud_from_centre: bool = option(
        READING,
        False,
        'Is the 1" of a Plague of Insects measured from the centre of its target, rather than from its base?',
        "Other distances from a figure are measured from its base.",
    )
    destroy_undead_hits_one: bool = option(
        READING,
        False,
        "Is Destroy Undead limited to one target, rather than all undead in sight?",
        "The rulebook has it work as Banish does; some summaries of it name a single target.",
    )
    leap_from_combat: bool = option(
        READING,
        True,
        "Can Leap be cast on a figure that is in combat?",
        "Nothing in the spell forbids it. First edition's unofficial FAQ does, and its errata do not.",
    )
    later_will_rolls_against: str = option(
        READING,
        "own_casting_number",
        "In first edition, what must a Will Roll reach to shake off Slow and its like, or to get past Beauty?",
        "The summary has the casting number, which it defines with the school's penalty. Roster tools have the roll.",
        "base_casting_number",
        "casting_roll",
    )
    elemental_hammer_lasts: bool = option(
        READING,
        True,
        "In first edition, does Elemental Hammer add to every damaging blow of its weapon, rather than to the first?",
        "The summary says so, and the errata do not settle it. Roster tools have it used up by one blow.",
    )
    healing_cures_the_unhurt: bool = option(
        READING,
        False,
        "Does a healing spell or potion cure the poison of a figure that has lost no Health?",
        "Poison ends when Health is regained. First edition's Poison Dart does no damage, yet these cure it.",
    )
    break_armour_hurts_the_unarmoured: bool = option(
        READING,
        False,
        "Must a figure that wears no armour make Break Armour's Will Roll, or take its damage?",
        "The damage is taken to come of the armour's breaking.",
    )
    animal_form_is_unarmed: bool = option(
        READING,
        False,
        "Does a vampire in Animal Form, which can carry no weapon, fight as unarmed?",
        "It has an animal's teeth, and a creature is never unarmed.",
    )
    elemental_hammer_damage: int = number(5, "How much damage does Elemental Hammer add?", "Elemental Hammer")
