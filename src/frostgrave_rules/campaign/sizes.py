"""Arms and potions of a giant's size."""

from attrs import evolve

from frostgrave_rules.campaign import seals
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.household import adds, is_giant

RULE, COMBINE = "Giants", "combine"


def as_found(clerk: Clerk, item: Item) -> Item:
    """A giant's warband rolls for the size of each magic weapon that it finds."""
    least = adds(clerk.warband.wizard.type, CampaignQuantity.FITS_GIANT_ON)
    if not (least and item.has_size and item.kind in (ItemKind.MELEE, ItemKind.MISSILE)):
        return item
    face = clerk.roll(f"roll for the size of the {item}")
    clerk.note(f"On a {face}, it is of a {'giant' if face >= least else 'human'}'s size")
    return evolve(item, giant=face >= least)


def combine(clerk: Clerk, potion: Item) -> None:
    """Two doses in the vault become one for a giant."""
    if not is_giant(clerk.warband.wizard):
        raise RuleViolation(RULE, f"{clerk.warband.wizard} is no giant")
    if potion.kind is not ItemKind.POTION or potion.giant or clerk.warband.vault.count(potion) < 2:
        raise RuleViolation(RULE, f"the vault does not hold two potions of a human's size that are each a {potion}")
    dose = evolve(potion, giant=True)
    clerk.change(vault=(*without(without(clerk.warband.vault, potion), potion), dose))
    clerk.under(RULE)
    clerk.note(f"Two doses make one {dose}")
    seals.tidy(clerk)
