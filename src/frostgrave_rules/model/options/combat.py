"""The options for fights, shots and damage."""

from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, READING, number, option


class CombatOptions:
    critical_hits: bool = option(OPTIONAL, False, "Does a natural 20 win outright and do extra damage?", OFF)
    wounded: bool = option(OPTIONAL, False, "Does a figure on low Health roll worse and lose an action?", OFF)
    critical_stage: str = option(
        READING,
        "after_multipliers",
        "Is a critical hit's extra damage doubled by Powerful and its like? It follows Armour either way.",
        "The book adds it to the damage as normally worked out, and multipliers are part of that.",
        "before_multipliers",
    )
    target_twenty_dodges: bool = option(
        READING,
        True,
        "With critical hits on, does a shot miss whenever its target rolls a natural 20? Two 20s always miss.",
        "The target's roll is a Combat Roll, and a natural 20 wins one of those.",
    )
    support_cap: str = option(
        READING,
        "after_cancelling",
        "Is support limited before or after the two sides cancel: do four supporters against one give +6 or +4?",
        "Only the difference between the sides is ever a modifier, so the limit falls on that.",
        "before_cancelling",
    )
    bonus_cap_includes_stat: bool = option(
        READING,
        True,
        "Does the effective stat count towards the limit on a roll's bonus? The limit applies to the net bonus.",
        "The limit is on a roll's total bonus, and a stat is added like any other.",
    )
    weapon_fight_against_shots: bool = option(
        READING,
        True,
        "Do a weapon's Fight bonus, and the penalty for being unarmed, count when shot at?",
        "Both change the Fight stat, and the target rolls with that stat.",
    )
    armour_cap_includes_situational: bool = option(
        READING,
        True,
        "Does the Armour limit hold back Robes of Arrow Turning, Elemental Resistance and boosts such as Brace?",
        "The limit covers every mix of items and effects.",
    )
    strong_shots: bool = option(
        READING,
        True,
        "Do Strong and Powerful count for a bow or crossbow? They never count for a spell.",
        "Neither trait is limited to hand-to-hand combat, as Energy Drain is.",
    )
    immunity_stops_hazards: bool = option(
        READING,
        True,
        "Is a figure that is Immune to Normal Weapons also safe from falling and drowning?",
        "The trait lets nothing but magic hurt it.",
    )
    combat_die: str = option(
        HOUSE,
        "d20",
        "What is rolled for Combat and Shooting Rolls? The highest total is the critical.",
        "As printed (What You Will Need to Play).",
        "2d10",
        "3d6",
    )
    bonus_cap: int | None = number(10, "What is the most that a roll's bonus can be?", "Stat Rolls", liftable=True)
    armour_cap: int | None = number(15, "What is a warband member's highest Armour?", "Maximum Armour", liftable=True)
    critical_damage: int = number(5, "How much extra damage does a critical hit do?", "Critical Hits")
    support_bonus: int = number(2, "What does each supporting figure add?", "Multiple Combats")
    support_most: int | None = number(6, "What is the most that support adds?", "Multiple Combats", liftable=True)
    staff_defence: int = number(1, "How much damage does a staff take off a blow?", "Arms and Armour")
    poison_threshold: int = number(1, "How much damage must a blow do to poison?", "Poison", 1)
    wounded_health: int = number(4, "At what Health is a figure wounded?", "Wounded")
    wounded_penalty: int = number(2, "How much does a wounded figure take off its rolls?", "Wounded")
    light_cover: int = number(2, "What does light cover add to the target's roll?", "Shooting Defence Modifiers")
    heavy_cover: int = number(4, "What does heavy cover add to the target's roll?", "Shooting Defence Modifiers")
    intervening_terrain: int = number(1, "What does each piece of terrain between add?", "Shooting Defence Modifiers")
    hasty_shot: int = number(1, "What does a hasty shot add to the target's roll?", "Shooting Defence Modifiers")
    harmful_fall: int = number(3, "How many inches is the shortest fall that hurts?", "Falling")
    swimming_target: int = number(5, "What is the target number of a Swimming Roll?", "Swimming")
    critical_multiplier: int = number(1, "By what does a critical hit multiply damage?", "Critical Hits", 1)
    critical_shots: bool = option(
        READING,
        True,
        "With critical hits on, can shots and spells' attacks be critical, or only fights?",
        "Second edition says so. The account of first edition names only fights, and works out a shot's damage alike.",
    )
    push_back: str = option(
        HOUSE,
        "any_win",
        "What lets the winner of a fight push back: any win, only damage, or damage or the loser's immunity to it?",
        "As printed (Combat). First edition asks for damage, and its errata let an immune creature be pushed.",
        "damage",
        "damage_or_immunity",
    )
    support_cancels: bool = option(
        READING,
        True,
        "When both sides have supporting figures, does only the difference count?",
        "Second edition says so. The account of first edition does not go into it.",
    )
    sunlight: bool = option(
        OPTIONAL, False, "Is the sun shining, so that it burns a vampire wizard in the open?", OFF, book="Blood Legacy"
    )
    wet_powder: bool = option(
        OPTIONAL,
        False,
        "Is it raining or snowing, so that a firearm misfires on a 2 as well as a 1?",
        OFF,
        book="Spellcaster Magazine",
    )
    silver_always_magic: bool = option(
        READING,
        True,
        "Are silver bullets magic against every target, rather than against werewolves and vampires alone?",
        "The limit is stated after the extra damage, and is taken to belong to that.",
    )
    ranger_armour_twelve: bool = option(
        READING,
        False,
        "In first edition, is a ranger's Armour 12 rather than 11?",
        "Its two sources differ, and 11 fits its leather armour.",
    )
    major_demon_is_large: bool = option(
        READING, False, "In first edition, is a major demon a large target?", "Its one source has that as optional."
    )
    smashed_jaw_penalty: int = option(
        READING,
        1,
        "In first edition, how much does each Smashed Jaw take off Casting Rolls?",
        "One source has 1 for the first and 2 for both; another has 2.",
        span=(0, 100),
    )
    bladed_staff_adds_fight: bool = option(
        READING,
        False,
        "Does a bladed staff give +1 Fight, rather than +1 damage?",
        "Our source says damage in its list of arms, and Fight only in passing, where it describes the monk.",
    )
    miracle_stone_rolls: bool = option(
        READING,
        True,
        "Is a Miracle Stone's 20 on a die of its own, rather than on the attacker's?",
        "It speaks of a roll for the damage, and an attack has no such roll.",
    )
    armour_reduction_lasts: bool = option(
        READING,
        False,
        "Does Opponent Armour Reduction cost 1 Armour for the rest of the game, rather than against that blow?",
        "No duration is given, and the book's other changes to a foe's Armour are for the blow.",
    )
    swarm_support_adds: bool = option(
        READING,
        True,
        "Does a swarm's own supporter count on top of any real ones?",
        "A supplement's bonus adds to the ordinary ones.",
    )
    pistol_adds_fight: bool = option(
        READING,
        False,
        "In second edition, does a pistol give +1 Fight to a figure that fights with a hand weapon?",
        "It does so as a dagger, by first edition's rule for two weapons, and second edition has no such rule.",
    )
    duellist_adds_pistol: bool = option(
        READING,
        False,
        "Does a Duellist add +1 for its pistol to its printed Fight of +3?",
        "A printed stat line has its standard gear in it already.",
    )
