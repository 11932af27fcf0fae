"""Using up an item, wherever the warband keeps it."""

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.household import says


def replace(clerk: Clerk, item: Item, *left: Item) -> None:
    """Wherever the warband keeps an item, put what is left of it."""
    warband = clerk.warband
    if item in warband.vault:
        clerk.change(vault=without(warband.vault, item) + left)
    else:
        holder = next(each for each in fates.living(warband) if item in each.items)
        fates.update(clerk, members.carrying(holder, without(holder.items, item) + left, clerk.rules))


def spend(clerk: Clerk, item: Item) -> None:
    """One use of an item. The last is the end of it, unless it recharges."""
    remains = item.charges is not None and (item.charges > 1 or item.recharges or says(item, CampaignFlag.OUTLASTS))
    replace(clerk, item, *[evolve(item, charges=(item.charges or 1) - 1)] * remains)
