"""Supplies & Cargo Transports: what a warband holds, and what it can."""

from collections import Counter
from collections.abc import Iterator

from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.supplies import SupplyFlag, SupplyQuantity
from frostgrave_rules.warbands.household import adds, says, summed
from frostgrave_rules.warbands.problems import Problem

RULE = "Supplies & Cargo Transports"
FAMILY = "transport"
"""That of the resources which go on a transport, and not in a base."""
UNAIDED, STARTING_SUPPLIES, STARTING_FUND = 50, 50, 200


def held(warband: Warband) -> int:
    return STARTING_SUPPLIES if warband.supplies is None else warband.supplies


def fund(warband: Warband) -> int:
    return STARTING_FUND if warband.supplies is None else warband.transport_fund


def has_transport(warband: Warband) -> bool:
    return any(says(each, SupplyFlag.TRANSPORT) for each in warband.transport)


def transport_holds(warband: Warband, rules: Ruleset) -> int:
    if not has_transport(warband):
        return 0
    fitted = sum(adds(each, SupplyQuantity.CARGO) for each in warband.transport)
    return fitted + summed(warband.soldiers, SupplyQuantity.CARGO, rules)


def capacity(warband: Warband, rules: Ruleset) -> int:
    carted = transport_holds(warband, rules)
    return carted + UNAIDED if rules.options.transport_adds_capacity else max(carted, UNAIDED)


def problems(warband: Warband, rules: Ruleset) -> Iterator[Problem]:
    def problem(kind: str, message: str, about: str = "", by: int = 1) -> Problem:
        return Problem(kind=kind, rule=RULE, message=message, about=about, by=by)

    for each in (each for each in warband.resources if each.family == FAMILY):
        yield problem("misplaced_resource", f"{each} is for a transport, not a base", each.name)
    if not (warband.supplies or warband.transport):
        return
    if not rules.options.supplies:
        yield problem("supplies_off", "it has supplies or a transport, which need rules with supplies=True")
    if warband.transport and not has_transport(warband):
        yield problem("no_transport", "it has upgrades, and no transport to put them on")
    for each, number in Counter(warband.transport).items():
        if each.family != FAMILY:
            yield problem("misplaced_resource", f"{each} is for a base, not a transport", each.name)
        if number > 1:
            yield problem("duplicate_resource", f"a warband can have one {each}, not {number}", each.name, number - 1)
    if (over := held(warband) - (most := capacity(warband, rules))) > 0:
        yield problem("overloaded", f"it has {held(warband)} supply points, and can carry {most}", by=over)
