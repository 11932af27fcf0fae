"""The steps after a game, in the book's order."""

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.campaign import (
    experience,
    feeding,
    relics,
    reports,
    secretions,
    spells,
    succession,
    supplies,
    survival,
    treasure,
    underworld,
)
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.reports import GameReport, ItemNote, WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband


def after_game(
    warband: Warband,
    report: WarbandReport | GameReport,
    *,
    player: int | None = None,
    dice: DiceLike,
    choices: Choices | None = None,
    rules: Ruleset | None = None,
) -> Ledger:
    """Injury and death, Out of Game spells, experience, treasure and any meal. Levels and gold are left unspent.

    Args:
        player: Whose part of a `GameReport` to read, counting from 0.
    """
    clerk = Clerk(warband, rules, dice, choices)
    ours = _checked(warband, _part(report, player))
    supplies.count_losses(clerk, ours)
    damage = feeding.damage_after(warband, ours)
    survival.after_game(clerk, ours)
    spells.after_game(clerk, ours)
    secretions.after_game(clerk, ours, warband)
    experience.after_game(clerk, ours, warband)
    treasure.after_game(clerk, ours, warband)
    feeding.heal(clerk, damage, sum(warband.member(name) is not warband.wizard for name in ours.fallen))
    relics.unlock(clerk)
    supplies.after_game(clerk, ours, warband)
    underworld.after_game(clerk, ours, warband)
    succession.settle(clerk)  # the book puts New Wizards under Spending Treasure
    return clerk.ledger()


def _part(report: object, player: int | None) -> WarbandReport:
    if isinstance(report, GameReport):
        if player is None:
            raise BadArgument("a GameReport covers every player, so say which with player=")
        return report.warbands[_checks.whole("player", player, 0, len(report.warbands) - 1)]
    if not isinstance(report, WarbandReport):
        raise BadArgument(f"report must be a WarbandReport or a GameReport, not {shown(report)}")
    if player is not None:
        raise BadArgument("player goes with a GameReport")
    return report


def _checked(warband: Warband, report: WarbandReport) -> WarbandReport:
    """What `survival` does not check for itself. A wizard who sat out earns nothing for taking part."""
    reports.check_report(report)
    played = _checks.switch("wizard_played", report.wizard_played) and warband.wizard in warband.fielded
    if not played and any(warband.member(name) is warband.wizard for name in report.fallen):
        raise RuleViolation(survival.RULE, f"{warband.wizard} sat out this game, so cannot have fallen in it")

    def notes(given: tuple[ItemNote, ...]) -> tuple[ItemNote, ...]:
        return tuple(evolve(each, figure=_fielded(warband, each.figure)) for each in given)

    return evolve(report, wizard_played=played, used=notes(report.used), enchanted=notes(report.enchanted))


def _fielded(warband: Warband, name: str) -> str:
    member = warband.member(name)
    if member not in warband.fielded:
        raise RuleViolation(survival.RULE, f"{member} sat out this game, so used nothing in it")
    return member.id
