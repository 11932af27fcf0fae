"""Blows at those who have turned their backs."""

from frostgrave_rules import _checks
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer.battles.attacks import Stance, attacks
from frostgrave_rules.warhammer.battles.charms import check_acts, facing
from frostgrave_rules.warhammer.battles.combat import unmodelled
from frostgrave_rules.warhammer.battles.regiments import RegimentLike, as_regiment
from frostgrave_rules.warhammer.battles.volleys import Volley, VolleyResult, at_one, loose
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules


def free_blow(
    attacker: RegimentLike,
    target: RegimentLike,
    *,
    dice: DiceLike,
    contact: int | None = None,
    charging: bool = False,
    rules: Ruleset | None = None,
) -> VolleyResult:
    """Blows at a unit that turns to run or is caught. Its shields do not count, and it does not strike back."""
    return loose(Chance.of(dice, None), free_blows(attacker, target, contact, charging, rules))


def free_blows(attacker: object, target: object, contact: object, charging: object, rules: object) -> Volley:
    rules = checked_rules(rules)
    attacker, target = as_regiment("attacker", attacker, rules), as_regiment("target", target, rules)
    check_acts(["striking"], attacker, target)
    target = facing(target, attacker)
    front = min(min(unit.models, unit.frontage or unit.models) for unit in (attacker, target))
    models = front if contact is None else _checks.whole("contact", contact, 1, attacker.models)
    weakened, once = min(models, attacker.drained, 1), rules.option("free_blow") == "one_blow"
    stance = Stance(charging=_checks.switch("charging", charging), free=True)
    blows = [
        (number * (1 if once else each.number), each.blow)
        for number, drained in ((models - weakened, 0), (weakened, attacker.drained))
        for each in attacks(attacker, target, stance._replace(drained=drained), rules)
        if number
    ]
    return at_one(target, blows, rules, unmodelled([attacker], rules))
