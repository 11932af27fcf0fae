"""Chances, their confidence intervals, and how to print them."""

import math
from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from attrs import frozen

from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes
    from numpy.typing import NDArray

Z_95 = 1.959963984540054
_NEARLY_ONE = math.nextafter(1.0, 0.0)


def share(part: float, rest: float) -> float:
    """The chance of `part` against `rest`. It is 1 only if there is no rest at all, however small."""
    return min(part / (part + rest), _NEARLY_ONE) if rest else 1.0


def interval(chance: float, trials: int | None) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest at and near 0 and 1."""
    if trials is None:
        return chance, chance
    spread = Z_95**2 / trials
    middle = (chance + spread / 2) / (1 + spread)
    half = math.sqrt(chance * (1 - chance) * spread + spread**2 / 4) / (1 + spread)
    return max(min(middle - half, chance), 0.0), min(max(middle + half, chance), 1.0)


def mean_interval(mean: float, deviation: float, trials: int | None) -> tuple[float, float]:
    half = Z_95 * deviation / math.sqrt(trials) if trials else 0.0
    return mean - half, mean + half


def percent(chance: float, *, exact: bool = True, decimals: int = 1) -> str:
    """A chance in words. Only what is certain prints as 0% or 100%, and nothing sampled is certain."""
    if exact and chance in (0, 1):
        return f"{chance:.0%}"
    least = 10.0 ** -(decimals + 2)
    sign = "<" if chance < least else ">" if chance > 1 - least else ""
    return f"{sign}{min(max(chance, least), 1 - least):.{decimals}%}"


def decimals_for(chance: float, trials: int) -> int:
    """Enough decimals of a percentage to tell a sampled chance, other than 0 or 1, from both ends of its interval."""
    low, high = interval(chance, trials)
    gap = min(chance - low, high - chance)
    return max(math.ceil(-math.log10(100 * gap)), 1)


@frozen(kw_only=True)
class Distribution:
    """The chance of each value. The mean and `at_least` need the values to be numbers."""

    values: tuple[Any, ...]
    weights: tuple[float, ...]
    """In proportion to the chances: trials if it was sampled."""
    trials: int | None = None
    """None if it is exact."""

    @classmethod
    def of(cls, weighted: Iterable[tuple[Hashable, float]], trials: int | None = None) -> "Distribution":
        merged: dict[Any, float] = {}
        for value, weight in weighted:
            if weight:
                merged[value] = merged.get(value, 0) + weight
        values = sorted(merged) if all(isinstance(value, int | float) for value in merged) else list(merged)
        return cls(values=tuple(values), weights=tuple(merged[value] for value in values), trials=trials)

    @property
    def chances(self) -> tuple[float, ...]:
        """The chance of each of `values`."""
        total = sum(self.weights)
        return tuple(min(weight / total, _NEARLY_ONE) for weight in self.weights) if self.weights[1:] else (1.0,)

    @property
    def mean(self) -> float:
        """The average value."""
        return math.fsum(value * chance for value, chance in zip(self._numbers(), self.chances, strict=True))

    def probability(self, value: object) -> float:
        """The chance of exactly this value."""
        return self._chance_of([each == value for each in self.values])

    def at_least(self, value: float) -> float:
        """The chance of this value or a higher one."""
        return self._chance_of([each >= value for each in self._numbers()])

    def fraction(self, value: object) -> Fraction:
        """The chance of a value as a fraction. It is exact for what `odds.of` enumerates."""
        weights = [Fraction(weight) for weight in self.weights]
        return sum(weight for each, weight in zip(self.values, weights, strict=True) if each == value) / Fraction(
            sum(weights)
        )

    def interval(self, value: object) -> tuple[float, float]:
        """The 95% confidence interval of `probability(value)`."""
        return interval(self.probability(value), self.trials)

    @property
    def mean_interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the mean."""
        mean = self.mean
        variance = sum((value - mean) ** 2 * chance for value, chance in zip(self.values, self.chances, strict=True))
        return mean_interval(mean, math.sqrt(variance), self.trials)

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each value, ready for `pandas.DataFrame`."""
        rows = [
            (value, chance, *interval(chance, self.trials))
            for value, chance in zip(self.values, self.chances, strict=True)
        ]
        return [dict(zip(("value", "probability", "low", "high"), row, strict=True)) for row in rows]

    def to_array(self) -> "NDArray[np.float64]":
        """An array of (value, probability) rows."""
        import numpy as np

        return np.column_stack([self._numbers(), self.chances]).astype(np.float64)

    def plot(self, ax: "Axes | None" = None, *, label: str = "Value") -> "Axes":
        """Draw it as bars. Needs the `plot` extra."""
        from frostgrave_rules.chance import pictures

        return pictures.bars(self.to_records(), ax, label)

    def histogram(self, width: int = 30) -> str:
        """Draw it as text."""
        labels, tallest = [str(value) for value in self.values], max(self.weights)
        pad = max(map(len, labels))
        rows = [
            f"{label:>{pad}} {percent(chance, exact=self.trials is None):>6} {'#' * round(width * weight / tallest)}"
            for label, chance, weight in zip(labels, self.chances, self.weights, strict=True)
        ]
        return "\n".join(row.rstrip() for row in rows)

    def _chance_of(self, chosen: list[bool]) -> float:
        part = sum(weight for weight, it in zip(self.weights, chosen, strict=True) if it)
        return share(part, sum(weight for weight, it in zip(self.weights, chosen, strict=True) if not it))

    def _numbers(self) -> tuple[float, ...]:
        for value in self.values:
            if not isinstance(value, int | float):
                raise BadArgument(f"this needs a distribution of numbers, and {shown(value)} is not one")
        return self.values
