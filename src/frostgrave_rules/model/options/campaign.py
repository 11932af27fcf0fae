"""The options for warbands and campaigns."""

from attrs import frozen

from frostgrave_rules.model import prizes
from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, READING, number, option, points
from frostgrave_rules.model.options.table import TableOptions


@frozen(kw_only=True)
class CampaignOptions(TableOptions):
    black_market: bool = option(OPTIONAL, False, "Can only what four treasure rolls turn up be bought?", OFF)
    transcendence: bool = option(OPTIONAL, False, "Can a wizard win a campaign by casting Transcendence?", OFF)
    injury_six: str = option(
        READING,
        "smashed_leg",
        "What does a roll of 6 give on the Permanent Injury Table, which prints it in two rows?",
        "That gives the two injuries four faces each.",
        "crushed_arm",
    )
    sarcophagus_heals_soldiers: bool = option(
        READING,
        True,
        "Does a Sarcophagus of Healing spare a Badly Wounded soldier its missed game, as it does a spellcaster?",
        "Both survival tables have that result, and the resource names neither.",
    )
    treasury_adds_roll: bool = option(
        READING,
        True,
        "Does a Treasury's roll of 17 or 18 give 100gc and the number rolled, rather than just 100gc?",
        "Other accounts of the rule, and other tools, add the roll.",
    )
    spell_improvements: str = option(
        READING,
        "one_per_game",
        "After a game, can one spell be improved, or any number of spells once each?",
        "The limit is worded like the one on stats.",
        "each_spell_once",
    )
    starting_gold: int = option(
        HOUSE, 400, "How much gold does a new wizard have?", "As printed (Assembling a Warband).", span=(0, 1_000_000)
    )
    most_soldiers: int = number(8, "How many soldiers can a warband have?", "The Soldiers")
    most_specialists: int = number(4, "How many of them can be specialists?", "The Soldiers")
    most_fight: int = number(5, "How high can a wizard's Fight be improved?", "Improving a Stat")
    most_shoot: int = number(5, "How high can a wizard's Shoot be improved?", "Improving a Stat")
    most_will: int = number(8, "How high can a wizard's Will be improved?", "Improving a Stat")
    most_health: int = number(20, "How high can a wizard's Health be improved?", "Improving a Stat")
    lowest_casting_number: int = number(5, "How low can a casting number go?", "Improving a Known Spell", 1)
    experience_per_game: int = points(40, "How much experience does a wizard earn by taking part?")
    experience_per_spell: int = points(10, "How much experience does a successful spell earn?")
    experience_per_failure: int = points(5, "How much experience does a failed spell that hurts earn?")
    experience_per_treasure: int = points(40, "How much experience does a treasure token earn?")
    experience_per_creature: int = points(5, "How much experience does killing an uncontrolled creature earn?")
    creature_experience_cap: int | None = points(50, "What is the most that such kills earn a game?", liftable=True)
    experience_cap: int | None = points(300, "What is the most experience a game earns?", "Experience", liftable=True)
    level_cost: int = points(100, "How much experience does a level cost?", "Experience and Level", 1)
    treasure_table: str = option(
        HOUSE,
        prizes.PRINTED,
        "What does each roll for treasure give? Every roll from 1 to 20 needs exactly one row.",
        "As printed (Treasure Table).",
        reader=prizes.checked_table,
        example="1-10:d20x5gc,11-19:20gc+2potions,20:grimoire",
    )
