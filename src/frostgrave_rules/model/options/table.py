"""The options for games and scenarios."""

from attrs import frozen

from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, READING, option
from frostgrave_rules.model.options.spells import SpellOptions


@frozen(kw_only=True)
class TableOptions(SpellOptions):
    random_encounters: bool = option(OPTIONAL, False, "Can picking up treasure draw a wandering creature?", OFF)
    balancing: bool = option(OPTIONAL, False, "Is a wizard who is eight or more levels behind lent a creature?", OFF)
    encounter_rolls: str = option(
        OPTIONAL,
        "on_pick_up",
        "With random encounters on, is the roll made when a token is first picked up, as each turn ends, or both?",
        "The book offers the others to players who want more creatures.",
        "each_turn",
        "both",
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
