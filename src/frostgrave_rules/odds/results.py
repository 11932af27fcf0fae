"""What the odds calls give back."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from attrs import fields, frozen
from numpy.typing import NDArray

from frostgrave_rules.chance import pictures
from frostgrave_rules.chance.answers import Odds, as_plain
from frostgrave_rules.chance.distribution import Distribution, interval, mean_interval, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@frozen(kw_only=True)
class FightOdds(Odds):
    """One exchange. The first three chances add up to 1."""

    attacker_wins: float
    defender_wins: float
    tie: float
    kill: float
    """The defender falls, alone or not."""
    damage_to_attacker: Distribution
    damage_to_defender: Distribution

    _CHANCES: ClassVar = {
        "attacker_wins": "Attacker wins",
        "defender_wins": "Defender wins",
        "tie": "Tie",
        "kill": "Defender falls",
    }
    _DISTRIBUTIONS: ClassVar = {
        "damage_to_defender": "Damage to the defender",
        "damage_to_attacker": "Damage to the attacker",
    }


@frozen(kw_only=True)
class DuelOdds(Odds):
    """A duel or a brawl to the finish. The four chances add up to 1."""

    attacker_wins: float
    defender_wins: float
    both_fall: float
    stalemate: float
    mean_exchanges: float | None
    """Of the fights that end; None if none does."""
    exchanges_deviation: float = 0.0
    """The standard deviation of a sampled fight's length, for its interval."""
    sides: tuple[str, str]

    _CHANCES: ClassVar = {"attacker_wins": "", "defender_wins": "", "both_fall": "Both fall", "stalemate": "Stalemate"}

    def _measures(self) -> Iterator[tuple[str, float, float, float]]:
        yield from super()._measures()
        if self.mean_exchanges is not None:
            ended = self.trials and round(self.trials * (1 - self.stalemate))
            yield (
                "mean_exchanges",
                self.mean_exchanges,
                *mean_interval(self.mean_exchanges, self.exchanges_deviation, ended),
            )

    def _labels(self) -> dict[str, str]:
        labels = self._CHANCES | {"attacker_wins": f"{self.sides[0]} wins", "defender_wins": f"{self.sides[1]} wins"}
        return {name: label for name, label in labels.items() if name != "stalemate" or self.stalemate}

    def _figures(self) -> list[str]:
        length = [] if self.mean_exchanges is None else [f"It takes {self.mean_exchanges:.1f} exchanges on average."]
        return super()._figures() + length


@frozen(kw_only=True)
class TargetOdds:
    """What a shot or a spell does to one of several figures."""

    name: str
    takes_effect: float
    hit: float
    kill: float
    damage: Distribution


@frozen(kw_only=True)
class _Targeted(Odds):
    targets: tuple[TargetOdds, ...]
    """Each figure that it can reach. The other fields are about the first."""

    def _figures(self) -> list[str]:
        others = [(f"{each.name} falls", each.kill) for each in self.targets[1:]]
        return self._lines([*[(label, getattr(self, name)) for name, label in self._labels().items()], *others])


@frozen(kw_only=True)
class ShotOdds(_Targeted):
    """One shot."""

    hit: float
    kill: float
    damage: Distribution

    _CHANCES: ClassVar = {"hit": "Hit", "kill": "Target falls"}
    _DISTRIBUTIONS: ClassVar = {"damage": "Damage"}


@frozen(kw_only=True)
class CastOdds(_Targeted):
    """One attempt at a spell."""

    success: float
    takes_effect: float
    """It is cast and not resisted, and the target is not immune. An attack may still miss."""
    kill: float
    damage_to_caster: Distribution
    damage_to_target: Distribution

    _CHANCES: ClassVar = {"success": "Cast", "takes_effect": "Takes effect", "kill": "Target falls"}
    _DISTRIBUTIONS: ClassVar = {"damage_to_target": "Damage to the target", "damage_to_caster": "Damage to the caster"}


@frozen(kw_only=True)
class VolleyOdds(Odds):
    """Shot after shot at one target."""

    kill: float
    down_after: tuple[float, ...]
    """The chance that the target is down after the first shot, the second, and so on."""
    health: Distribution
    """What the target is left with."""

    _CHANCES: ClassVar = {"kill": "Target falls"}
    _DISTRIBUTIONS: ClassVar = {"health": "Health left"}

    def _measures(self) -> Iterator[tuple[str, float, float, float]]:
        yield from super()._measures()
        yield from ((f"down_after.{n}", each, *interval(each, self.trials)) for n, each in enumerate(self.down_after))

    def _figures(self) -> list[str]:
        return self._lines([(f"Down after shot {n}", each) for n, each in enumerate(self.down_after, 1)])


