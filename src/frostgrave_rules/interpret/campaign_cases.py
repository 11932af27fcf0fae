"""Cases between games: a `warband`, and `campaign` steps that change it one after another."""

import inspect
from collections.abc import Callable
from typing import Any

from frostgrave_rules import campaign
from frostgrave_rules.errors import BadArgument, FormatError
from frostgrave_rules.interpret.reaching import plain
from frostgrave_rules.model.reports import WarbandReport
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.storage.reports import typed_report
from frostgrave_rules.storage.tables import Table


def calls() -> dict[str, Callable[..., Any]]:
    public = [getattr(campaign, name) for name in campaign.__all__]
    # A case lists its own steps, so it has no use for a report file's.
    return {it.__name__: it for it in public if inspect.isfunction(it) and it is not campaign.apply_report}


def arguments(given: Table, warband: Warband | None, takes_warband: bool) -> Table:
    if takes_warband and warband is None:
        raise BadArgument("a campaign step needs a warband table, at the top of the case or of the file")
    read = {"report": _report(given["report"])} if "report" in given else {}
    return given | read | ({"warband": warband} if takes_warband else {})


def _report(given: object) -> WarbandReport:
    try:
        return typed_report(given)
    except FormatError as error:  # a mistake in the case, and no result of the call
        raise BadArgument(str(error)) from None


def headlines(ledger: campaign.Ledger, *, whole: bool) -> Table:
    """What `diff` compares of a ledger."""
    warband = ledger.warband
    found: Table = {"gold": ledger.gold, "experience": ledger.experience, "warband.level": warband.level}
    if not whole:
        return found
    for name in ("debt", "soldiers", "dead", "vault", "base", "resources", "transcended"):
        found[f"warband.{name}"] = plain(getattr(warband, name))
    found["warband.absences.count"] = len(warband.absences)
    found["warband.interval.market"] = plain(warband.interval.market)
    for member in warband.members:
        for name in ("items", "injuries", "effects"):
            found[f"warband.members.{member.id}.{name}"] = plain(getattr(member, name))
    for stat in ("fight", "shoot", "will", "health"):
        found[f"warband.wizard.stats.{stat}"] = getattr(warband.wizard.stats, stat)
    for place, known in enumerate(warband.wizard.spells):
        found[f"warband.wizard.spells.{place}.casting_number"] = known.casting_number
    return found
