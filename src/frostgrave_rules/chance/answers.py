"""What every answer about odds has. An exact answer and a sampled one have the same type."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from attrs import fields, frozen, has
from numpy.typing import NDArray

from frostgrave_rules._names import match
from frostgrave_rules.chance.distribution import Distribution, decimals_for, interval, percent


@frozen(kw_only=True)
class Odds:
    """What every answer has."""

    question: str
    trials: int | None = None
    """None if the answer is exact."""
    seed: int | None = None
    """The seed that repeats a sampled answer."""
    working: tuple[str, ...] = ()
    """The rolls and modifiers behind it."""
    notes: tuple[str, ...] = ()
    """What it assumes."""
    unmodelled: tuple[str, ...] = ()
    """Rules that come into it but that the engine did not apply."""

    _CHANCES: ClassVar[dict[str, str]] = {}
    _DISTRIBUTIONS: ClassVar[dict[str, str]] = {}

    def interval(self, name: str) -> tuple[float, float]:
        """The 95% confidence interval of a chance such as "kill". For an exact answer, both ends are the chance."""
        rows = {row["measure"]: row for row in self.to_records()}
        row = rows[match("measure", name, rows)]
        return row["low"], row["high"]

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each chance and mean, with its interval, ready for `pandas.DataFrame`."""
        return [dict(zip(("measure", "value", "low", "high"), row, strict=True)) for row in self._measures()]

    def to_array(self) -> NDArray[np.float64]:
        """The values of `to_records`, in the same order."""
        return np.array([row[1] for row in self._measures()], dtype=np.float64)

    def to_dict(self) -> dict[str, Any]:
        """All of it, as plain values for JSON."""
        plain = {
            field.name: as_plain(getattr(self, field.name)) for field in fields(type(self)) if field.name[0] != "_"
        }
        return plain | {"intervals": {name: [low, high] for name, _, low, high in self._measures()}}

    def explain(self) -> str:
        """The answer as text, with its working and its assumptions."""
        how = "exact" if self.trials is None else f"{self.trials:,} trials, seed {self.seed}, 95% intervals"
        remarks = [*self.working, *self.notes, *[f"Not modelled: {rule}" for rule in self.unmodelled]]
        parts = [f"{self.question} ({how})", "\n".join(self._figures()), *self._histograms(), "\n".join(remarks)]
        return "\n\n".join(part for part in parts if part)

    def __str__(self) -> str:
        return self.explain()

    def _measures(self) -> Iterator[tuple[str, float, float, float]]:
        for name in self._CHANCES:
            yield name, getattr(self, name), *interval(getattr(self, name), self.trials)
        for name in self._DISTRIBUTIONS:
            distribution: Distribution = getattr(self, name)
            yield f"{name}.mean", distribution.mean, *distribution.mean_interval

    def _labels(self) -> dict[str, str]:
        return self._CHANCES

    def _figures(self) -> list[str]:
        return self._lines([(label, getattr(self, name)) for name, label in self._labels().items()])

    def _lines(self, chances: list[tuple[str, float]]) -> list[str]:
        pad = max([len(label) for label, _ in chances], default=0)
        if self.trials is None:
            return [f"{label:<{pad}}  {percent(chance):>6}" for label, chance in chances]
        # A chance that was never seen, or always, would ask for many more digits than the rest need.
        decimals = max([decimals_for(chance, self.trials) for _, chance in chances if 0 < chance < 1], default=1)
        lines = []
        for label, chance in chances:
            seen, low, high = (
                percent(each, exact=False, decimals=decimals) for each in (chance, *interval(chance, self.trials))
            )
            lines.append(f"{label:<{pad}}  {seen:>{5 + decimals}}  ({low} to {high})")
        return lines

    def _histograms(self) -> list[str]:
        shown = {label: getattr(self, name) for name, label in self._DISTRIBUTIONS.items()}
        return [
            f"{label}: {each.mean:.2f} on average\n{each.histogram()}"
            for label, each in shown.items()
            if each.values != (0,)
        ]


def as_plain(value: Any) -> object:
    if isinstance(value, Distribution):
        named = any(isinstance(each, str) for each in value.values)
        return {
            "mean": None if named else value.mean,
            "values": list(value.values),
            "probabilities": list(value.chances),
        }
    if has(type(value)):
        return {field.name: as_plain(getattr(value, field.name)) for field in fields(type(value))}
    return [as_plain(each) for each in value] if isinstance(value, tuple) else value
