"""A captain's experience and levels."""

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.ledgers import Clerk, Ledger
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.warbands.captains import MOST_LEVELS, RULE, TRICK, captain_of, raised, tricks_of
from frostgrave_rules.warbands.checking import legal_change

FOR_PLAYING, FOR_STANDING, FOR_A_KILL, FOR_A_SPELLCASTER = 10, 10, 10, 20
LEVEL_COST = 100


def learn_trick(
    warband: Warband, trick: str | Item, *, dice: object = None, choices: object = None, rules: Ruleset | None = None
) -> Ledger:
    """The captain gains a level, and a trick with it."""
    clerk = Clerk(warband, rules, dice, choices)
    captain, wanted = _captain(warband), naming.item(trick, clerk.rules.content)
    if wanted.family != TRICK:
        raise RuleViolation(RULE, f"{wanted} is not a trick")
    _level_up(clerk, evolve(captain, items=(*captain.items, wanted)), TRICK, f"learns {wanted}")
    return clerk.ledger()


def raise_stat(clerk: Clerk, who: Figure, stat: str) -> None:
    if who != _captain(clerk.warband):
        raise RuleViolation(RULE, f"{who} gains no levels")
    _level_up(clerk, evolve(who, stats=raised(who.stats, stat, 1)), stat, f"gains 1 {stat.capitalize()}")


def reward(clerk: Clerk, before: Warband, report: WarbandReport) -> None:
    """`before` is the warband as it went into the game."""
    captain, record = captain_of(before), clerk.warband.captaincy
    if captain is None or captain not in before.fielded:
        return
    kinds = [
        naming.figure_type(each.victim, clerk.rules.content).kind
        for each in report.kills
        if before.member(each.figure) == captain
    ]
    earned = FOR_PLAYING + FOR_STANDING * (captain not in map(before.member, report.fallen))
    earned += sum(FOR_A_SPELLCASTER if it in (FigureKind.WIZARD, FigureKind.APPRENTICE) else FOR_A_KILL for it in kinds)
    earned = max(min(earned, (MOST_LEVELS - len(record.levels)) * LEVEL_COST - record.experience), 0)
    clerk.change(captaincy=evolve(record, experience=record.experience + earned))
    clerk.note(f"{captain} earns {earned} experience")


def lose_levels(clerk: Clerk, captain: Figure, number: int) -> None:
    """The latest go first, each with what it gave."""
    record = clerk.warband.captaincy
    kept = record.levels[: max(len(record.levels) - number, 0)]
    for spent_on in record.levels[len(kept) :]:
        if spent_on == TRICK:
            captain = evolve(captain, items=tuple(it for it in captain.items if it not in tricks_of(captain)[-1:]))
        else:
            captain = evolve(captain, stats=raised(captain.stats, spent_on, -1))
    fates.update(clerk, captain)
    clerk.change(captaincy=evolve(record, levels=kept))
    clerk.note(f"{captain} is now of level {len(kept)}")


def _captain(warband: Warband) -> Figure:
    if captain := captain_of(warband):
        return captain
    raise RuleViolation(RULE, f"{warband} has no captain")


def _level_up(clerk: Clerk, captain: Figure, spent_on: str, what: str) -> None:
    before, record = clerk.warband, clerk.warband.captaincy
    if record.experience < LEVEL_COST:
        raise RuleViolation(RULE, f"a level costs {LEVEL_COST} experience, and {captain} has {record.experience}")
    fates.update(clerk, captain)
    clerk.change(captaincy=evolve(record, experience=record.experience - LEVEL_COST, levels=(*record.levels, spent_on)))
    legal_change(before, clerk.warband, clerk.rules)
    clerk.under(RULE)
    clerk.note(f"{captain} reaches level {len(record.levels) + 1}, and {what}")
