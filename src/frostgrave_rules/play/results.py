"""What matches give back."""

from collections.abc import Iterator
from math import sqrt
from typing import Any

from attrs import asdict, frozen

from frostgrave_rules.chance.distribution import interval, mean_interval, percent
from frostgrave_rules.play.jobs import Failure

Row = dict[str, Any]

_FAILURES_SHOWN = 10
_RATES = {"win": "Wins", "draw": "Draws", "loss": "Losses"}
_MEANS = {"treasure": "Treasure", "casualties": "Casualties"}


@frozen(kw_only=True)
class Average:
    """A count's mean and standard deviation over the finished games."""

    mean: float
    deviation: float


@frozen(kw_only=True)
class Survival:
    """In how many of the finished games a figure was not taken out of action."""

    id: str
    name: str
    survived: int


@frozen(kw_only=True)
class Side:
    """How one warband fared in a match. The averages are None if no game finished."""

    name: str
    bot: str
    wins: int
    treasure: Average | None
    casualties: Average | None
    figures: tuple[Survival, ...]


@frozen(kw_only=True)
class Match:
    """Many games between two warbands. Rates and averages are of the finished games alone."""

    sides: tuple[Side, Side]
    scenario: str
    seed: int
    asked: int
    """How many games were asked for."""
    draws: int
    truncated: int
    """How many reached the turn limit, which is no result."""
    failures: tuple[Failure, ...] = ()
    stopped: str = ""
    """Why it ended early, if it did."""
    unmodelled: tuple[str, ...] = ()
    """Rules that came into a game but that the engine did not apply."""

    @property
    def wins(self) -> tuple[int, int]:
        """How many games each warband won."""
        return self.sides[0].wins, self.sides[1].wins

    @property
    def finished(self) -> int:
        """How many games had a result."""
        return sum(self.wins) + self.draws

    @property
    def games(self) -> int:
        """How many were played: the finished and the truncated."""
        return self.finished + self.truncated

    def to_records(self) -> list[Row]:
        """A row for each rate and mean, with its 95% interval, for `pandas.DataFrame`; no rows if no game finished."""
        return [
            {"side": index, "warband": side.name, "measure": measure, "figure": figure}
            | dict(zip(("value", "low", "high"), numbers, strict=True))
            for index, side in enumerate(self.sides if self.finished else ())
            for measure, figure, numbers in self._measures(side)
        ]

    def to_dict(self) -> dict[str, Any]:
        """All of it, as plain values for JSON."""
        more = {"games": self.games, "finished": self.finished, "wins": list(self.wins)}
        return {**more, **_plain(asdict(self))} | {"measures": self.to_records(), "notes": [self._caveat()]}

    def explain(self) -> str:
        """The answer as text, with what it leaves out."""
        first, second = self.sides
        head = f"{first.name} against {second.name} ({self._setting()})"
        blocks = [self._block(index) for index in range(2)] if self.finished else ["No game finished."]
        return "\n\n".join([head, *blocks, "\n".join([*self._truncations(), *self._remarks(self.unmodelled)])])

    def __str__(self) -> str:
        return self.explain()

    def _measures(self, side: Side) -> Iterator[tuple[str, str | None, tuple[float | None, ...]]]:
        for measure, count in zip(_RATES, (side.wins, self.draws, sum(self.wins) - side.wins), strict=True):
            yield measure, None, self._rate(count)
        for measure in _MEANS:
            average: Average = getattr(side, measure)
            low, high = mean_interval(average.mean, average.deviation, self.finished)
            # Games that all agree say nothing of the spread.
            yield measure, None, (average.mean, *((max(0.0, low), high) if average.deviation else (None, None)))
        for figure in side.figures:
            yield "survival", figure.id, self._rate(figure.survived)

    def _rate(self, count: int) -> tuple[float, float, float]:
        return count / self.finished, *interval(count / self.finished, self.finished)

    def _rate_text(self, count: int) -> str:
        if not self.finished:
            return "no result"
        seen, low, high = (percent(each, exact=False) for each in self._rate(count))
        seen = {0: "none", self.finished: "all"}.get(count, seen)
        return f"{seen:>6}  ({low} to {high})"

    def _block(self, index: int) -> str:
        side = self.sides[index]
        counts = (side.wins, self.draws, self.sides[1 - index].wins)
        lines = list(zip(_RATES.values(), map(self._rate_text, counts), strict=True))
        for measure, _, (mean, low, high) in self._measures(side):
            if measure in _MEANS:
                lines.append(
                    (_MEANS[measure], f"{mean:6.2f}" + ("" if low is None else f"  ({low:.2f} to {high:.2f})"))
                )
        lines += [(f"{figure.name} survives", self._rate_text(figure.survived)) for figure in side.figures]
        return "\n".join([f"{side.name}, played by {side.bot}", *_aligned(lines, "  ")])

    def _setting(self) -> str:
        return f"{self.scenario}, {self.games:,} game{'s' * (self.games != 1)}, seed {self.seed}, 95% intervals"

    def _caveat(self) -> str:
        bots = " against ".join(side.bot for side in self.sides)
        return f"These are odds under these bots ({bots}); people play differently."

    def _truncations(self, whose: str = "") -> list[str]:
        text = (
            f"Truncated at the turn limit{whose}, and left out of every figure: {self.truncated:,} of {self.games:,}."
        )
        return [text] if self.truncated else []

    def _remarks(self, unmodelled: tuple[str, ...]) -> Iterator[str]:
        if self.stopped:
            done = self.games + len(self.failures)
            yield f"Stopped after {done:,} of {self.asked:,} games, as {self.stopped}."
        if self.failures:
            yield f"Failed, and left out of every figure: {len(self.failures):,}."
        for failure in self.failures[:_FAILURES_SHOWN]:
            yield f"  Game {failure.number} (seed {failure.seed}): {failure.error}"
        yield self._caveat()
        yield from (f"Not modelled: {rule}" for rule in unmodelled)


