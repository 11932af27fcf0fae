"""The numbers that a game's report can hold."""

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.reports import WarbandReport

MOST_COUNTED = 1000
KILLS = ("creatures_killed", "soldiers_killed", "apprentices_killed", "wizards_killed")


def check_report(report: object) -> None:
    if not isinstance(report, WarbandReport):
        raise BadArgument(f"report must be a WarbandReport, not {shown(report)}")
    for name in ("treasure", "spells_cast", "harmful_failures", *KILLS):
        _checks.whole(name, getattr(report, name), 0, MOST_COUNTED)
    for name in ("central", "unrolled"):
        _checks.whole(f"{name}, which is a part of treasure,", getattr(report, name), 0, report.treasure)
    for award in report.awards:
        _checks.whole("an award's experience", award.experience, -1_000_000, 1_000_000)
        _checks.whole("an award's gold", award.gold, 0, 1_000_000)
        _checks.whole("an award's supplies", award.supplies, -1_000_000, 1_000_000)
    _checks.switch("transport_lost", report.transport_lost)
