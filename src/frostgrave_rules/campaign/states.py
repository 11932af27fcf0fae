"""What changes a wizard for good: undeath, a beastcrafter's ranks, and pacts."""

from attrs import evolve

from frostgrave_rules._names import key, match
from frostgrave_rules.campaign import fates, levels
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.entries import Trait
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import members, service
from frostgrave_rules.warbands.building import dismiss
from frostgrave_rules.warbands.checking import legal_change
from frostgrave_rules.warbands.household import adds, says
from frostgrave_rules.warbands.states import PACT_LEVELS, STATE, sacrifices

PACTS, BREAK = "Pacts", "Break"
ATTRIBUTES = "Minor Demonic Attributes"


def entering(wizard: Figure, *states: Trait) -> Figure:
    """The states of one book put an end to those of any other."""
    kept = [each for each in wizard.traits if each.family != STATE or each.book == states[0].book]
    return evolve(wizard, traits=(*kept, *states))


def changed(warband: Warband, wizard: Figure, rules: Ruleset) -> Warband:
    """With the wizard changed, and without the soldiers who can no longer stay. Their items go to the vault."""
    warband = members.with_member(warband, members.rested(wizard, rules), rules)
    leaving = {each.figure for each in service.service_problems(warband, rules)}
    for soldier in (each for each in warband.soldiers if each.id in leaving):
        warband = dismiss(warband, soldier, rules=rules)
    return warband


def diminish(clerk: Clerk, levels: int, health: int, will: int = 0) -> None:
    """Lost levels take no improvements with them: the stats that are lost are given apart."""
    wizard = clerk.warband.wizard
    stats = evolve(wizard.stats, health=max(wizard.stats.health - health, 1), will=wizard.stats.will - will)
    fates.update(clerk, evolve(wizard, stats=stats))
    clerk.change(level=max(clerk.warband.level - levels, 0))
    clerk.note(f"{wizard} is now of level {clerk.warband.level}, with Health {stats.health} and Will {stats.will:+}")


def _declared(name: str, what: str, flag: str, rules: Ruleset) -> Trait:
    traits = {each.name: each for each in rules.content.traits if says(each, flag)}
    return traits[match(what, name, traits)]


def advance(clerk: Clerk, elixir: Item, declare: str | None) -> None:
    """A level goes on the next rank, which takes the place of the last."""
    wizard, rules = clerk.warband.wizard, clerk.rules
    ranks = [each for each in rules.content.traits if adds(each, CampaignQuantity.NEEDS_LEVEL)]
    reached = max((place + 1 for place, each in enumerate(ranks) if each in wizard.traits), default=0)
    if reached == len(ranks):
        raise RuleViolation(elixir.name, f"{wizard} has no further rank to gain")
    gained = [rank := ranks[reached]]
    if clerk.warband.level < (least := adds(rank, CampaignQuantity.NEEDS_LEVEL)):
        raise RuleViolation(elixir.name, f"{rank} needs level {least}, and {wizard} is of level {clerk.warband.level}")
    if (rank is ranks[-1]) != (declare is not None):
        raise BadArgument(f"an animal feature is given as declare with {ranks[-1]}, and only then")
    gained += [_declared(declare, "animal feature", CampaignFlag.ANIMAL_FEATURE, rules)] if declare else []
    after = entering(evolve(wizard, traits=tuple(each for each in wizard.traits if each not in ranks)), *gained)
    levels.level_up(clerk, after, f"becomes a {', with '.join(map(str, gained))}")
    clerk.warband = changed(clerk.warband, after, rules)


def bargain(clerk: Clerk, name: Item, declare: str | None) -> None:
    """Forge a pact of a sacrifice and a boon, or break every pact."""
    before, wizard, rules = clerk.warband, clerk.warband.wizard, clerk.rules
    if declare and key(declare) == key(BREAK):
        _break_pacts(clerk)
        return
    sacrifice, comma, boon = (declare or "").partition(",")
    if not comma:
        raise BadArgument(f'{name} needs a sacrifice and a boon as declare, as in "Blood, Lost Secrets"; or "{BREAK}"')
    pact = [
        _declared(sacrifice, "sacrifice", CampaignFlag.SACRIFICE, rules),
        _declared(boon, "boon", CampaignFlag.BOON, rules),
    ]
    held = len(sacrifices(wizard))
    if held >= len(PACT_LEVELS) or before.level < PACT_LEVELS[held]:
        raise RuleViolation(PACTS, f"pacts are forged at levels {', '.join(map(str, PACT_LEVELS))}, one at each")
    if [each.between_games for each in before.vault].count(name.between_games) <= held:
        raise RuleViolation(PACTS, f"each pact needs a {name} of its own in the vault")
    clerk.warband = legal_change(before, changed(before, entering(wizard, *pact), rules), rules)
    clerk.note(f"{wizard} forges a pact of {pact[0]} and {pact[1]}")
    if says(pact[1], CampaignFlag.GRANTS_ATTRIBUTE):
        face, (gift,) = clerk.roll_on(ATTRIBUTES)
        wizard = clerk.warband.wizard
        fates.update(clerk, evolve(wizard, traits=(*wizard.traits, naming.trait(gift, rules.content))))
        clerk.note(f"{wizard} rolls {face}, and gains {gift}")


def _break_pacts(clerk: Clerk) -> None:
    wizard = clerk.warband.wizard
    if not (held := len(sacrifices(wizard))):
        raise RuleViolation(PACTS, f"{wizard} has no pact to break")
    kept = tuple(it for it in wizard.traits if not (says(it, CampaignFlag.SACRIFICE) or says(it, CampaignFlag.BOON)))
    kept = tuple(each for each in kept if each.family != "attribute")
    clerk.warband = changed(clerk.warband, evolve(wizard, traits=kept), clerk.rules)
    clerk.note(f"{wizard} breaks every pact")
    diminish(clerk, held, held)


def state_after(spell: str, rules: Ruleset) -> list[Trait]:
    """The traits that an Out of Game spell can leave on its target."""
    facts = {f"spell:{naming.spell(spell, rules.content).key}"}
    return [each for each in rules.content.traits if says(each, CampaignFlag.COMES_OF, facts)]