@frozen(kw_only=True)
class Comparison:
    """Two warbands' matches against a third, with the same seeds."""

    first: Match
    second: Match
    pairs: int
    """For how many seeds both games finished."""
    gained: int
    """In how many of those only the second warband won."""
    lost: int
    """In how many only the first did."""

    @property
    def difference(self) -> float | None:
        """The second warband's chance of winning less the first's; None if no pair finished."""
        return (self.gained - self.lost) / self.pairs if self.pairs else None

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the difference: Bonett and Price's, which has a width even if no pair differs."""
        if not self.pairs:
            return -1.0, 1.0
        count = self.pairs + 2
        up, down = (self.gained + 1) / count, (self.lost + 1) / count
        low, high = mean_interval(up - down, sqrt(up + down - (up - down) ** 2), count)
        return max(-1.0, low), min(1.0, high)

    @property
    def unmodelled(self) -> tuple[str, ...]:
        """Rules that came into a game of either match but that the engine did not apply."""
        return tuple(dict.fromkeys(self.first.unmodelled + self.second.unmodelled))

    def to_records(self) -> list[Row]:
        """Each match's rows, marked "first" or "second", and then a row for the difference."""
        rows = [{"match": name} | row for name in ("first", "second") for row in getattr(self, name).to_records()]
        low, high = self.interval
        last = {"match": "difference", "side": 0, "warband": self.second.sides[0].name, "measure": "win"}
        return [*rows, last | {"figure": None, "value": self.difference, "low": low, "high": high}]

    def to_dict(self) -> dict[str, Any]:
        """All of it, as plain values for JSON."""
        counts = {name: getattr(self, name) for name in ("pairs", "gained", "lost", "difference")}
        matches = {"first": self.first.to_dict(), "second": self.second.to_dict()}
        remarks = {"unmodelled": list(self.unmodelled), "notes": [self.first._caveat()]}
        return counts | {"interval": list(self.interval)} | matches | remarks

    def explain(self) -> str:
        """The answer as text, with what it leaves out."""
        first, second = self.first, self.second
        old, new = first.sides[0].name, second.sides[0].name
        new += " (variant)" * (old == new)
        head = f"{old} or {new}, against {first.sides[1].name} ({first._setting()})"
        rates = [(f"{old} wins", first._rate_text(first.wins[0])), (f"{new} wins", second._rate_text(second.wins[0]))]
        truncations = [*first._truncations(f" with {old}"), *second._truncations(f" with {new}")]
        remarks = [*truncations, *first._remarks(self.unmodelled)]
        return "\n\n".join([head, "\n".join(_aligned(rates)), self._verdict(old, new), "\n".join(remarks)])

    def __str__(self) -> str:
        return self.explain()

    def _verdict(self, old: str, new: str) -> str:
        if self.difference is None:
            return "No pair of games finished."
        low, high = self.interval
        better = new if low > 0 else old if high < 0 else None
        return (
            f"Difference for {new}: {100 * self.difference:+.1f} points ({100 * low:+.1f} to {100 * high:+.1f}), "
            f"from {self.pairs:,} pair{'s' * (self.pairs != 1)} of games.\n"
        ) + ("These games do not show which is better." if better is None else f"{better} wins more often.")


def _aligned(lines: list[tuple[str, str]], indent: str = "") -> list[str]:
    pad = max(len(label) for label, _ in lines)
    return [f"{indent}{label:<{pad}}  {text}" for label, text in lines]


def _plain(value: object) -> Any:
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value
