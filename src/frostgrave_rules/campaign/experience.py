"""The experience that a game earns."""

from typing import Any

from frostgrave_rules.campaign import dues, hunting
from frostgrave_rules.campaign.fates import wizard_is_dead
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.campaign.reports import check_report
from frostgrave_rules.model.options import Options
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.warbands import limits

RULE = "Experience and Level"
NOTHING_LEARNT = "no experience"
TABLE_II: dict[str, Any] = {
    "experience_per_game": 40,
    "experience_per_spell": 10,
    "experience_per_failure": 5,
    "experience_per_treasure": 50,
    "experience_per_creature": 5,
    "experience_per_soldier": 0,
    "experience_per_apprentice": 0,
    "experience_per_wizard": 0,
    "creature_experience_cap": 50,
    "experience_cap": 300,
}


def gain_experience(
    warband: Warband,
    report: WarbandReport,
    *,
    dice: object = None,
    choices: object = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Bank a game's experience. `improve_stat`, `improve_spell` and `learn_spell` each turn some into a level."""
    clerk = Clerk(warband, rules, dice, choices)
    after_game(clerk, report)
    return clerk.ledger()


def after_game(clerk: Clerk, report: WarbandReport, played: Warband | None = None) -> None:
    """`played` is the warband as it went into the game, where that is known."""
    check_report(report)
    clerk.under(RULE)
    options = clerk.rules.options.but(TABLE_II) if clerk.rules.options.experience_table_ii else clerk.rules.options
    wager, cap = clerk.warband.interval.wager, options.experience_cap
    cap = cap and limits.stated(clerk.warband.wizard, CampaignQuantity.EXPERIENCE_CAP, cap, clerk.rules)
    promised, played = clerk.warband.interval.promised, played or clerk.warband
    clerk.remember(wager=0, promised=0)
    if wizard_is_dead(clerk.warband):
        clerk.note(f"{clerk.warband.wizard} is dead, and gains no experience")
        return
    if clerk.is_marked(NOTHING_LEARNT):
        clerk.note(f"{clerk.warband.wizard} gains no experience from the game in which it died")
        return
    achieved = _achievements(report, options, clerk.rules)
    achieved += [
        (promised, "Offerings"),
        *dues.rewards(clerk, played, CampaignQuantity.EXPERIENCE),
        *dues.readings(clerk),
    ]
    achieved += [(max(-sum(points for points, _ in achieved), 0), "A game cannot cost experience")]
    earned = sum(points for points, _ in achieved)
    kept = earned if cap is None else min(earned, cap)
    # Taking a lost wager off what the limit leaves lowers both the total and the limit.
    achieved += [(kept - earned, f"The limit of {cap} a game"), (max(wager, -kept), "The wager before the game")]
    achieved += [(feature.experience, f"The {feature}") for feature in clerk.warband.amenities]
    achieved += dues.rewards(clerk, played, CampaignQuantity.EXTRA_EXPERIENCE)
    for points, why in achieved:
        if points:
            clerk.gain(points, why)


def _achievements(report: WarbandReport, options: Options, rules: Ruleset) -> list[tuple[int, str]]:
    kills = hunting.kill_experience(report, options.experience_per_creature, rules)
    most = options.creature_experience_cap
    return [
        (report.wizard_played * options.experience_per_game, "The wizard took part"),
        (report.spells_cast * options.experience_per_spell, f"Spells cast: {report.spells_cast}"),
        (report.harmful_failures * options.experience_per_failure, f"Failures that hurt: {report.harmful_failures}"),
        (report.treasure * options.experience_per_treasure, f"Treasure secured: {report.treasure}"),
        (kills if most is None else min(kills, most), f"Creatures killed: {report.creatures_killed}"),
        (report.soldiers_killed * options.experience_per_soldier, f"Soldiers felled: {report.soldiers_killed}"),
        (
            report.apprentices_killed * options.experience_per_apprentice,
            f"Apprentices felled: {report.apprentices_killed}",
        ),
        (report.wizards_killed * options.experience_per_wizard, f"Wizards felled: {report.wizards_killed}"),
        *[(award.experience, f"For {award.why}") for award in report.awards],
    ]
