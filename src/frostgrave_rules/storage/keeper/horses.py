"""The warband's one horse, which Keeper keeps apart from the items."""

from collections import Counter

from frostgrave_rules._names import key
from frostgrave_rules.catalog.building import MOST_STAT
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.storage.keeper.extras import Extras, added_by
from frostgrave_rules.storage.keeper.parts import Part
from frostgrave_rules.storage.keeper.stats import label

KEYS = {"owned", "rider", "upgrades"}
MOUNT, _UPGRADE = "mount", "horse upgrade"
# What upgrades add to a rider.
_TACK = {"barding": {Stat.MOVE: -2, Stat.ARMOUR: 2}, "aggressive": {Stat.FIGHT: 1}}


def rides(horse: Part, role: str, row: Part) -> bool:
    rider = horse["rider"]
    if role == "soldier":
        return row["id"].in_use and rider["soldier_id"].name() == row["id"].name()
    return key(rider["kind"].name()) == role


def read_horse(horse: Part, extras: Extras, line: Part | None = None) -> None:
    """`line` is the rider's stats, if they are read."""
    mount = extras.add(horse, MOUNT, "Horse", applied=True)
    tack: Counter[Stat] = Counter()
    for row in horse["upgrades"].rows() if mount else ():
        if upgrade := extras.add(row, _UPGRADE, label(row)):
            tack.update(_TACK.get(upgrade.key, {}))
    if mount is None or line is None:
        return
    # Only the values on foot tell whether the upgrades are in the stats too.
    for stat, more in tack.items():
        mounted, on_foot = (it[stat].whole(0, -MOST_STAT, MOST_STAT) for it in (line, horse["rider"]["backup"]))
        beyond = mounted - on_foot - added_by(mount).get(stat, 0)
        if beyond in (0, more):
            extras.in_stats[stat] += beyond
        else:
            extras.doubt(horse, f"{extras.whose}'s {stat.capitalize()} is taken to leave out the horse's upgrades")
