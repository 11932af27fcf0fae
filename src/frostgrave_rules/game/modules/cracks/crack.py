"""What a Reality Crack is made of."""

from collections.abc import Callable
from math import atan2, degrees, dist
from typing import NamedTuple

from frostgrave_rules.game import placing
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

CRACK, STRING, DISC = "reality_crack", "crack_string", "crack_disc"
"""The kinds of its markers. The first holds the number that was rolled, or 0 once the crack has closed."""
SKY_HIGH = 36.0
"""The height of what nothing sees or flies over."""
_THIN = 0.01

Step = Callable[[Referee], None]


def _nothing(ref: Referee) -> None: ...


class Crack(NamedTuple):
    opens: Step = _nothing
    turn_begins: Step = _nothing
    """In each later turn."""
    turn_ends: Step = _nothing


def number(ref: Referee) -> int:
    """That of the crack which is open, or 0."""
    return next((each.number for each in ref.markers if each.kind == CRACK), 0)


def name(number: int) -> str:
    return f"Reality Crack {number}"


def recurring(step: Step, least: int = 17) -> Crack:
    def again(ref: Referee) -> None:
        if ref.roll(name(number(ref)), "roll to recur") >= least:
            step(ref)

    return Crack(step, again)


def closing_on(least: int) -> Step:
    def roll(ref: Referee) -> None:
        if ref.roll(name(number(ref)), "roll to close") >= least:
            close(ref)

    return roll


def close(ref: Referee) -> None:
    ref.tell(name(number(ref)), "closes", "effect_ends")
    for marker in ref.marked(STRING) + ref.marked(DISC):
        ref.remove_marker(marker)
    ref.change_marker(ref.marked(CRACK)[0].id, number=0)


def lay_string(ref: Referee, start: Point, end: Point, number: int = 0) -> None:
    """It is a sheet of fog: walked through, but not seen through."""
    angle, middle = degrees(atan2(end.y - start.y, end.x - start.x)), placing.between(start, end, 0.5)
    sheet = Terrain(kind=TerrainKind.FOG, at=middle, length=dist(start, end), width=_THIN, height=SKY_HIGH, angle=angle)
    ref.add_marker(STRING, terrain=(sheet,), number=number)
