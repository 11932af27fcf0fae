"""Establishing a Base, and Base Resources."""

from attrs import evolve

from frostgrave_rules.campaign import ragged, supplies
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.entries import BaseFeature
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands import cargo
from frostgrave_rules.warbands.checking import legal_change
from frostgrave_rules.warbands.household import says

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
    """Add a resource to the base; or buy a cargo transport, or an upgrade for one."""
    clerk = Clerk(warband, rules, dice, choices)
    install(clerk, resource)
    return clerk.ledger()


def move_in(clerk: Clerk, location: str | BaseFeature) -> None:
    ragged.forbid(clerk, "take a base")
    before, base = clerk.warband, naming.location(location, clerk.rules.content)
    if not before.games:
        raise RuleViolation(BASE, "a warband cannot have a base until it has played a game")
    if before.base and before.base.id == base.id:
        raise RuleViolation(BASE, f"the {base} is already its base")
    if before.base and clerk.rules.options.moving_forfeits_base:
        raise RuleViolation(BASE, f"the {before.base} had to be given up as the game ended (the choice abandon_base)")
    absences = tuple(each for each in before.absences if base.stays_home or each.why is not Away.AT_HOME)
    clerk.warband = legal_change(before, evolve(before, base=base, resources=(), absences=absences), clerk.rules)
    clerk.under(BASE)
    lost = ", ".join(map(str, before.resources))
    clerk.note(f"Moves into the {base}" + f", and loses {lost}" * bool(lost))


def offer_to_leave(clerk: Clerk) -> None:
    """Where moving forfeits a base's benefits, it is decided before any of them is enjoyed."""
    base = clerk.warband.base
    if (
        base
        and clerk.rules.options.moving_forfeits_base
        and clerk.ask("abandon_base", f"leave the {base}?", (False, True))
    ):
        clerk.note(f"Abandons the {', '.join(map(str, clerk.warband.features))}")
        clerk.change(
            base=None, resources=(), absences=[it for it in clerk.warband.absences if it.why is not Away.AT_HOME]
        )
        clerk.remember(moved=True)


def install(clerk: Clerk, resource: str | BaseFeature) -> None:
    ragged.forbid(clerk, "buy a resource")
    warband, wanted = clerk.warband, naming.resource(resource, clerk.rules.content)
    if wanted.family == cargo.FAMILY:
        supplies.fit(clerk, wanted)
        return
    if not warband.base:
        raise RuleViolation(RESOURCES, f"{warband} has no base for {wanted}")
    if any(each.id == wanted.id for each in warband.resources) and not says(wanted, CampaignFlag.REPEATABLE):
        raise RuleViolation(RESOURCES, f"the base already has {wanted}")
    clerk.under(RESOURCES)
    clerk.pay(wanted.price, f"Buys {wanted}")
    clerk.change(resources=(*warband.resources, wanted))
