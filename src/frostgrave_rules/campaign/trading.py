"""Spending experience on other things than levels, under the rules for high levels."""

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.campaign import credits, treasure
from frostgrave_rules.campaign.fates import wizard_is_dead
from frostgrave_rules.campaign.finds import SPELLS, TABLES, source_of
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.errors import BadArgument, RuleViolation, UnknownName
from frostgrave_rules.model.prizes import BY_HAND, gold_in
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband

RULE = "Alternate Experience Point Expenditure"
GOLD, MARKET = "gold", "black market"
RATES = {
    GOLD: (100, 100),
    credits.CASTING: (20, 1),
    credits.INGREDIENTS: (1, 2),
    credits.APPRENTICE: (1, 3),
    MARKET: (25, 1),
}
"""The experience in one lot, and what a lot buys."""
MOST_MARKET_ROLLS = 4


def spend_experience(
    warband: Warband,
    points: int,
    on: str,
    *,
    table: str | None = None,
    dice: object = None,
    choices: object = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Spend experience without gaining a level. It needs the option `high_level_spending`.

    Args:
        on: "gold", "casting", "ingredients", "apprentice" or "black market". The middle three are held until the
            next Out of Game casting, brewing or hiring, and lapse with the next game.
        table: For the black market: "potion", "weapon", "item", "grimoire", or a table of items by its name.
    """
    clerk = Clerk(warband, rules, dice, choices)
    purpose = match("use of experience", on, RATES)
    (lot, worth), points = RATES[purpose], _checks.whole("points", points, 1, 1_000_000)
    if (purpose == MARKET) != (table is not None):
        raise BadArgument("a table is named for the black market, and only then")
    _need(clerk.rules.options.high_level_spending, "it needs the optional rule high_level_spending")
    _need(not wizard_is_dead(warband), f"{warband.wizard} is dead")
    _need(points <= warband.experience, f"{warband.wizard} has {warband.experience} experience, not {points}")
    _need(not points % lot, f"experience goes on {purpose} in lots of {lot}")
    clerk.under(RULE)
    clerk.gain(-points, f"Spends experience on {purpose}")
    bought = points // lot * worth
    if table is not None:
        _shop(clerk, match("table of items", table, _tables(clerk.rules)), bought)
    elif purpose == GOLD:
        clerk.earn(bought, "Gains gold")
    else:
        credits.add(clerk, purpose, bought)
    return clerk.ledger()


def _need(holds: bool, otherwise: str) -> None:
    if not holds:
        raise RuleViolation(RULE, otherwise)


def _shop(clerk: Clerk, table: str, rolls: int) -> None:
    _need(clerk.rules.options.black_market, "it needs the optional rule black_market")
    made = clerk.warband.interval.attempted.count(MARKET)
    _need(made + rolls <= MOST_MARKET_ROLLS, f"it buys at most {MOST_MARKET_ROLLS} rolls after each game")
    for _ in range(rolls):
        clerk.mark(MARKET)
        clerk.remember(market=(*clerk.warband.interval.market, *treasure.on_offer(clerk, table)))


def _tables(rules: Ruleset) -> list[str]:
    return [*TABLES, "grimoire", *[each.name for each in rules.content.tables if _gives_an_item(each.name, rules)]]


def _gives_an_item(prize: str, rules: Ruleset) -> bool:
    if gold_in(prize) or prize.startswith((BY_HAND, SPELLS)):
        return False
    try:
        found = source_of(prize, rules)
    except UnknownName:
        return False
    rows = found.rows if isinstance(found, RollTable) else ()
    return all(len(row.gives) == 1 and _gives_an_item(row.gives[0], rules) for row in rows)
