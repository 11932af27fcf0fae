"""A wizard who turns into another kind of spellcaster during a campaign."""

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import key
from frostgrave_rules.campaign import states
from frostgrave_rules.campaign.fates import wizard_is_dead
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.campaign.spending import let_go
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.entries import School
from frostgrave_rules.model.figures import Figure, FigureType
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.household import adds, mentions, says

RULE = "Wizard States"


def become(
    warband: Warband,
    school: str | School,
    *,
    levels_lost: int,
    dice: object = None,
    choices: object = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Turn the wizard into a "Vampire". The apprentice leaves, as does any soldier who will not serve it.

    Args:
        levels_lost: For its lost and worsened spells and its lost Will, as the players reckon them.
    """
    clerk = Clerk(warband, rules, dice, choices)
    wizard, new = warband.wizard, naming.school(school, clerk.rules.content)
    kind, lost = members.wizard_type(new, clerk.rules), _checks.whole("levels_lost", levels_lost, 0, warband.level)
    if not mentions(kind, CampaignQuantity.TURNING_PENALTY):
        raise RuleViolation(RULE, f"no wizard can turn into a {new}")
    if wizard_is_dead(warband) or mentions(wizard.type, CampaignFlag.LEADS):
        raise RuleViolation(RULE, f"{wizard} is not a living, ordinary wizard")
    if warband.apprentice and says(kind, CampaignFlag.NO_APPRENTICE):
        let_go(clerk, warband.apprentice)
    clerk.under(RULE)
    soldiers = clerk.warband.soldiers
    clerk.warband = states.changed(clerk.warband, _turned(wizard, kind, new), clerk.rules)
    clerk.change(level=warband.level - lost)
    clerk.note(f"{wizard} becomes a {kind} of level {clerk.warband.level}")
    for soldier in (each for each in soldiers if each not in clerk.warband.soldiers):
        clerk.note(f"{soldier} leaves")
    return clerk.ledger()


def _turned(wizard: Figure, kind: FigureType, school: School) -> Figure:
    spells = tuple(
        evolve(each, casting_number=each.casting_number + adds(kind, CampaignQuantity.TURNING_PENALTY))
        for each in wizard.spells
        if not says(kind, CampaignFlag.CANNOT_LEARN, {f"school:{key(each.spell.school)}"})
    )
    will = min(wizard.stats.will, adds(kind, CampaignQuantity.MOST_WILL) or wizard.stats.will)
    return evolve(wizard, type=kind, school=school, spells=spells, stats=evolve(wizard.stats, will=will))
