"""The stat line."""

from enum import StrEnum

from attrs import field, frozen


class Stat(StrEnum):
    """One of the six stats."""

    MOVE = "move"
    FIGHT = "fight"
    SHOOT = "shoot"
    ARMOUR = "armour"
    WILL = "will"
    HEALTH = "health"


def _whole_if_it_is(inches: float) -> float:
    return int(inches) if isinstance(inches, float) and inches.is_integer() else inches


@frozen(kw_only=True, cache_hash=True)
class Stats:
    """A stat line. Move is a whole number unless something has halved it."""

    move: float = field(default=0, converter=_whole_if_it_is)
    fight: int = 0
    shoot: int = 0
    armour: int = 0
    will: int = 0
    health: int = 0

    def __str__(self) -> str:
        return f"M{self.move:g} F{self.fight:+} S{self.shoot:+} A{self.armour} W{self.will:+} H{self.health}"
