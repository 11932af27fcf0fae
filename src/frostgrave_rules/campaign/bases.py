"""Establishing a Base, and Base Resources."""

from attrs import evolve

from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.entries import BaseFeature
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.warbands.checking import legal_change

BASE, RESOURCES = "Establishing a Base", "Base Resources"


def establish_base(
    warband: Warband,
    location: str | BaseFeature,
    *,
    dice: object = None,
    choices: object = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Take a base, which is free. Moving loses every resource, so first dismiss anyone who would have no place."""
    clerk = Clerk(warband, rules, dice, choices)
    move_in(clerk, location)
    return clerk.ledger()


def buy_resource(
    warband: Warband,
    resource: str | BaseFeature,
    *,
    dice: object = None,
    choices: object = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Add a resource to the base."""
    clerk = Clerk(warband, rules, dice, choices)
    install(clerk, resource)
    return clerk.ledger()


def move_in(clerk: Clerk, location: str | BaseFeature) -> None:
    before, base = clerk.warband, naming.location(location, clerk.rules.content)
    if not before.games:
        raise RuleViolation(BASE, "a warband cannot have a base until it has played a game")
    if before.base and before.base.id == base.id:
        raise RuleViolation(BASE, f"the {base} is already its base")
    absences = tuple(each for each in before.absences if base.stays_home or each.why is not Away.AT_HOME)
    clerk.warband = legal_change(before, evolve(before, base=base, resources=(), absences=absences), clerk.rules)
    clerk.under(BASE)
    lost = ", ".join(map(str, before.resources))
    clerk.note(f"Moves into the {base}" + f", and loses {lost}" * bool(lost))


def install(clerk: Clerk, resource: str | BaseFeature) -> None:
    warband, wanted = clerk.warband, naming.resource(resource, clerk.rules.content)
    if not warband.base:
        raise RuleViolation(RESOURCES, f"{warband} has no base for {wanted}")
    if any(each.id == wanted.id for each in warband.resources):
        raise RuleViolation(RESOURCES, f"the base already has {wanted}")
    clerk.under(RESOURCES)
    clerk.pay(wanted.price, f"Buys {wanted}")
    clerk.change(resources=(*warband.resources, wanted))
