"""What a captain can be, at its hiring and as it gains levels."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.stats import Stats
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands.household import says
from frostgrave_rules.warbands.members import printed_line
from frostgrave_rules.warbands.problems import Problem

RULE = "Captains"
TRICK = "trick"
FIRST_TRICKS = 2
BONUSES = {"move": 1, "fight": 1, "shoot": 1, "will": 1, "health": 2}
"""A new captain has one of these."""
IMPROVEMENTS = {"health": 2, "will": 1}
"""How many levels can go on each stat."""
MOST_LEVELS = 10


def is_captain(member: Figure) -> bool:
    return says(member.type, CampaignFlag.CAPTAIN)


def captain_of(warband: Warband) -> Figure | None:
    return next((each for each in warband.soldiers if each.permanent and is_captain(each)), None)


def tricks_of(member: Figure) -> list[Item]:
    return [item for item in member.items if item.family == TRICK]


def raised(stats: Stats, stat: str, by: int) -> Stats:
    return evolve(stats, **{stat: getattr(stats, stat) + by})


def rivals(warband: Warband) -> Iterator[Problem]:
    if (number := sum(each.permanent and is_captain(each) for each in warband.soldiers)) > 1:
        message = f"a warband can have one captain, not {number}"
        yield Problem(kind="too_many_captains", rule=RULE, message=message, by=number - 1)


def captain_problems(warband: Warband, captain: Figure) -> Iterator[Problem]:
    def problem(kind: str, message: str, by: int = 1) -> Problem:
        return Problem(kind=kind, rule=RULE, message=f"{captain} {message}", figure=captain.id, by=by)

    levels, line = warband.captaincy.levels, captain.type.stats
    for stat, most in IMPROVEMENTS.items():
        line = raised(line, stat, levels.count(stat))
        if (over := levels.count(stat) - most) > 0:
            yield problem(
                "captain_improvements", f"can spend at most {most} of its levels on {stat.capitalize()}", over
            )
    if stray := next((each for each in levels if each not in (*IMPROVEMENTS, TRICK)), None):
        yield problem("captain_level", f"can spend a level on a trick, Health or Will, not {stray.capitalize()}")
    if len(levels) > MOST_LEVELS:
        yield problem("captain_levels", f"can gain at most {MOST_LEVELS} levels", len(levels) - MOST_LEVELS)
    lines = (line, *[raised(line, stat, by) for stat, by in BONUSES.items()])
    if captain.stats not in [printed_line(captain, each) for each in lines]:
        yield problem("captain_stats", f"has {captain.stats}, and its levels give {line} with one starting bonus")
    tricks, most = tricks_of(captain), FIRST_TRICKS + levels.count(TRICK)
    if len(tricks) > most:
        yield problem("too_many_tricks", f"knows {len(tricks)} tricks, and may know {most}", len(tricks) - most)
    if repeats := len(tricks) - len({each.id for each in tricks}):
        yield problem("repeated_trick", "knows a trick twice", repeats)
