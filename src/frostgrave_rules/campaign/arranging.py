"""Moving items and choosing who plays, as steps that give ledgers."""

from collections.abc import Iterable

from frostgrave_rules import warbands
from frostgrave_rules.campaign.ledgers import Ledger, Line
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband


def _moved(warband: Warband, text: str, gold: int = 0) -> Ledger:
    return Ledger(warband=warband, lines=(Line(rule="Items", text=text, gold=gold),))


def give(warband: Warband, item: str | Item, who: str | Figure, *, rules: Ruleset | None) -> Ledger:
    after = warbands.give(warband, who, item, rules=rules)
    return _moved(after, f"{warband.member(who)} takes {item}", after.gold - warband.gold)


def take(warband: Warband, item: str, who: str, *, rules: Ruleset | None) -> Ledger:
    return _moved(warbands.take(warband, who, item, rules=rules), f"{warband.member(who)} puts away {item}")


def leave_at_home(warband: Warband, soldiers: str | Iterable[str], *, rules: Ruleset | None) -> Ledger:
    after = warbands.leave_at_home(warband, [soldiers] if isinstance(soldiers, str) else soldiers, rules=rules)
    text = f"The next game is for {', '.join(each.name for each in after.fielded)}"
    return Ledger(warband=after, lines=(Line(rule="Establishing a Base", text=text),))
