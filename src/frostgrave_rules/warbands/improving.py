"""What a wizard's next level can be spent on."""

from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands import limits
from frostgrave_rules.warbands.household import alone

IMPROVABLE = ("fight", "shoot", "will", "health")


def stat_fault(warband: Warband, name: str, rules: Ruleset) -> str:
    """Why a level cannot go on this stat, if it cannot. Injuries and items have no bearing."""
    if name not in IMPROVABLE:
        return f"only Fight, Shoot, Will and Health can be improved, not {name.capitalize()}"
    if warband.interval.stats_improved and rules.options.stat_improvements == "one_per_game":
        return "only one stat can be improved after each game"
    if name in warband.interval.stats_improved:
        return f"{name.capitalize()} has already been improved since the last game"
    if barred := alone(warband.wizard, rules, f"roll:{name}").flagged(CampaignFlag.CANNOT_IMPROVE):
        return f"a {barred.source} cannot improve its {name.capitalize()}"
    if getattr(warband.wizard.stats, name) >= (most := limits.most_of(warband, name, rules)):
        return f"{name.capitalize()} cannot be improved past {most}"
    return ""


def spell_fault(warband: Warband, spell: Spell, rules: Ruleset) -> str:
    """Why a level cannot go on improving this spell, if it cannot."""
    wizard, interval, options = warband.wizard, warband.interval, rules.options
    known = next((each for each in wizard.spells if each.spell.id == spell.id), None)
    if known is None:
        return f"{wizard} does not know {spell}"
    if spell.id in interval.spells_learned:
        return f"{spell} has only just been learnt, and cannot be improved before another game"
    if spell.id in interval.spells_improved:
        return f"{spell} has already been improved since the last game"
    if interval.spells_improved and options.spell_improvements == "one_per_game":
        return "only one spell can be improved after each game"
    if known.casting_number <= (lowest := limits.lowest_number(warband, rules)):
        return f"{spell} cannot be improved below {lowest}"
    return ""


def level_is_due(warband: Warband, rules: Ruleset) -> bool:
    """Whether a level must be taken now. Experience waits while nothing can be improved."""
    if not rules.options.levels_must_be_taken or warband.experience < limits.level_cost(warband, rules):
        return False
    faults = [stat_fault(warband, name, rules) for name in IMPROVABLE]
    return not all(faults + [spell_fault(warband, known.spell, rules) for known in warband.wizard.spells])
