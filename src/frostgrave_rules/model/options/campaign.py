"""The options for warbands and campaigns."""

from typing import Any

from frostgrave_rules.model import prizes
from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, READING, number, option, points


def _rule(default: bool, question: str, section: str) -> Any:
    return option(HOUSE, default, question, f"As printed ({section}).")


def _high_level(question: str) -> Any:
    return option(OPTIONAL, False, question, OFF, book="Blood Legacy")


class CampaignOptions:
    black_market: bool = option(OPTIONAL, False, "Can only what four treasure rolls turn up be bought?", OFF)
    transcendence: bool = option(OPTIONAL, False, "Can a wizard win a campaign by casting Transcendence?", OFF)
    experience_table_ii: bool = option(
        OPTIONAL, False, "Does The Maze of Malcor's Experience Table II replace every other option for awards?", OFF
    )
    high_level_specialists: bool = _high_level("Does every 20th level, up to 80, allow one more specialist?")
    high_level_slots: bool = _high_level("Do both spellcasters gain an item slot at level 30, and another at 70?")
    high_level_health: bool = _high_level("Does every 10th level, up to 100, raise the limit on Health by 1?")
    high_level_casting: bool = _high_level("From level 100, can casting numbers go 1 lower?")
    high_level_spending: bool = _high_level("Can experience go on gold, castings, supplies and the black market?")
    monster_hunting: bool = option(
        OPTIONAL, False, "Has each monster its own experience, and parts to take?", OFF, book="Spellcaster Magazine"
    )
    supplement_treasure: str = option(
        OPTIONAL,
        "none",
        "Which supplement's treasure table is rolled on after a game? Its book must be in use.",
        "Each is for the games of its own campaign.",
        *prizes.SUPPLEMENT_TABLES,
    )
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
    one_magic_item: bool = option(
        READING,
        False,
        "Can a figure carry only one item from the Magic Item Table, rather than one of each type?",
        "The limit is on each type. A summary of first edition can be read as one in all.",
    )
    stat_improvements: str = option(
        HOUSE,
        "one_per_game",
        "After a game, can one stat be improved, or any number of stats once each?",
        "As printed (Improving a Stat).",
        "each_stat_once",
    )
    levels_must_be_taken: bool = _rule(False, "Must experience be spent on levels before the next game?", "Experience")
    central_treasure_reroll: bool = _rule(True, "Can the central treasure be re-rolled?", "Counting Treasure")
    familiar_lost_at_one_health: bool = option(
        READING,
        True,
        "Is a familiar lost when its caster is down to 1 Health, rather than only when the caster falls?",
        "Second edition says so. For first, roster tools agree, but the summary has it lost with the last point.",
    )
    moving_forfeits_base: bool = _rule(
        False, "Does a warband that changes base go without the benefits of either until the next game?", "Bases"
    )
    any_spell_before_first_game: bool = _rule(
        False, "Can every Out of Game spell be cast before the first game, once hiring is over?", "Out of Game Spells"
    )
    recruit_then_dismiss: bool = _rule(
        False, "Can a full warband gain a member by a spell, and only then dismiss a soldier?", "Out of Game Spells"
    )
    companion_will: int = number(3, "How much Will does an animal companion gain?", "Animal Companion")
    wizard_survival_bonus: int = number(1, "What can a wizard add to its survival roll?", "Injury and Death")
    wound_fee: int = points(150, "What does it cost to treat a Badly Wounded spellcaster?", "Injury and Death")
    wound_discount: int = points(100, "How much does an apothecary take off that?", "Injury and Death")
    succession_level: int = number(6, "From what level can a dead wizard be succeeded?", "New Wizards")
    succession_levels_lost: int = number(6, "How many levels lower is the successor?", "New Wizards")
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
    experience_per_soldier: int = points(0, "How much does a wizard earn by felling a rival soldier in person?")
    experience_per_apprentice: int = points(0, "How much does a wizard earn by felling a rival apprentice in person?")
    experience_per_wizard: int = points(0, "How much does a wizard earn by felling a rival wizard in person?")
    experience_per_study: int = points(40, "How much experience does Absorb Knowledge give?", "Absorb Knowledge")
    creature_experience_cap: int | None = points(50, "What is the most that creatures earn a game?", liftable=True)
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
