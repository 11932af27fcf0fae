"""What items and criticals add to an Out of Game spell, and the fitting of an item to a staff."""

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.campaign.rites.wishes import Boon, Wish
from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.dice import Die
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.criticals import Twist
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.words.casting import CastingFlag, CastingQuantity
from frostgrave_rules.warbands.building import store, without
from frostgrave_rules.warbands.household import adds, says

STAFF = "Staff"


def fit(clerk: Clerk, item: Item, declare: str | None) -> None:
    """The item and a mundane staff become the entry that is named for both."""
    if declare is not None:
        raise BadArgument(f"{item} takes no declare")
    staff, fitted = [naming.item(name, clerk.rules.content) for name in (STAFF, f"{item.name} {STAFF}")]
    if staff not in clerk.warband.vault:
        raise RuleViolation(item.name, f"the vault holds no {staff} to fit it to")
    clerk.pay(adds(item, CastingQuantity.FITTING_PRICE), f"{item} is fitted to a staff")
    clerk.change(vault=(*without(without(clerk.warband.vault, item), staff), fitted))


def grant(clerk: Clerk, wish: Wish, boon: Boon, twist: Twist) -> None:
    """Give the warband what a spell has brought."""
    made = boon.warband.vault[-1] if len(boon.warband.vault) > len(clerk.warband.vault) else None
    clerk.warband = boon.warband
    clerk.gain(boon.experience + twist.experience, boon.text)
    if made and twist.doubles:
        clerk.warband = store(clerk.warband, made, rules=clerk.rules)
        clerk.note(f"so does a second {made}")
    if made and made.kind is ItemKind.SCROLL:
        if twist.writes:
            _turn_into(clerk, made, next(it for it in clerk.rules.content.items if it.name == twist.writes))
        else:
            _seal(clerk, wish, made)


def _turn_into(clerk: Clerk, scroll: Item, kind: Item) -> None:
    better = naming.of_spell(kind, naming.spell(scroll.spell, clerk.rules.content))
    clerk.change(vault=(*clerk.warband.vault[:-1], better))
    clerk.note(f"it is a {better}")


def _seal(clerk: Clerk, wish: Wish, scroll: Item) -> None:
    caster = clerk.warband.member(wish.caster)
    held = (*caster.items, *clerk.warband.vault)
    wax = next((each for each in held if each.charges and says(each, CastingFlag.SEALS_SCROLLS)), None)
    if not (wax and clerk.ask("seal", f"seal the {scroll}?", (False, True), caster, advice=True, source=wax.name)):
        return
    _turn_into(clerk, scroll, next(it for it in clerk.rules.content.items if adds(it, CastingQuantity.SCROLL_ROLL)))
    rest = [evolve(wax, charges=left)] if (left := (wax.charges or 0) - 1) else []
    if wax in caster.items:
        fates.update(clerk, replacing(caster, wax, next(iter(rest), None)))
    else:
        clerk.change(vault=(*without(clerk.warband.vault, wax), *rest))


def mishap(clerk: Clerk, twist: Twist) -> None:
    """What a critical failure costs the warband."""
    if twist.repairs:
        clerk.pay(twist.repairs, "The item is repaired", on_credit=True)
    scrolls = [each for each in clerk.warband.vault if each.kind is ItemKind.SCROLL]
    if twist.spoils_scroll and scrolls:
        face = clerk.chance.throw(Die(1, len(scrolls)), clerk.who(), "roll for which scroll")[0] if scrolls[1:] else 1
        clerk.change(vault=without(clerk.warband.vault, scrolls[face - 1]))
        clerk.note(f"the {scrolls[face - 1]} is destroyed")
