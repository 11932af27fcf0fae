"""What the resolvers give back."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from attrs import frozen

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.resolve.events import Consequence, Event


class Winner(StrEnum):
    """Who won a fight."""

    ATTACKER = "attacker"
    DEFENDER = "defender"
    BOTH = "both"


@frozen(kw_only=True)
class Result:
    """What every resolver's result has."""

    events: tuple[Event, ...]
    consequences: tuple[Consequence, ...]
    """What must now be done on the table."""
    unmodelled: tuple[str, ...]
    """Rules that came into it but that the engine did not apply."""

    def explain(self) -> str:
        """Every roll, modifier and change, a line each."""
        lines = [str(event) for event in self.events]
        lines += [f"On the table: {consequence}" for consequence in self.consequences]
        return "\n".join(lines + [f"Not modelled: {rule}" for rule in self.unmodelled])

    def __str__(self) -> str:
        return self.explain()


def account(chance: Chance, unmodelled: Iterable[str]) -> dict[str, Any]:
    """The fields that every result has, from the log of its call."""
    return {
        "events": tuple([entry for entry in chance.log if isinstance(entry, Event)]),
        "consequences": tuple([entry for entry in chance.log if isinstance(entry, Consequence)]),
        "unmodelled": tuple(dict.fromkeys(unmodelled)),
    }


@frozen(kw_only=True)
class FightResult(Result):
    """One exchange of blows. `attacker` and `defender` are the figures after it."""

    winner: Winner
    damage_to_attacker: int
    damage_to_defender: int
    attacker: Figure
    defender: Figure


@frozen(kw_only=True, cache_hash=True)
class Affected:
    """What a shot or magic did to one figure. `figure` is that figure afterwards."""

    figure: Figure
    took_effect: bool = False
    """Whether it reached this figure and was not resisted. An attack may still have missed."""
    resisted: bool = False
    hit: bool = False
    damage: int = 0


@frozen(kw_only=True)
class ShotResult(Result):
    """One shot. `hit`, `damage` and `target` are about the figure that was aimed at."""

    hit: bool
    damage: int
    shooter: Figure
    target: Figure
    targets: tuple[Affected, ...]
    """The target, then each figure that it is in combat with."""


@frozen(kw_only=True)
class CastResult(Result):
    """One attempt at a spell. `resisted`, `damage_to_target` and `target` are about the first target."""

    success: bool
    casting_roll: int
    """After empowering and, on a success, the minimum. It is 0 if Beauty stopped the attempt."""
    resisted: bool
    damage_to_caster: int
    damage_to_target: int
    caster: Figure
    target: Figure | None
    targets: tuple[Affected, ...]


@frozen(kw_only=True)
class UseResult(Result):
    """A potion drunk, or an item used. `figure` is its user afterwards, and `target` the first target."""

    figure: Figure
    target: Figure | None
    damage_to_target: int
    targets: tuple[Affected, ...]


@frozen(kw_only=True)
class RollResult(Result):
    """A Stat Roll. `figure` is the figure after it."""

    success: bool
    total: int | None
    """None if the figure did not need to roll."""
    damage: int
    figure: Figure


@frozen(kw_only=True)
class FallResult(Result):
    """A fall. `figure` is the figure after it."""

    damage: int
    figure: Figure
