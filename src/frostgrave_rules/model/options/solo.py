"""The Perilous Dark's solo and co-operative play. Each of its scenarios has its own points and table."""

import re
from typing import NamedTuple

from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, option

NONE = "none"
_POINT = re.compile(r"(\d{1,3}(?:\.\d{1,3})?) *, *(\d{1,3}(?:\.\d{1,3})?)")
_ROW = re.compile(r"(\d{1,2})(?:-(\d{1,2}))? *:([^@:]+)(?:@ *(\d{1,2}))?")
_MOST = 20
_MODULE = {"book": "The Perilous Dark", "module": "solo"}
_OWN = "The source leaves it to each scenario."


class Spawn(NamedTuple):
    """A row of a spawn table."""

    rolls: range
    creatures: tuple[str, ...]
    point: int | None
    """Counted from 1. With none, it is rolled for."""


def _matches(name: str, text: object, between: str, form: re.Pattern[str], like: str) -> list[re.Match[str]]:
    if isinstance(text, str) and text.lower() == NONE:
        return []
    found = [form.fullmatch(each.strip()) for each in text.split(between)] if isinstance(text, str) else [None]
    if not all(found) or len(found) > _MOST:
        raise BadArgument(f'{name} must be "{NONE}", or at most {_MOST} like "{like}", not {shown(text)}')
    return list(filter(None, found))


def points(name: str, text: object) -> list[tuple[float, float]]:
    return [(float(each[1]), float(each[2])) for each in _matches(name, text, ";", _POINT, "2,18;34,18")]


def spawns(name: str, text: object) -> list[Spawn]:
    rows: list[Spawn] = []
    for each in _matches(name, text, ",", _ROW, "1-10:Ghoul@1,11:Wolf+Wolf"):
        low, high, creatures = int(each[1]), int(each[2] or each[1]), tuple(map(str.strip, each[3].split("+")))
        if not 1 <= low <= high <= _MOST or any(low < it.rolls.stop and it.rolls.start <= high for it in rows):
            raise BadArgument(f"{name}: the rolls of {shown(each[0])} must be from 1 to 20, and in no other row")
        if not all(creatures) or len(creatures) > _MOST:
            raise BadArgument(f"{name}: {shown(each[0])} must name from 1 to {_MOST} creatures")
        rows.append(Spawn(range(low, high + 1), creatures, None if each[4] is None else int(each[4])))
    return rows


def _checked_points(name: str, text: object) -> str:
    return ";".join(f"{x:g},{y:g}" for x, y in points(name, text)) or NONE


def _checked_point(name: str, text: object) -> str:
    if len(points(name, text)) > 1:
        raise BadArgument(f"{name} is one point, not {shown(text)}")
    return _checked_points(name, text)


def _checked_table(name: str, text: object) -> str:
    return str(text) if spawns(name, text) else NONE


class SoloOptions:
    solo: bool = option(
        OPTIONAL, False, "Does one warband, or do two as allies, play against the creatures?", OFF, **_MODULE
    )
    target_point: str = option(
        OPTIONAL,
        NONE,
        "Which point do creatures make for, instead of moving at random?",
        _OWN,
        reader=_checked_point,
        example="18,18",
        **_MODULE,
    )
    spawn_points: str = option(
        HOUSE, NONE, "Where are the spawn points, from number 1?", _OWN, reader=_checked_points, example="2,18;18,2"
    )
    spawn_table: str = option(
        OPTIONAL,
        NONE,
        "Which creatures does each roll of a d20 spawn, and at which point?",
        _OWN,
        reader=_checked_table,
        example="1-10:Ghoul@1,11-15:Wolf+Wolf",
        **_MODULE,
    )
    spawn_rolls: int = option(
        HOUSE,
        1,
        "How many rolls are made on the spawn table as each turn ends?",
        "The source does not say when to roll, so until this is set a game says that it has supplied that.",
        span=(1, 10),
    )
