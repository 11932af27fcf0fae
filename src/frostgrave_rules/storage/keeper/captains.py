"""Keeper's captain, which has a record of its own outside the soldiers."""

from frostgrave_rules._names import key
from frostgrave_rules.catalog import naming
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.warbands import Captaincy
from frostgrave_rules.storage.keeper.extras import Extras
from frostgrave_rules.storage.keeper.parts import MOST_ROWS, Part
from frostgrave_rules.warbands.captains import TRICK

TYPE = "Captain"
KEYS = {
    *("stats", "has_dagger", "status", "known_tricks", "bonus_extra_stat", "origin", "type_key"),
    *("xp", "level", "levelup_counts", "level_history"),
}
_LEVEL_COST = 100


def read_captain(row: Part, extras: Extras) -> None:
    for trick in row["known_tricks"].rows():
        extras.add(trick, TRICK, trick.name())
    if key(row["origin"].name()) != "promoted":
        return
    extras.doubt(row["origin"], f"{extras.whose} was promoted, a Keeper house rule, and keeps a soldier's stats")
    # Those stats count the soldier's armour, and a captain's armour is among its items.
    if was := extras.findings.find(naming.soldier, row["type_key"].name()):
        for standard in was.gear:
            extras.in_stats.update({stat: getattr(standard.worn, stat) for stat in Stat})


def captaincy(row: Part) -> Captaincy:
    """Experience is a lifetime total. The levels that went on no stat went on tricks."""
    counts = row["levelup_counts"]
    levels = [stat.value for stat in Stat for _ in range(counts[stat].whole(0, 0, MOST_ROWS))]
    levels += [TRICK] * (row["level"].whole(0, 0, MOST_ROWS) - len(levels))
    return Captaincy(experience=max(row["xp"].whole(least=0) - len(levels) * _LEVEL_COST, 0), levels=tuple(levels))
