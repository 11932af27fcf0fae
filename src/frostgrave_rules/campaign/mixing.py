"""Mixing two potions at the base, in the hope of a greater one."""

from frostgrave_rules._names import checked_key, key
from frostgrave_rules.campaign import dues, seals
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.dice import D20
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.entries import BaseFeature
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands.building import store, without
from frostgrave_rules.warbands.household import says

TABLE, BLAST = "Greater Potion", 2


def workshop_named(name: object, rules: Ruleset) -> BaseFeature | None:
    if not (rules.books and isinstance(name, str)):
        return None
    mixers = (each for each in rules.content.resources if says(each, CampaignFlag.MIXES_POTIONS))
    return next((each for each in mixers if key(each.name) == checked_key("item", name)), None)


def mix(clerk: Clerk, workshop: BaseFeature, declare: str | None) -> None:
    if workshop not in clerk.warband.amenities:
        raise RuleViolation(workshop.name, f"the base has no {workshop}")
    if clerk.is_marked(workshop.id):
        raise RuleViolation(workshop.name, f"the {workshop} has been used since the last game")
    rest = _vault_without(clerk, workshop, declare)
    clerk.under(workshop.name)
    clerk.mark(workshop.id)
    low, high = sorted(clerk.roll("roll for the mixture") for _ in range(2))
    if (low + high) % 2:
        clerk.note(f"On {low} and {high} nothing happens, and both potions are saved")
        return
    clerk.change(vault=rest)
    seals.tidy(clerk)
    if low == high < D20.sides:
        clerk.change(resources=tuple(each for each in clerk.warband.resources if each != workshop))
        clerk.note(f"On two {low}s the {workshop} is destroyed, with both potions")
        dues.hurt(clerk, clerk.warband.wizard, BLAST)
    elif low % 2:
        clerk.note(f"On {low} and {high} both potions are wasted")
    else:
        made = naming.item(naming.roll_table(TABLE, clerk.rules.content).read(low)[0], clerk.rules.content)
        clerk.warband = store(clerk.warband, made, rules=clerk.rules)
        clerk.note(f"On {low} and {high} the two become a {made}")


def _vault_without(clerk: Clerk, workshop: BaseFeature, declare: str | None) -> tuple[Item, ...]:
    names, vault = declare.split(",") if isinstance(declare, str) else [], clerk.warband.vault
    if len(names) != 2:
        raise BadArgument(f"the {workshop} needs two potions as declare, with a comma between them")
    for wanted in [naming.item(name.strip(), clerk.rules.content) for name in names]:
        copies = [each for each in vault if each.id == wanted.id and each.kind is ItemKind.POTION]
        if not copies:
            raise RuleViolation(workshop.name, f"the vault has no such potion to mix as {wanted}")
        vault = without(vault, min(copies, key=lambda each: each.giant))
    return vault
