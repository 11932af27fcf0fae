"""The options for games and scenarios."""

from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, READING, number, option

ENCOUNTER_TABLES = {
    "core": ("Encounter Level", ""),
    "lich_lord": ("Lich Lord Encounter Level", "Thaw of the Lich Lord"),
    "forgotten_pacts": ("Forgotten Pacts Encounter Level", "Forgotten Pacts"),
    "fireheart": ("Fireheart Encounters", "Fireheart"),
    **{each: (f"{each.title()} Encounter Level", "The Wildwoods") for each in ("forest", "bog", "ice", "mountain")},
}
"""For each value of `encounter_table`, the table that is rolled on first, and its book."""


class TableOptions:
    random_encounters: bool = option(OPTIONAL, False, "Can picking up treasure draw a wandering creature?", OFF)
    balancing: bool = option(OPTIONAL, False, "Is a wizard who is far behind in levels lent a creature?", OFF)
    balancing_from: int = number(8, "With balancing on, how many levels behind is that?", "Balancing Scenarios", 1)
    treasure_placement: str = option(
        HOUSE,
        "central",
        'Has the standard game a central treasure with tokens round it, or do all go anywhere 9" from the edges?',
        "As printed (Setting Up the Table).",
        "anywhere",
    )
    treasure_per_player: int = option(
        HOUSE,
        2,
        "How many tokens does each player place in the standard game?",
        "As printed (Setting Up the Table).",
        span=(1, 10),
    )
    spells_place_treasure: bool = option(
        HOUSE,
        False,
        "Do spells cast before a game add tokens to the table: a secret one near home, and false ones?",
        "Only first edition's do.",
    )
    deployment_depth: int = number(3, "How many inches from its edge can a warband deploy?", "Setting Up the Table", 1)
    deployment_from_corners: int = number(6, "How far from the corners must it keep?", "Setting Up the Table")
    run_for_it: bool = option(HOUSE, True, 'Can a figure give up its actions to move 3"?', "As printed (Run For It!).")
    long_fall_ends_activation: bool = option(
        HOUSE,
        True,
        "Does a fall that outruns a figure's move cost all of its other actions, rather than only its other moves?",
        "As printed (Falling).",
    )
    drop_replaces_move: bool = option(
        HOUSE, True, "Can dropping treasure take the place of the move action?", "As printed (Collecting Treasure)."
    )
    creatures_shoot: bool = option(
        HOUSE, True, "Does an uncontrolled creature use a missile weapon?", "As printed (Creature Actions)."
    )
    creatures_chase_within: int | None = option(
        HOUSE,
        None,
        "How near must a figure in sight be, in inches, for an uncontrolled creature to go after it?",
        "Sight is the only limit that is printed (Creature Actions).",
        span=(1, 100),
        liftable=True,
    )
    too_easy_to_earn: int = number(6, "Up to what casting number does a spell earn no experience?", "Experience Table")
    unclaimed_treasure: str = option(
        HOUSE,
        "rolled_for",
        "Does the last player on the table roll for each token that is left, or take them all?",
        "As printed (Ending the Game).",
        "taken",
    )
    encounter_rolls: str = option(
        OPTIONAL,
        "on_pick_up",
        "With random encounters on, is the roll made when a token is first picked up, as each turn ends, or both?",
        "The book offers the others to players who want more creatures.",
        "each_turn",
        "both",
    )
    encounter_table: str = option(
        OPTIONAL,
        "core",
        "Which table do random encounters come from? Its book must be in use.",
        "The others are for their books' own campaigns and kinds of country.",
        *list(ENCOUNTER_TABLES)[1:],
    )
    red_king_magic_immunity: bool = option(
        READING,
        False,
        "Are the Herald and the Burning Man immune to magic attacks, rather than makers of them?",
        "The words come after a list of immunities, but neither would then have a use for its Elemental Resistance.",
    )
    smoke_takes_action: bool = option(
        READING,
        False,
        "Does a construct's Smoke Release take an action?",
        "No cost is given, and the line is laid as the construct moves.",
    )
    acid_lasts: bool = option(
        READING,
        False,
        "Does a glass spider's acid take 2 from Armour for the rest of the game, rather than for its own blow alone?",
        "No duration is given, and a bile hound's is for the one attack.",
    )
    haunted_seventeen: str = option(
        READING,
        "ghoul",
        "What does a roll of 17 find in The Haunted Houses, which prints it in two rows?",
        "That leaves three faces for the wraith, and the first row that fits is the one that is read.",
        "wraith",
    )
    genie_has_demon_traits: bool = option(
        READING,
        True,
        "Is the genie Large and Strong, with True Sight, like any major demon? Its own line lists none of these.",
        "The scenario calls it a major demon, and then says how it differs.",
    )
    museum_every_pick_up: bool = option(
        READING,
        True,
        "In The Living Museum, does a token that has been dropped need another Will Roll, and wake another statue?",
        "The rule is for picking up treasure, and does not single out the first time.",
    )
    jump_limit: int | None = option(
        READING,
        None,
        "How far can a figure jump at most, in inches?",
        'The rules set no limit, though the reference sheet says 4".',
        span=(1, 100),
        liftable=True,
    )
    column_falls_on_tie: bool = option(
        READING,
        True,
        "In The Complex Temple, does a tied fight remove the column, as well as hurting the figure?",
        "In a tie both sides count as winners, and the scenario makes no exception, as The Orb does.",
    )
    icicle_enemies_first: bool = option(
        READING,
        True,
        "In The Ice Storm, must a player aim the icicle at an enemy warband while it has a figure to aim at?",
        "Friends and creatures are named as a last resort, which can also be read as a reminder that one must choose.",
    )
    first_wraith_counts: bool = option(
        READING,
        True,
        "In The Treasure Phantasmal, does the wraith that is there from the start earn experience for appearing?",
        "The award is for each wraith, and makes no exception.",
    )
    charge_can_be_met: bool = option(
        READING,
        False,
        "Can a figure force combat on an enemy that is moving straight into contact with it, and so deny Horns?",
        "Forcing combat stops a figure from slipping past, and this one is coming anyway.",
    )
    moving_away_can_be_forced: bool = option(
        READING,
        True,
        'Can combat be forced on a figure that starts within 1" of an enemy and moves no closer?',
        "The book exempts figures that a push has just parted, which it would not need to otherwise.",
    )
    creatures_risk_each_other: bool = option(
        READING,
        False,
        "Does an uncontrolled creature shoot into a combat that another uncontrolled creature is in?",
        "They never attack each other, and a shot into combat can strike anyone in it.",
    )
    turn_limit: int = option(
        HOUSE,
        50,
        "After how many turns is a game cut short? It is then truncated, and has no winner.",
        "The book has no limit, and this one only stops games that would never end.",
        span=(1, 10_000),
    )
