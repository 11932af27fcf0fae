"""Potions that are sealed, so that they may outlast a use."""

from collections import Counter

from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.household import adds, owned


def outlasts(clerk: Clerk, potion: Item) -> bool:
    """Whether a potion that has been used is still there. If it is not, its seal goes with it."""
    if potion.name not in clerk.warband.sealed:
        return False
    least = max(adds(each, CampaignQuantity.KEEPS_POTION_ON) for each in clerk.rules.content.items)
    face = clerk.roll(f"roll for the sealed {potion}")
    kept = 0 < least <= face
    clerk.note(f"The sealed {potion} rolls {face}, and is {'still there' if kept else 'gone'}")
    if not kept:
        clerk.change(sealed=without(clerk.warband.sealed, potion.name))
    return kept


def tidy(clerk: Clerk) -> None:
    """A seal does not pass from a potion that was lost or sold to the next of its kind."""
    if clerk.warband.sealed:
        held = Counter(each.name for each in owned(clerk.warband))
        clerk.change(sealed=tuple((Counter(clerk.warband.sealed) & held).elements()))
