"""A game played at a real table: its report, the player's own dice, and what the player does next."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from frostgrave_rules._names import match, shown
from frostgrave_rules.campaign import (
    arranging,
    bases,
    captains,
    levels,
    potions,
    ragged,
    spells,
    spending,
    supplies,
    trading,
    turning,
    underworld,
)
from frostgrave_rules.campaign.ledgers import Ledger
from frostgrave_rules.campaign.policy import manage
from frostgrave_rules.campaign.sequence import after_game
from frostgrave_rules.chance.choices import Advised, Answer, ScriptedChoices
from frostgrave_rules.chance.dice import DiceLike, ScriptedDice, as_dice
from frostgrave_rules.errors import BadArgument, DiceError
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband


@frozen(kw_only=True)
class Order:
    """One thing that a player does between games."""

    step: str
    arguments: tuple[tuple[str, Any], ...] = ()


@frozen(kw_only=True)
class TypedReport:
    """What a report file holds."""

    report: WarbandReport
    dice: tuple[int, ...] | None = None
    choices: tuple[tuple[str, Answer], ...] = ()
    advised: bool = False
    """Whether every decision follows its advice."""
    then: tuple[Order, ...] = ()


_LISTED: tuple[Callable[..., Ledger], ...] = (
    *(levels.improve_stat, levels.improve_spell, levels.learn_spell, captains.learn_trick),
    *(spending.hire, spending.dismiss, spending.buy, spending.sell, bases.establish_base, bases.buy_resource),
    *(trading.spend_experience, turning.become, supplies.buy_supplies, supplies.sell_supplies),
    *(underworld.take_loan, underworld.hire_muscle, underworld.intimidate, underworld.pay_markers, ragged.end_ragged),
    *(spells.cast, potions.use, spells.before_game, manage),
    *(arranging.give, arranging.take, arranging.leave_at_home),
)
STEPS: Mapping[str, Callable[..., Ledger]] = {each.__name__: each for each in _LISTED}


def parameters_of(step: str) -> dict[str, bool]:
    """What an order for this step can say, and whether it must."""
    listed = inspect.signature(STEPS[step]).parameters
    supplied = ("warband", "report", "dice", "choices", "rules")
    return {name: it.default is it.empty for name, it in listed.items() if name not in supplied}


def apply_report(
    warband: Warband, report: TypedReport, *, dice: DiceLike | None = None, rules: Ruleset | None = None
) -> Ledger:
    """`after_game`, and then each order. All of the report's dice and choices must be used.

    Args:
        dice: For a report that lists none of its own.
    """
    if not isinstance(report, TypedReport):
        raise BadArgument(f"report must be what load_report gives, not {shown(report)}")
    if dice is not None and report.dice is not None:
        raise BadArgument("the report lists its own dice, so it takes no others")
    rolls, script = ScriptedDice(report.dice or ()), ScriptedChoices(report.choices)
    given: dict[str, Any] = {
        "dice": rolls if dice is None else as_dice(dice),
        "choices": Advised() if report.advised else script,
        "rules": rules,
    }
    ledger = after_game(warband, report.report, **given)
    for order in report.then:
        step = STEPS[match("step", order.step, STEPS)]
        offered = {name: it for name, it in given.items() if name in inspect.signature(step).parameters}
        offered |= {"report": report.report} if "report" in inspect.signature(step).parameters else {}
        ledger = ledger.then(step(ledger.warband, **dict(order.arguments), **offered))
    if rolls.remaining:
        raise DiceError(f"the report's last dice were never needed: {list((report.dice or ())[-rolls.remaining :])}")
    if script.remaining:
        raise BadArgument(f"the report's choice {report.choices[-script.remaining][0]} never came up")
    return ledger