@frozen(kw_only=True)
class EmpowermentOdds(Odds):
    """What empowering buys. Each field has a value for up to 0 points, up to 1, and so on."""

    success: tuple[float, ...]
    gain: tuple[float, ...]
    """What that last point adds to the chance of success."""
    mean_damage_to_caster: tuple[float, ...]

    def _measures(self) -> Iterator[tuple[str, float, float, float]]:
        for name in ("success", "gain", "mean_damage_to_caster"):
            yield from ((f"{name}.{points}", value, value, value) for points, value in enumerate(getattr(self, name)))

    def _figures(self) -> list[str]:
        rows = enumerate(zip(self.success, self.gain, self.mean_damage_to_caster, strict=True))
        lines = [
            f"{n:>6}  {percent(success):>6}  {percent(gain):>6}  {cost:>11.2f}" for n, (success, gain, cost) in rows
        ]
        return ["Points    Cast    Gain  Mean damage", *lines]


@frozen(kw_only=True)
class MatrixOdds(Odds):
    """Every duel among some figures. In each array, the row attacks first and the column defends."""

    names: tuple[str, ...]
    duels: tuple[tuple[DuelOdds, ...], ...]

    @property
    def attacker_wins(self) -> NDArray[np.float64]:
        """The chance that the row wins."""
        return self._array("attacker_wins")

    @property
    def defender_wins(self) -> NDArray[np.float64]:
        """The chance that the column wins."""
        return self._array("defender_wins")

    @property
    def both_fall(self) -> NDArray[np.float64]:
        """The chance that both fall."""
        return self._array("both_fall")

    @property
    def stalemate(self) -> NDArray[np.float64]:
        """The chance that neither ever does."""
        return self._array("stalemate")

    def interval(self, name: str) -> tuple[Any, Any]:
        """Arrays of the low ends, and of the high ends, of a chance's 95% confidence intervals."""
        ends = np.array([[duel.interval(name) for duel in row] for row in self.duels])
        return ends[..., 0], ends[..., 1]

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each duel, ready for `pandas.DataFrame`. `low` and `high` are those of `attacker_wins`."""
        return [
            {"attacker": attacker, "defender": defender}
            | {name: getattr(duel, name) for name in (*DuelOdds._CHANCES, "mean_exchanges")}
            | dict(zip(("low", "high"), interval(duel.attacker_wins, duel.trials), strict=True))
            for attacker, row in zip(self.names, self.duels, strict=True)
            for defender, duel in zip(self.names, row, strict=True)
        ]

    def to_array(self) -> NDArray[np.float64]:
        """`attacker_wins`."""
        return self.attacker_wins

    def to_dict(self) -> dict[str, Any]:
        """All of it, as plain values for JSON."""
        shared = {field.name: as_plain(getattr(self, field.name)) for field in fields(Odds)}
        arrays = {name: self._array(name).tolist() for name in DuelOdds._CHANCES}
        low, high = self.interval("attacker_wins")
        return shared | {
            "names": list(self.names),
            **arrays,
            "intervals": {"attacker_wins": [low.tolist(), high.tolist()]},
        }

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw `attacker_wins` as a heat map. Needs the `plot` extra."""
        return pictures.grid(self.attacker_wins, self._texts(), self.names, ax)

    def _array(self, name: str) -> NDArray[np.float64]:
        return np.array([[getattr(duel, name) for duel in row] for row in self.duels])

    def _texts(self) -> list[list[str]]:
        return [[percent(duel.attacker_wins, exact=duel.trials is None) for duel in row] for row in self.duels]

    def _figures(self) -> list[str]:
        labels = [f"{number:>2} {name}" for number, name in enumerate(self.names, 1)]
        rows = [[str(number) for number in range(1, len(labels) + 1)], *self._texts()]
        pad = max(map(len, labels))
        return [
            f"{label:<{pad}}" + "".join(f"{text:>7}" for text in row)
            for label, row in zip(["", *labels], rows, strict=True)
        ]
