"""Underworld Favours: help before a game in return for Markers, and the collection of that debt after one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from frostgrave_rules import _checks
from frostgrave_rules.campaign import dues, fates, spending, survival
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.warbands import Away, Warband
from frostgrave_rules.model.words.hardships import HardshipQuantity
from frostgrave_rules.warbands import building, members
from frostgrave_rules.warbands.household import adds, alone

RULE, MUSCLE, COLLECTION = "Underworld Favours", "Hired Muscle", "Debt Collection"
LENT, MOST_LENT, REPAID, WORKED_OFF = 100, 1000, 150, 50
MOST_MUSCLE, MOST_MENACE, WIZARD_BEATEN_ON = 2, 3, 5
_CLAIMED, _NOBODY = "underworld favour", "nobody"


def take_loan(warband: Warband, gold: int, *, rules: Ruleset | None = None) -> Ledger:
    """An Underworld Favour: borrow from 100gc to 1,000gc, for a Marker a hundred."""
    clerk, gold = _opened(warband, rules), _checks.whole("gold", gold, LENT, MOST_LENT)
    if gold % LENT:
        raise RuleViolation(RULE, f"gold is lent {LENT}gc at a time, so not {gold}gc")
    _claim(clerk, gold // LENT)
    clerk.earn(gold, "Borrows")
    return clerk.ledger()


def hire_muscle(warband: Warband, who: str | Iterable[str], *, rules: Ruleset | None = None) -> Ledger:
    """An Underworld Favour: one or two more figures for the next game, above the limits."""
    clerk = _opened(warband, rules)
    names = _checks.several("who", [who] if isinstance(who, str) else who, members.MOST_MEMBERS)
    if not 1 <= len(names) <= MOST_MUSCLE:
        raise RuleViolation(RULE, f"a warband can hire 1 or {MOST_MUSCLE} figures as muscle, not {len(names)}")
    terms, markers = naming.condition(MUSCLE, clerk.rules.content), 0
    for kind in [naming.figure_type(name, clerk.rules.content) for name in names]:
        muscle = members.new_soldier(clerk.warband, kind, None, False, clerk.rules)
        if not (cost := adds(terms, HardshipQuantity.MARKER_COST, alone(muscle, clerk.rules).facts)):
            raise RuleViolation(RULE, f"the underworld has no {kind} for hire")
        hired, markers = members.with_effect(muscle, terms, clerk.rules), markers + cost
        clerk.warband = members.with_soldier(clerk.warband, hired)
        clerk.note(f"{hired} joins for one game")
    _claim(clerk, markers)
    return clerk.ledger()


def intimidate(
    warband: Warband, target: FigureLike, *, modifier: int = 0, dice: DiceLike, rules: Ruleset | None = None
) -> Ledger:
    """An Underworld Favour: try to keep a rival's figure from the next game. The ledger says whether that worked.

    Args:
        modifier: Added to the roll, for one more Marker a point.
    """
    clerk = _opened(warband, rules, dice)
    most = MOST_MENACE - (not clerk.rules.options.intimidation_caps_modifier)
    victim, markers = as_figure(target, clerk.rules), 1 + _checks.whole("modifier", modifier, 0, most)
    _claim(clerk, markers)
    ours = clerk.roll("roll to intimidate") + modifier
    theirs = clerk.roll("roll against intimidation", victim) + alone(victim, clerk.rules).value(Stat.WILL)
    if ours > theirs:
        clerk.note(f"{ours} beats {theirs}. Left to the players: {victim} misses the next game")
    else:
        _owe(clerk, -((markers + 1) // 2), f"{ours} does not beat {theirs}, so {victim} is unmoved")
    return clerk.ledger()


def pay_markers(warband: Warband, markers: int = 1, *, rules: Ruleset | None = None) -> Ledger:
    """Pay off Underworld Markers, at 150gc each."""
    clerk = _opened(warband, rules)
    if _checks.whole("markers", markers, 1, MOST_LENT) > warband.underworld_markers:
        raise RuleViolation(RULE, f"{warband} holds {_markers(warband.underworld_markers)}, not {markers}")
    _repay(clerk, markers)
    return clerk.ledger()


def _opened(warband: Warband, rules: Ruleset | None, dice: DiceLike | None = None) -> Clerk:
    clerk = Clerk(warband, rules, dice)
    if not clerk.rules.options.underworld_favours:
        raise RuleViolation(RULE, "favours and Markers need the optional rule underworld_favours")
    clerk.under(RULE)
    return clerk


def _markers(number: int) -> str:
    return f"{number} Marker{'s' * (number != 1)}"


def _owe(clerk: Clerk, markers: int, why: str) -> None:
    clerk.change(underworld_markers=max(clerk.warband.underworld_markers + markers, 0))
    clerk.note(f"{why}: {_markers(clerk.warband.underworld_markers)} held")


def _claim(clerk: Clerk, markers: int) -> None:
    warband = clerk.warband
    if _CLAIMED in warband.interval.attempted:
        raise RuleViolation(RULE, f"{warband} has already had its favour for the next game")
    if (total := warband.underworld_markers + markers) > warband.level:
        raise RuleViolation(RULE, f"a wizard of level {warband.level} cannot hold {_markers(total)}")
    clerk.mark(_CLAIMED)
    _owe(clerk, markers, "Claims a favour")


def _repay(clerk: Clerk, markers: int, *, on_credit: bool = False) -> None:
    clerk.pay(markers * REPAID, "Pays the underworld", on_credit=on_credit)
    _owe(clerk, -markers, f"Is rid of {markers}")


def after_game(clerk: Clerk, report: WarbandReport, played: Warband) -> None:
    if not clerk.rules.options.underworld_favours:
        return
    clerk.under(RULE)
    for muscle in (it for it in dues.present(played, report.fallen) if any(each.name == MUSCLE for each in it.effects)):
        face, (fate,) = clerk.roll_on(survival.SOLDIERS, muscle)
        _owe(clerk, fate == fates.DEAD, f"{muscle} rolls {face} to survive ({fate})")
    if not (held := clerk.warband.underworld_markers):
        return
    face = clerk.roll("roll for the debt")
    clerk.note(f"Rolls {face} against {_markers(held)}, so the debt {'is called in' if face <= held else 'stands'}")
    if face <= held:
        face, (demand,) = clerk.roll_on(COLLECTION)
        clerk.note(f"{COLLECTION}: {face} gives {demand}")
        any(collect(clerk) for collect in _DEMANDS[demand])


def _in_gold(clerk: Clerk) -> bool:
    markers = min(clerk.warband.underworld_markers, clerk.warband.gold // REPAID)
    if paid := markers > 0 and clerk.can_pay(markers * REPAID):
        _repay(clerk, markers)
    return paid


def _in_goods(clerk: Clerk) -> bool:
    if sum(price for price, *_ in _goods(clerk)) < REPAID:
        return False
    raised = 0
    while raised < REPAID and (goods := sorted(_goods(clerk), key=lambda each: each[0])):
        named = {f"{each[1]} of {each[2].id}" if each[2] else str(each[1]): each for each in goods}
        price, item, holder = named[str(clerk.ask("sell_item", "sell what, for the underworld?", tuple(named)))]
        _sell(clerk, item, holder)
        raised += price
    clerk.under(RULE)
    _repay(clerk, 1, on_credit=True)  # what was raised may have gone on another debt
    return True


def _goods(clerk: Clerk) -> Iterator[tuple[int, Item, Figure | None]]:
    """The magic that can be sold, with what it fetches and who has it."""
    held: list[tuple[Item, Figure | None]] = [(item, None) for item in clerk.warband.vault]
    held += [(item, each) for each in fates.living(clerk.warband) for item in each.items]
    for item, holder in held:
        if item.magic or item.kind in (ItemKind.POTION, ItemKind.SCROLL, ItemKind.GRIMOIRE):
            with suppress(RuleViolation):
                _sell(trial := Clerk(clerk.warband, clerk.rules), item, holder)
                yield trial.ledger().gold, item, holder


def _sell(clerk: Clerk, item: Item, holder: Figure | None) -> None:
    if holder:
        clerk.warband = building.take(clerk.warband, holder, item, rules=clerk.rules)
    spending.part_with(clerk, item)


def _in_labour(clerk: Clerk) -> bool:
    """Enough to work off one Marker must go, if there are any such, and more may."""
    worth = 0
    while worth // WORKED_OFF < clerk.warband.underworld_markers:
        able = {it.id: it.type.cost for it in clerk.warband.fielded if it.type.cost and it is not clerk.warband.wizard}
        if not able or worth + sum(able.values()) < WORKED_OFF:
            break
        ids = sorted(able, key=lambda id: (worth + able[id] < WORKED_OFF, able[id]))
        answer = str(clerk.ask("miss_game", "who works off the debt?", (*[_NOBODY] * (worth >= WORKED_OFF), *ids)))
        if answer == _NOBODY:
            break
        member, worth = clerk.warband.member(answer), worth + able[answer]
        clerk.warband = fates.with_away(clerk.warband, member, Away.DETAINED)
        clerk.note(f"{member} will miss the next game")
    _owe(clerk, -(worth // WORKED_OFF), f"Members worth {worth}gc work for the underworld")
    return True


def _in_blood(clerk: Clerk) -> bool:
    face, warband = clerk.roll("roll for who is beaten"), clerk.warband
    victim = warband.apprentice if warband.apprentice and face > WIZARD_BEATEN_ON else warband.wizard
    if victim in fates.living(warband):
        clerk.note(f"{victim} is beaten (rolled {face})")
        survival.afflict(clerk, victim, fates.INJURED)
    return True


_DEMANDS = {
    "Gold": (_in_gold, _in_goods, _in_labour),
    "Goods": (_in_goods, _in_labour),
    "Labour": (_in_labour,),
    "Beating": (_in_blood,),
}
