"""What a row of a treasure table gives, and the Treasure Table as an option writes it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.chance.tables import RollTable, Row
from frostgrave_rules.errors import BadArgument

KINDS = ("potion", "scroll", "grimoire", "weapon", "item")
"""A weapon is a roll for magic weapons and armour, and an item is one for magic items."""
SIDES = 20
PRINTED = (
    "1:50gc,2:d20x10gc,3:d20x20gc,4:20gc+3potions,5:40gc+2potions,6:20gc+scroll,7:40gc+2scrolls,"
    "8:weapon,9:20gc+weapon,10:40gc+weapon,11:item,12:20gc+item,13:40gc+item,14:grimoire,15:20gc+grimoire,"
    "16:40gc+grimoire,17:60gc+grimoire,18:80gc+grimoire,19:100gc+grimoire,20:120gc+grimoire"
)
_MOST_PRIZES = 6
SUPPLEMENT_TABLES: Mapping[str, tuple[str, int | None]] = {
    "breeding_pits": ("Breeding Pits Treasure", 1),
    "forgotten_pacts": ("Forgotten Pacts Treasure", 1),
    "malcor": ("Maze of Malcor Treasure", 2),
    "perilous_dark": ("Perilous Dark Treasure", 1),
    "hunt_for_the_golem": ("Hunt for the Golem Treasure", None),
    "dark_alchemy": ("Dark Alchemy Treasure", None),
    "blood_legacy": ("Blood Legacy Treasure", 1),
    "fireheart": ("Fireheart Treasure", 1),
    "wildwoods": ("Wildwoods Treasure", None),
    "rangifer": ("Rangifer Treasure", None),
}
"""Each table, and how many rolls after a game can be exchanged for rolls on it. With None it replaces the usual one."""
BY_HAND = "by hand: "
"""Begins a prize that the engine cannot give."""


class Gold(NamedTuple):
    amount: int
    rolled: bool
    """Whether a d20 multiplies it."""


def gold_in(prize: str) -> Gold | None:
    found = re.fullmatch(r"(d20x)?([0-9]{1,4})gc", prize)
    return Gold(int(found[2]), bool(found[1])) if found else None


class Supplies(NamedTuple):
    amount: int
    rolled: bool
    """Whether a d20 multiplies it."""

    def __str__(self) -> str:
        return f"{'d20 x ' * self.rolled}{self.amount} supply points".replace(" x 1 ", " ")


def supplies_in(prize: str) -> Supplies | None:
    found = re.fullmatch(r"(d20x)?([0-9]{1,4})sp", prize)
    return Supplies(int(found[2]), bool(found[1])) if found else None


def checked_table(name: str, value: object) -> str:
    """A treasure table in its one spelling, from text or from a table of rolls and prizes."""
    if isinstance(value, Mapping):
        rows = [(str(rolls), prizes) for rolls, prizes in _checks.several(name, value.items(), 100)]
    elif isinstance(value, str):
        rows = [row.partition(":")[::2] for row in _checks.text(name, value, 4000).split(",")]
    else:
        raise BadArgument(f'{name} must be rows such as "1-10:50gc,11-20:20gc+2potions", not {shown(value)}')
    spelt = [(_squeezed(rolls), _squeezed(_checks.text(f"a row of {name}", prizes))) for rolls, prizes in rows]
    read = sorted(((_row(name, *row), ":".join(row)) for row in spelt), key=lambda pair: pair[0].least)
    for face in range(1, SIDES + 1):
        if (times := sum(row.least <= face <= row.most for row, _ in read)) != 1:
            raise BadArgument(f"{name} must have one row for each roll, and has {times} for {face}")
    return ",".join(text for _, text in read)


@lru_cache(maxsize=64)
def treasure_table(text: str) -> RollTable:
    """From what `checked_table` gives."""
    return RollTable(name="Treasure", rows=tuple(_row("the table", *row.split(":")) for row in text.split(",")))


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def _row(name: str, rolls: str, prizes: str) -> Row:
    found = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", rolls)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= SIDES:
        raise BadArgument(f'a row of {name} needs rolls from 1 to {SIDES}, as "7" or "1-12", not {shown(rolls)}')
    gives: list[str] = []
    for prize in prizes.split("+") if prizes != "nothing" else ():
        if gold_in(prize):
            gives.append(prize)
        elif finds := re.fullmatch(rf"([1-9]?)({'|'.join(KINDS)})s?", prize):
            gives += [finds[2]] * int(finds[1] or 1)
        else:
            raise BadArgument(f"{name} gives {shown(prize)}, which is none of 50gc, d20x10gc, {', '.join(KINDS)}")
    if len(gives) > _MOST_PRIZES:
        raise BadArgument(f"a row of {name} can give at most {_MOST_PRIZES} things, not {len(gives)}")
    return Row(least=int(found[1]), most=int(found[2] or found[1]), gives=tuple(gives))
