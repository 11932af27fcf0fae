"""Spending Treasure: recruitment, buying and selling."""

from collections.abc import Iterable

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import checked_key, key
from frostgrave_rules.campaign import credits, fates, ragged, seals
from frostgrave_rules.campaign.fates import wizard_is_dead
from frostgrave_rules.campaign.finds import identify
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.campaign.levels import knows
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import MOST_LISTED
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import View
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands import building
from frostgrave_rules.warbands.checking import is_new, legal_change
from frostgrave_rules.warbands.household import adds, alone, says
from frostgrave_rules.warbands.limits import facts_of
from frostgrave_rules.warbands.members import is_mundane
from frostgrave_rules.warbands.service import MOUNT

TRADE = "Buying and Selling"
_PREMIUMS = {ItemKind.GRIMOIRE: CampaignQuantity.GRIMOIRE_PRICE, ItemKind.SCROLL: CampaignQuantity.SCROLL_PRICE}


def hire(
    warband: Warband,
    who: str | FigureType,
    *,
    called: str | None = None,
    items: Iterable[str | Item] | None = None,
    extras: Iterable[str] = (),
    dice: object = None,
    choices: object = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Pay for a soldier or the "Apprentice". `items` and `extras` are as in `warbands.hire`."""
    clerk = Clerk(warband, rules, dice, choices)
    recruit(clerk, who, called, items, _checks.several("extras", extras, MOST_LISTED))
    return clerk.ledger()


def dismiss(
    warband: Warband, who: str | Figure, *, dice: object = None, choices: object = None, rules: Ruleset | None = None
) -> Ledger:
    """Let a member go. Its magic items go to the vault, and nothing is paid back."""
    clerk = Clerk(warband, rules, dice, choices)
    let_go(clerk, who)
    return clerk.ledger()


def buy(
    warband: Warband, item: str | Item, *, dice: object = None, choices: object = None, rules: Ruleset | None = None
) -> Ledger:
    """Buy an item for the vault. A Staff of Casting needs `dice`, as its spell is rolled once it is paid for."""
    clerk = Clerk(warband, rules, dice, choices)
    purchase(clerk, item)
    return clerk.ledger()


def sell(
    warband: Warband, item: str | Item, *, dice: object = None, choices: object = None, rules: Ruleset | None = None
) -> Ledger:
    """Sell an item from the vault."""
    clerk = Clerk(warband, rules, dice, choices)
    part_with(clerk, item)
    return clerk.ledger()


def recruit(
    clerk: Clerk,
    who: str | FigureType,
    called: str | None = None,
    items: Iterable[str | Item] | None = None,
    extras: tuple[str, ...] = (),
) -> None:
    ragged.forbid(clerk, "hire")
    before, kind = clerk.warband, naming.figure_type(who, clerk.rules.content)
    if kind.kind is FigureKind.APPRENTICE and wizard_is_dead(before):
        raise RuleViolation("New Apprentices", f"{before.wizard} is dead, and can take no apprentice")
    # Whether there is a place is asked apart from whether there is the gold, which the clerk sees to.
    funded = evolve(before, gold=0, debt=0)
    items = items if items is None else _checks.several("items", items, MOST_LISTED)
    price = -building.hire(
        funded, kind, called=called, items=items, extras=extras, strict=False, rules=clerk.rules
    ).gold
    funded = evolve(funded, gold=max(before.gold, price))
    after = building.hire(funded, kind, called=called, items=items, extras=extras, rules=clerk.rules)
    clerk.under("Recruitment")
    price -= credits.draw(clerk, credits.APPRENTICE, price) if kind.kind is FigureKind.APPRENTICE else 0
    clerk.pay(price, f"Hires {called}, {kind}" if called else f"Hires {kind}")
    clerk.warband = evolve(after, gold=clerk.warband.gold, debt=clerk.warband.debt, interval=clerk.warband.interval)


def let_go(clerk: Clerk, who: str | Figure) -> None:
    wizard = clerk.warband.wizard
    for spare in (each for each in wizard.effects if says(each.lasting, CampaignFlag.SPARE_BODY)):
        if isinstance(who, str) and key(who) == key(spare.name):
            fates.update(clerk, evolve(wizard, effects=tuple(each for each in wizard.effects if each is not spare)))
            clerk.under(spare.name)
            clerk.note(f"{wizard} destroys its {spare}")
            return
    ragged.forbid(clerk, "dismiss anyone")
    member = clerk.warband.member(who)
    clerk.warband = building.dismiss(clerk.warband, member, rules=clerk.rules)
    clerk.under("Recruitment")
    clerk.note(f"Dismisses {member}")


def purchase(clerk: Clerk, item: str | Item) -> None:
    ragged.forbid(clerk, "buy")
    wanted = _unidentified(item, clerk.rules) or naming.item(item, clerk.rules.content)
    if wanted.price is None:
        why = "is free: give it to a member" if is_mundane(wanted) else "cannot be bought"
        raise RuleViolation(TRADE, f"{wanted} {why}")
    if wanted.spell and naming.spell(wanted.spell, clerk.rules.content).option:
        raise RuleViolation(wanted.spell, f"{wanted} cannot be bought")
    if is_new(clerk.warband):
        raise RuleViolation(TRADE, "a warband cannot buy items until it has played a game")
    if wanted.kind is ItemKind.GRIMOIRE and _of_spell(clerk, wanted).flagged(CampaignFlag.FOUND_ONLY):
        raise RuleViolation(TRADE, f"{wanted} can only be found")
    price = building.price_at_base(clerk.warband, wanted)
    if wanted.family == MOUNT:  # it comes from the stable, which must have room
        legal_change(clerk.warband, building.store(clerk.warband, wanted, rules=clerk.rules), clerk.rules)
    elif clerk.rules.options.black_market and not (is_mundane(wanted) or says(wanted, CampaignFlag.ALWAYS_SOLD)):
        wanted = _off_the_market(clerk, wanted)
    elif wanted.spell and _spell_is_rolled(wanted):
        raise RuleViolation("Magic Items", f"{wanted} cannot be bought by its spell, which is rolled after paying")
    clerk.under(TRADE)
    clerk.pay(price - _discount(clerk, wanted, price), f"Buys {wanted}")
    if wanted.names_spell and not wanted.spell:
        wanted, rolls = identify(clerk, wanted.name)
        clerk.note(f"It is a {wanted}{rolls}")
    clerk.warband = building.store(clerk.warband, wanted, rules=clerk.rules)


def _discount(clerk: Clerk, item: Item, price: int) -> int:
    """The gold that a discount saves, if it is used on this purchase. It is not for spells or mounts."""
    percent = credits.held(clerk, credits.DISCOUNT)
    saved = price * percent // 100 * (item.kind not in _PREMIUMS and item.family != MOUNT)
    if not (saved and clerk.ask("discount", f"take {saved}gc off the {item}?", (True, False))):
        return 0
    credits.draw(clerk, credits.DISCOUNT, percent)
    return saved


def _of_spell(clerk: Clerk, item: Item) -> View:
    return alone(clerk.warband.wizard, clerk.rules, *facts_of(naming.spell(item.spell, clerk.rules.content)))


def _spell_is_rolled(item: Item) -> bool:
    return item.names_spell and item.kind not in (ItemKind.SCROLL, ItemKind.GRIMOIRE)


def _unidentified(name: str | Item, rules: Ruleset) -> Item | None:
    wanted = checked_key("item", name.name if isinstance(name, Item) else name)
    return next((it for it in rules.content.items if _spell_is_rolled(it) and wanted in naming.keys_of(it)), None)


def _off_the_market(clerk: Clerk, wanted: Item) -> Item:
    market = clerk.warband.interval.market
    offered = next((each for each in market if each.id == wanted.id and wanted.spell in ("", each.spell)), None)
    if offered is None:
        stock = ", ".join(map(str, market)) or "nothing"
        raise RuleViolation("Black Market Contacts", f"{wanted} is not on offer; the contacts have {stock}")
    clerk.remember(market=building.without(market, offered))
    return offered


def part_with(clerk: Clerk, item: str | Item) -> None:
    ragged.forbid(clerk, "sell")
    warband, wanted = clerk.warband, naming.item(item, clerk.rules.content)
    copies = [
        each for each in warband.vault if (each == item if isinstance(item, Item) else each.handle == wanted.handle)
    ]
    if not copies:
        raise RuleViolation(TRADE, f"the vault holds no {wanted}; anything that is carried must be put there first")
    # Of several, the most used goes, unless it is empty.
    held = min(copies, key=lambda each: (_is_empty(each), each.charges or 0))
    if held.sale_price is None or _is_empty(held):
        raise RuleViolation(TRADE, f"{held} " + ("is empty, and worthless" if _is_empty(held) else "has no sale price"))
    if held.kind is ItemKind.GRIMOIRE and not knows(warband.wizard, held.spell):
        raise RuleViolation(TRADE, f"{held} cannot be sold while {warband.wizard} does not know the spell")
    clerk.under(TRADE)
    clerk.change(vault=building.without(warband.vault, held))
    clerk.earn(held.sale_price + _premium(clerk, held), f"Sells {held}")
    seals.tidy(clerk)


def _premium(clerk: Clerk, item: Item) -> int:
    """What the base and the best-connected member add to a sale."""
    quantity = _PREMIUMS.get(item.kind, "")
    best = max(alone(each, clerk.rules).changed(quantity, 0) for each in clerk.warband.members)
    spent = (naming.item(item.name, clerk.rules.content).charges or 0) - (item.charges or 0)
    return (
        best
        - spent * adds(item, CampaignQuantity.CHARGE_WORTH)
        + sum(adds(each, quantity) for each in clerk.warband.amenities)
    )


def _is_empty(item: Item) -> bool:
    return item.charges == 0 and not (item.recharges or says(item, CampaignFlag.OUTLASTS))
