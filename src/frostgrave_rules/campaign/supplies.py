"""Supplies & Cargo Transports: buying, finding and eating supplies, and fitting out a transport."""

from frostgrave_rules import _checks
from frostgrave_rules.campaign import dues, fates
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.campaign.reports import check_report
from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.effects import lift
from frostgrave_rules.model.entries import BaseFeature
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.prizes import Supplies
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.supplies import SupplyFlag, SupplyQuantity
from frostgrave_rules.warbands import cargo, members
from frostgrave_rules.warbands.cargo import RULE
from frostgrave_rules.warbands.checking import legal_change
from frostgrave_rules.warbands.household import adds, alone, says

MEAL, PRICE, SOLD_FOR_A_CROWN, CASTING = 2, 1, 2, 1
MOST_TRADED = 1_000_000
HUNGER = ("Very Hungry", "Hungry")
"""By the points eaten."""
_FED = "meal"


def buy_supplies(warband: Warband, points: int, *, rules: Ruleset | None = None) -> Ledger:
    """Buy supply points at 1gc each, as far as the warband can carry them."""
    clerk, points = _opened(warband, rules), _checks.whole("points", points, 1, MOST_TRADED)
    if (total := cargo.held(clerk.warband) + points) > (most := cargo.capacity(clerk.warband, clerk.rules)):
        raise RuleViolation(RULE, f"{warband} can carry {most} supply points, not {total}")
    clerk.pay(points * PRICE, "Buys supplies")
    clerk.stock(points, "Loads them")
    return clerk.ledger()


