"""Experience and Level."""

from typing import Any

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.campaign import captains, dues, hunting
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import KnownSpell, Spell
from frostgrave_rules.model.options import Options
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import limits, members
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.checking import usual_number
from frostgrave_rules.warbands.household import adds, alone, school_of
from frostgrave_rules.warbands.improving import spell_fault, stat_fault

RULE = "Experience and Level"
MOST_COUNTED = 1000
NOTHING_LEARNT = "no experience"
KILLS = ("creatures_killed", "soldiers_killed", "apprentices_killed", "wizards_killed")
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


def improve_stat(
    warband: Warband,
    stat: str | Stat,
    *,
    who: str | Figure | None = None,
    dice: object = None,
    choices: object = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Gain a level, and 1 Fight, Shoot, Will or Health with it. `who` can name a captain in place of the wizard."""
    clerk = Clerk(warband, rules, dice, choices)
    if who is None or warband.member(who) is warband.wizard:
        raise_stat(clerk, stat)
    else:
        captains.raise_stat(clerk, warband.member(who), _checks.member("stat", stat, Stat).value)
    return clerk.ledger()


def improve_spell(
    warband: Warband, spell: str | Spell, *, dice: object = None, choices: object = None, rules: Ruleset | None = None
) -> Ledger:
    """Gain a level, and take 1 off a known spell's casting number."""
    clerk = Clerk(warband, rules, dice, choices)
    ease_spell(clerk, spell)
    return clerk.ledger()


def learn_spell(
    warband: Warband, spell: str | Spell, *, dice: object = None, choices: object = None, rules: Ruleset | None = None
) -> Ledger:
    """Gain a level, and learn a spell from a grimoire in the vault, which is used up."""
    clerk = Clerk(warband, rules, dice, choices)
    learn(clerk, spell)
    return clerk.ledger()


def check_report(report: object) -> None:
    if not isinstance(report, WarbandReport):
        raise BadArgument(f"report must be a WarbandReport, not {shown(report)}")
    for name in ("treasure", "spells_cast", "harmful_failures", *KILLS):
        _checks.whole(name, getattr(report, name), 0, MOST_COUNTED)
    for name in ("central", "unrolled"):
        _checks.whole(f"{name}, which is a part of treasure,", getattr(report, name), 0, report.treasure)
    for award in report.awards:
        _checks.whole("an award's experience", award.experience, -1_000_000, 1_000_000)
        _checks.whole("an award's gold", award.gold, 0, 1_000_000)
        _checks.whole("an award's supplies", award.supplies, -1_000_000, 1_000_000)
    _checks.switch("transport_lost", report.transport_lost)


def wizard_is_dead(warband: Warband) -> bool:
    return any(each.why is Away.DEAD for each in warband.absences)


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
    if NOTHING_LEARNT in clerk.warband.interval.attempted:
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
    kills, most = (
        hunting.kill_experience(report, options.experience_per_creature, rules),
        options.creature_experience_cap,
    )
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


def raise_stat(clerk: Clerk, stat: str | Stat) -> None:
    name, wizard = _checks.member("stat", stat, Stat).value, clerk.warband.wizard
    if fault := stat_fault(clerk.warband, name, clerk.rules):
        raise RuleViolation("Improving a Stat", fault)
    value = getattr(wizard.stats, name) + 1
    level_up(clerk, evolve(wizard, stats=evolve(wizard.stats, **{name: value})), f"{name.capitalize()} is now {value}")
    clerk.remember(stats_improved=(*clerk.warband.interval.stats_improved, name))


def ease_spell(clerk: Clerk, spell: str | Spell) -> None:
    wanted, wizard = naming.spell(spell, clerk.rules.content), clerk.warband.wizard
    if fault := spell_fault(clerk.warband, wanted, clerk.rules):
        raise RuleViolation("Improving a Known Spell", fault)
    known = next(each for each in wizard.spells if each.spell.id == wanted.id)
    eased = evolve(known, casting_number=known.casting_number - 1)
    spells = tuple(eased if each is known else each for each in wizard.spells)
    level_up(clerk, evolve(wizard, spells=spells), f"{wanted} is now cast at {eased.casting_number}")
    clerk.remember(spells_improved=(*clerk.warband.interval.spells_improved, wanted.id))


def learn(clerk: Clerk, spell: str | Spell) -> None:
    wanted, wizard = naming.spell(spell, clerk.rules.content), clerk.warband.wizard
    if knows(wizard, wanted.name):
        raise RuleViolation("Learning a New Spell", f"{wizard} already knows {wanted}")
    if bar := limits.bar_to_learning(wizard, wanted, clerk.rules):
        raise RuleViolation(bar, f"{wizard} cannot learn {wanted}")
    grimoire = next((each for each in unread_grimoires(clerk.warband) if each.spell == wanted.name), None)
    if grimoire is None and not alone(wizard, clerk.rules).flagged(CampaignFlag.NEEDS_NO_GRIMOIRE):
        raise RuleViolation("Learning a New Spell", f"the vault holds no grimoire of {wanted}")
    number = usual_number(wizard, wanted, clerk.rules) + _kinship(clerk.warband, wanted)
    new = KnownSpell(spell=wanted, casting_number=number)
    level_up(clerk, evolve(wizard, spells=(*wizard.spells, new)), f"learns {wanted}, cast at {new.casting_number}")
    clerk.change(vault=without(clerk.warband.vault, grimoire))
    clerk.remember(spells_learned=(*clerk.warband.interval.spells_learned, wanted.id))


def _kinship(warband: Warband, spell: Spell) -> int:
    """A ciphered grimoire says how each school stands to its spells."""
    tomes = (it for it in warband.vault if adds(it, CampaignQuantity.DECIPHERS_AT, set(limits.facts_of(spell))))
    return next((adds(it, CampaignQuantity.CIPHER_NUMBER, set(school_of(warband.wizard))) for it in tomes), 0)


def knows(wizard: Figure, spell: str) -> bool:
    return any(known.spell.name == spell for known in wizard.spells)


def unread_grimoires(warband: Warband) -> list[Item]:
    return [item for item in warband.vault if item.kind is ItemKind.GRIMOIRE and not knows(warband.wizard, item.spell)]


def level_up(clerk: Clerk, wizard: Figure, what: str) -> None:
    warband, cost = clerk.warband, limits.level_cost(clerk.warband, clerk.rules)
    if wizard_is_dead(warband):
        raise RuleViolation(RULE, f"{wizard} is dead")
    if warband.experience < cost:
        raise RuleViolation(RULE, f"a level costs {cost} experience, and {wizard} has {warband.experience}")
    clerk.under(RULE)
    clerk.warband = members.with_member(warband, members.rested(wizard, clerk.rules), clerk.rules)
    clerk.change(level=warband.level + 1)
    clerk.gain(-cost, f"Level {warband.level + 1}: {what}")
