"""Recovers actual stats from Keeper's, which have injuries and extras in them already."""

from collections.abc import Mapping

from attrs import evolve

from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import MOST_HEALTH, MOST_STAT
from frostgrave_rules.errors import FormatError
from frostgrave_rules.model.entries import Injury
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.stats import Stat, Stats
from frostgrave_rules.storage.keeper.parts import Findings, Part

# What Keeper takes off for an injury. This is not the book's table: there, Lost Toes leaves Move alone.
TAKEN_OFF = {
    "losttoes": (Stat.MOVE, 1),
    "smashedleg": (Stat.MOVE, 2),
    "crushedarm": (Stat.FIGHT, 1),
    "lostfingers": (Stat.SHOOT, 1),
    "neverquiteasstrong": (Stat.HEALTH, 1),
    "psychologicalscars": (Stat.WILL, 1),
}
_LIMBS = {"losttoes": "Toes", "smashedleg": "Leg", "crushedarm": "Arm", "lostfingers": "Fingers"}
# The lowest stat leaves room for an apprentice who trails it.
_SPANS = dict.fromkeys(Stat, (-MOST_STAT // 2, MOST_STAT)) | {
    Stat.MOVE: (0, MOST_STAT),
    Stat.ARMOUR: (0, MOST_STAT),
    Stat.HEALTH: (1, MOST_HEALTH),
}

Suffered = list[tuple[Part, Injury]]


def label(row: Part) -> str:
    """What a row of injuries, mutations or spells calls itself."""
    return (row["name"].name() or row["id"].name()) if isinstance(row.value, dict) else row.name()


def injury_key(row: Part) -> str:
    return key(row["id"].name() or row["name"].name())


def limb_for(row: Part, findings: Findings) -> Lasting | None:
    """The prosthetic that sets an injury aside."""
    limb = _LIMBS.get(injury_key(row))
    return findings.find(naming.condition, f"Prosthetic {limb}") if limb else None


def suffered(figure: Part, whose: str, findings: Findings) -> tuple[Suffered, list[str]]:
    """The injuries that count, each with its row, and what was not understood of the others."""
    found: Suffered = []
    doubts = []
    for row in figure["permanent_injuries"].rows():
        injury = findings.find(naming.injury, row["id"].name() or row["name"].name())
        if injury is None:
            doubts.append(findings.keep(row, f"{whose}'s injury {shown(label(row))} is unknown"))
        elif row["prosthetic"].switch() and not limb_for(row, findings):
            doubts.append(findings.keep(row, f"{whose}'s {injury} has a prosthetic, so it is not applied"))
        elif sum(each == injury for _, each in found) >= injury.most:
            doubts.append(findings.keep(row, f"{whose} has {injury} more than {injury.most} times"))
        else:
            found.append((row, injury))
    return found, doubts


def actual(
    line: Part, usual: Stats, injuries: Suffered, extra: Mapping[Stat, int], findings: Findings
) -> tuple[Stats, list[str]]:
    """The stats without injuries and `extra`, and any doubts. A stat that the file leaves out is the usual one."""
    stored = {stat: line[stat].whole(0, -most, most) for stat, (_, most) in _SPANS.items() if _has(line[stat])}
    values, doubts = {stat: value - extra.get(stat, 0) for stat, value in stored.items()}, []
    for row, injury in injuries:
        stat, penalty = TAKEN_OFF.get(injury.key, (None, 0))
        if stat is None or stat not in stored or row["prosthetic"].switch():
            continue
        # Keeper stops at 0, so it may have taken off less than the penalty, or even raised a negative stat.
        before = row["stat_backup"][stat]
        clear_of_floor = getattr(usual, stat) >= penalty * sum(each == injury for _, each in injuries)
        if _has(before) or clear_of_floor:
            values[stat] += min(penalty, before.whole(penalty))
        else:
            doubts.append(findings.keep(row, f"the file does not say what {stat.capitalize()} was before {injury}"))
    for stat, value in values.items():
        least, most = _SPANS[stat]
        if not least <= value <= most:
            raise FormatError(f"{line[stat]} must be from {least:,} to {most:,} before injuries, not {value:,}")
    return evolve(usual, **{stat.value: value for stat, value in values.items()}), doubts


def shifted(stats: Stats, by: Mapping[Stat, int]) -> Stats:
    values = {stat: getattr(stats, stat) + change for stat, change in by.items()}
    return evolve(stats, **{stat.value: min(max(it, _SPANS[stat][0]), _SPANS[stat][1]) for stat, it in values.items()})


def _has(number: Part) -> bool:
    return number.value not in (None, "")