def sell_supplies(warband: Warband, points: int, *, rules: Ruleset | None = None) -> Ledger:
    """Sell supply points, two for 1gc."""
    clerk, points = _opened(warband, rules), _checks.whole("points", points, 1, MOST_TRADED)
    if points % SOLD_FOR_A_CROWN:
        raise RuleViolation(RULE, f"supply points are sold {SOLD_FOR_A_CROWN} at a time, so not {points}")
    spend(clerk, points, "Unloads supplies")
    clerk.earn(points // SOLD_FOR_A_CROWN, "Sells them")
    return clerk.ledger()


def feed(
    warband: Warband, report: WarbandReport, *, choices: Choices | None = None, rules: Ruleset | None = None
) -> Ledger:
    """Count what a game did to the supplies, and eat. Whoever gets less than 2 points is hungry in the next."""
    clerk = _opened(warband, rules, choices)
    check_report(report)
    if _FED in warband.interval.attempted:
        raise RuleViolation(RULE, f"{warband} has already eaten since the last game")
    count_losses(clerk, report)
    after_game(clerk, report, warband)
    return clerk.ledger()


def _opened(warband: Warband, rules: Ruleset | None, choices: Choices | None = None) -> Clerk:
    clerk = Clerk(warband, rules, None, choices)
    _open(clerk)
    return clerk


def _open(clerk: Clerk) -> None:
    if not clerk.rules.options.supplies:
        raise RuleViolation(RULE, "supplies and transports need the optional rule supplies")
    set_out(clerk)
    clerk.under(RULE)


def set_out(clerk: Clerk) -> None:
    """A warband gets its starting supplies in the first step that could need them."""
    if clerk.rules.options.supplies and clerk.warband.supplies is None:
        rule = clerk.rule
        clerk.under(RULE)
        clerk.change(transport_fund=cargo.STARTING_FUND)
        clerk.stock(cargo.STARTING_SUPPLIES, f"Sets out, with {cargo.STARTING_FUND}gc that is only for a transport")
        clerk.under(rule)


def check_held(clerk: Clerk, points: int, why: str) -> None:
    if clerk.rules.options.supplies and points > (held := cargo.held(clerk.warband)):
        raise RuleViolation(RULE, f"{why}: that takes {points}sp, and {clerk.warband} has {held}sp")


def can_spare(clerk: Clerk, points: int) -> bool:
    """Whether the next meal would still be a full one."""
    return not clerk.rules.options.supplies or cargo.held(clerk.warband) - points >= meal(clerk.warband, clerk.rules)


def spend(clerk: Clerk, points: int, why: str) -> None:
    if points and clerk.rules.options.supplies:
        check_held(clerk, points, why)
        set_out(clerk)
        clerk.stock(-points, why)


def find(clerk: Clerk, prize: Supplies) -> None:
    if not clerk.rules.options.supplies:
        clerk.note(f"Left to the players: {prize}")
        return
    set_out(clerk)
    face = clerk.roll("roll for supplies") if prize.rolled else 1
    clerk.stock(face * prize.amount, "Finds supplies" + f" (rolled {face})" * prize.rolled)


def fit(clerk: Clerk, wanted: BaseFeature) -> None:
    """Buy a transport or an upgrade, out of the starting fund for as long as that lasts."""
    _open(clerk)
    before = clerk.warband
    clerk.change(transport=(*before.transport, wanted))
    legal_change(before, clerk.warband, clerk.rules)
    funded = min(wanted.price, before.transport_fund)
    clerk.change(transport_fund=before.transport_fund - funded)
    clerk.pay(wanted.price - funded, f"Buys {wanted}" + f", with {funded}gc from the transport fund" * bool(funded))


def count_losses(clerk: Clerk, report: WarbandReport) -> None:
    """What the game itself did to the supplies and the transport. It comes before anything can use them."""
    changes = [(each.supplies, f"For {each.why}") for each in report.awards if each.supplies]
    if not (changes or report.transport_lost):
        return
    if not clerk.rules.options.supplies:
        for points, why in changes:
            clerk.note(f"Left to the players: {points:+} supply points ({why})")
        if report.transport_lost:
            raise BadArgument("the report has a transport lost, which needs the optional rule supplies")
        return
    _open(clerk)
    for points, why in changes:
        clerk.stock(max(points, -cargo.held(clerk.warband)), why)
    if report.transport_lost:
        if not cargo.has_transport(clerk.warband):
            raise RuleViolation(RULE, f"{clerk.warband} had no transport to lose")
        clerk.note(f"Loses its {', '.join(map(str, clerk.warband.transport))}")
        clerk.change(transport=())


def after_game(clerk: Clerk, report: WarbandReport, played: Warband) -> None:
    """What has been found can be eaten before the warband has to carry it."""
    if not clerk.rules.options.supplies:
        return
    _open(clerk)
    clerk.mark(_FED)
    veterans = {each.id for each in played.members}
    eaters = [each for each in fates.living(clerk.warband) if each.id in veterans and each.permanent]
    made = [(adds(each, SupplyQuantity.SUPPLIES_MADE), each.name) for each in clerk.warband.transport]
    made += [
        (it.amount, it.source) for by in eaters for it in alone(by, clerk.rules).added(SupplyQuantity.SUPPLIES_MADE)
    ]
    for points, source in (each for each in made if each[0]):
        clerk.stock(points, f"The {source}")
    fallen = {each.id for each in dues.present(played, report.fallen)}
    _share_out(clerk, [(each, _need(each, clerk.rules, fell=each.id in fallen)) for each in eaters])
    if (over := cargo.held(clerk.warband) - cargo.capacity(clerk.warband, clerk.rules)) > 0:
        clerk.stock(-over, "Leaves behind what it cannot carry")


def meal(warband: Warband, rules: Ruleset) -> int:
    """What the warband eats after a game in which nobody falls."""
    return sum(_need(each, rules, fell=False) for each in fates.living(warband) if each.permanent)


def _hunger(rules: Ruleset) -> list[Lasting]:
    return [naming.condition(name, rules.content) for name in HUNGER]


def _need(member: Figure, rules: Ruleset, *, fell: bool) -> int:
    view = alone(member, rules)
    exempt = view.flagged(SupplyFlag.NEEDS_NO_FOOD) or says(_hunger(rules)[0], SupplyFlag.NEEDS_NO_FOOD, view.facts)
    if exempt or (view.flagged(SupplyFlag.FORAGES) and not fell):
        return 0
    return max(MEAL - view.changed(SupplyQuantity.SNACKS, 0), 0)


def _share_out(clerk: Clerk, needs: list[tuple[Figure, int]]) -> None:
    """By default spellcasters eat their fill, and then no soldier has a second point until each has had a first."""
    for place, (member, need) in enumerate(needs):
        held, points = cargo.held(clerk.warband), 0
        if most := min(need, held):
            unfed = sum(later == MEAL for _, later in needs[place + 1 :]) * (member in clerk.warband.soldiers)
            fair = min(most, max(held - unfed, int(need == MEAL)))
            answers = (fair, *[each for each in range(most + 1) if each != fair])
            points = int(str(clerk.ask("ration", "eat how many supply points?", answers, member)))
        _eat(clerk, member, points, MEAL - need + points)


def _eat(clerk: Clerk, member: Figure, points: int, eaten: int) -> None:
    states = _hunger(clerk.rules)
    fed = lift(member, [each for each in member.effects if each.lasting in states], clerk.rules)
    if eaten < MEAL:
        fates.update(clerk, members.with_effect(fed, states[eaten], clerk.rules))
        clerk.stock(-points, f"{member} is {states[eaten]}")
        return
    fates.update(clerk, fed)
    if points:
        clerk.stock(-points, f"{member} eats")
