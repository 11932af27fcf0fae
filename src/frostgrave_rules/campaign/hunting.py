"""Monster Hunting: what each kill is worth, and the parts that are taken from it."""

from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.model.reports import Kill, WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.trophies import Trophy
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands.building import store
from frostgrave_rules.warbands.household import alone

COMPONENT = "component"
BREWING_BONUS, BREWING_SAVING = 1, 25


def trophy_of(kill: Kill, rules: Ruleset) -> Trophy | None:
    name = naming.figure_type(kill.victim, rules.content).name
    return next((each for each in rules.content.trophies if name in (each.name, *each.aliases)), None)


def kill_experience(report: WarbandReport, usual: int, rules: Ruleset) -> int:
    """A creature that the table does not list is worth the usual amount."""
    listed = [
        it for each in report.kills if rules.options.monster_hunting and each.wild and (it := trophy_of(each, rules))
    ]
    return sum(each.experience for each in listed) + max(report.creatures_killed - len(listed), 0) * usual


def harvest(clerk: Clerk, played: Warband, report: WarbandReport) -> None:
    rules = clerk.rules
    clerk.under("Monster Hunting")
    for claim in report.harvests if rules.options.monster_hunting else ():
        trophy = trophy_of(claim, rules)
        if trophy is None or not trophy.part:
            clerk.note(f"A {claim.victim} has nothing to take")
        elif trophy.gold:
            dearer = max(alone(it, rules).changed(CampaignQuantity.PRIZE_GOLD, 0) for it in clerk.warband.members)
            clerk.earn(trophy.gold + dearer, f"Sells {trophy.part}")
        else:
            for _ in range(alone(played.member(claim.figure), rules).changed(CampaignQuantity.HARVESTS, 1)):
                _keep(clerk, trophy)


def _keep(clerk: Clerk, trophy: Trophy) -> None:
    content = clerk.rules.content
    if trophy.potion:
        clerk.change(ingredients=(*clerk.warband.ingredients, trophy.potion))
    elif spell := next((each for each in content.spells if each.name == trophy.spell), None):
        blank = next(each for each in content.items if each.family == COMPONENT)
        clerk.warband = store(clerk.warband, naming.of_spell(blank, spell), rules=clerk.rules)
    else:
        clerk.note(f"{trophy.part} is for {trophy.spell}, which these rules lack")
        return
    clerk.note(f"Keeps {trophy.part}, for {trophy.potion or trophy.spell}")


def doses_worth(warband: Warband, potion: str, rules: Ruleset) -> int:
    """How many times over a component counts in brewing this potion: 0 if there is none."""
    if potion not in warband.ingredients:
        return 0
    return 1 + any(alone(each, rules).flagged(CampaignFlag.DOUBLES_COMPONENTS) for each in warband.soldiers)


def use_up(clerk: Clerk, potion: str) -> None:
    left = list(clerk.warband.ingredients)
    left.remove(potion)
    clerk.change(ingredients=tuple(left))
