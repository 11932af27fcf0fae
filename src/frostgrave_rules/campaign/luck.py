"""What items, orders and spells do for a member who must roll to survive."""

from attrs import evolve

from frostgrave_rules.campaign import belongings, fates, states
from frostgrave_rules.campaign.experience import NOTHING_LEARNT
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import without
from frostgrave_rules.warbands.household import adds, at_home, owned, says, working_in_vault

SPARE_BODY_LEVELS, SPARE_BODY_HEALTH = 2, 2


def remedy(clerk: Clerk, member: Figure) -> Item | None:
    """An item that adds to one member's roll after each game, if it is used on this one."""
    for item in working_in_vault(clerk.warband):
        bonus, used = adds(item, CampaignQuantity.SURVIVAL_HELP), clerk.is_marked(item.id)
        question = f"use the {item} for +{bonus} to the survival roll?"
        if bonus and not used and clerk.ask("survival_help", question, (False, True), member, advice=True):
            clerk.mark(item.id)
            return item
    return None


def rolls_again(clerk: Clerk, member: Figure, fate: str, *, dead: bool) -> bool:
    view = at_home(clerk.warband, member, clerk.rules)
    chances = view.find(CampaignFlag.SURVIVAL_REROLL) + view.find(CampaignFlag.DEATH_REROLL) * dead
    for chance in chances:
        held = (each for each in (*member.items, *owned(clerk.warband)) if each.name == chance.source)
        item = max(held, key=lambda each: each.charges != 0, default=None)
        if item and item.charges == 0:
            continue
        if clerk.ask("survival_reroll", f"re-roll {fate}?", (False, True), member, advice=dead, source=chance.source):
            clerk.note(f"{member} rolls again, for {chance.source}")
            if item and item.charges:
                belongings.spend(clerk, item)
            return True
    return False


def cheats_death(clerk: Clerk, member: Figure) -> bool:
    """Whether it lives on in a spare body."""
    spare = next((each for each in member.effects if says(each.lasting, CampaignFlag.SPARE_BODY)), None)
    if spare is None or member.id != clerk.warband.wizard.id:
        return False
    fates.update(clerk, evolve(member, effects=tuple(each for each in member.effects if each is not spare)))
    clerk.note(f"{member} lives on in its {spare}")
    states.diminish(clerk, SPARE_BODY_LEVELS, SPARE_BODY_HEALTH)
    clerk.mark(NOTHING_LEARNT)
    return True


def shelter(clerk: Clerk, member: Figure) -> Figure:
    """The member, once one of its items has gone to the vault, if the base can save one after each game."""
    haven = next((each for each in clerk.warband.amenities if says(each, CampaignFlag.SAVES_AN_ITEM)), None)
    items = [each for each in member.items if not (members.is_free(each) or members.is_bound(each) or each.grafts_to)]
    if haven is None or not items or clerk.is_marked(haven.id):
        return member
    named = {each.name: each for each in sorted(items, key=lambda each: -(each.price or each.sale_price or 0))}
    if item := named.get(str(clerk.ask("save_item", f"what does the {haven} save?", (*named, "nothing"), member))):
        clerk.mark(haven.id)
        fates.update(clerk, members.carrying(member, without(member.items, item), clerk.rules))
        clerk.change(vault=(*clerk.warband.vault, item))
        clerk.note(f"The {haven} saves the {item}")
    return clerk.warband.member(member)
