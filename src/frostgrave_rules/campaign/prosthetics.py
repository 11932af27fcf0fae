"""Animated prosthetics, which set a permanent injury aside for as long as they are kept up."""

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.entries import Injury
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.household import adds, alone, says

RULE = "Animated Prosthetics"


def listed(rules: Ruleset) -> list[Lasting]:
    return [each for each in rules.content.conditions if adds(each, CampaignQuantity.LIMB_UPKEEP)]


def _replaces(limb: Lasting, injury: Injury) -> bool:
    return says(limb, CampaignFlag.SETS_ASIDE, {f"self:{injury.key}"})


def fitted(member: Figure, limb: Lasting, rules: Ruleset) -> Figure:
    if not any(_replaces(limb, each) for each in member.injuries) or limb in [it.lasting for it in member.effects]:
        raise RuleViolation(RULE, f"{member} has no need of a {limb}")
    return members.rested(members.with_effect(member, limb, rules), rules)


def keep_up(clerk: Clerk) -> None:
    """One that is not paid for stops, until the spell is cast on it again. Its upgrades wait in the vault."""
    for member in fates.living(clerk.warband):
        for effect in member.effects:
            if not (fee := adds(effect.lasting, CampaignQuantity.LIMB_UPKEEP)):
                continue
            if clerk.can_pay(fee) and clerk.ask("upkeep", f"pay {fee}gc for its {effect}?", (True, False), member):
                clerk.pay(fee, f"The upkeep of {member}'s {effect}")
            else:
                _remove(clerk, clerk.warband.member(member), effect.lasting, keep=True)
                clerk.note(f"{member}'s {effect} stops")


def takes_the_blow(clerk: Clerk, member: Figure, injury: Injury) -> bool:
    """Whether an injury falls on a prosthetic, which destroys its upgrades."""
    limb = next(
        (it.lasting for it in member.effects if it.lasting in listed(clerk.rules) and _replaces(it.lasting, injury)),
        None,
    )
    if limb:
        _remove(clerk, member, limb, keep=False)
        fates.update(clerk, evolve(clerk.warband.member(member), effects=member.effects))
    return limb is not None


def _remove(clerk: Clerk, member: Figure, limb: Lasting, *, keep: bool) -> None:
    bare = evolve(member, effects=tuple(each for each in member.effects if each.lasting != limb))
    facts = alone(bare, clerk.rules).facts
    loose = tuple(it for it in member.items if it.family == "upgrade" and says(it, CampaignFlag.CANNOT_CARRY, facts))
    fates.update(clerk, members.carrying(bare, [it for it in member.items if it not in loose], clerk.rules))
    clerk.change(vault=clerk.warband.vault + loose * keep)
