"""What `diff` gives back."""

from typing import Any

from attrs import asdict, astuple, frozen

from frostgrave_rules.chance.distribution import percent
from frostgrave_rules.interpret.writing import written

_MOST_SHOWN = 6


@frozen(kw_only=True)
class Shift:
    """One value under each of the two rulesets."""

    what: str
    first: Any
    second: Any

    def __str__(self) -> str:
        return f"{self.what}: {written(self.first)} -> {written(self.second)}"


@frozen(kw_only=True)
class Difference:
    """A situation that comes out differently."""

    name: str
    source: str
    """The file that it came from, if any."""
    options: tuple[str, ...]
    """The options that it turns on; "edition" or "books" where it is their entries that differ."""
    needs: tuple[str, ...] = ()
    """Other options that it sets, and without which it would not differ."""
    shifts: tuple[Shift, ...]
    case: str
    """The text of a case that pins the second ruleset's reading, ready to save."""

    def explain(self, *, with_case: bool = True) -> str:
        """What moved, and the case."""
        lines = [f"{self.source}: {self.name}" if self.source else self.name]
        lines += [f"  only with {', '.join(self.needs)}"] if self.needs else []
        lines += [f"  {shift}" for shift in self.shifts[:_MOST_SHOWN]]
        lines += [f"  and {len(self.shifts) - _MOST_SHOWN} more"] if self.shifts[_MOST_SHOWN:] else []
        return "\n".join(lines + (["", self.case.rstrip()] if with_case else []))

    def __str__(self) -> str:
        return self.explain()


@frozen(kw_only=True)
class Diff:
    """How two rulesets differ in play."""

    settings: tuple[Shift, ...]
    differences: tuple[Difference, ...]
    """Empty when no result changes."""
    matchups: tuple[Shift, ...] = ()
    """Chances, those that move most first."""
    figures: tuple[Shift, ...] = ()
    """Each figure's average chance of winning a duel against the others, cheapest first."""
    campaign: tuple[Shift, ...] = ()
    """A player's means after a campaign, where an option of the campaign differs."""
    searched: tuple[str, ...]

    def explain(self, *, most: int = 10) -> str:
        """The differences, the `most` matchups that move furthest, and what was searched."""
        parts = ["\n".join(map(str, self.settings)) or "The two rulesets are the same."]
        parts += [each.explain(with_case=not each.source) for each in self.differences]
        parts += [] if self.differences or self.campaign else ["No result changes."]
        if self.matchups:
            parts.append(_table("The odds that move most", self.matchups[:most]))
        if self.figures:
            parts.append(_table("Average chance of winning a duel against the others", self.figures))
        if self.campaign:
            parts.append("\n  ".join(["A player's average after a campaign:", *map(str, self.campaign)]))
        return "\n\n".join([*parts, f"Searched: {'; '.join(self.searched)}."])

    def __str__(self) -> str:
        return self.explain()

    def to_dict(self) -> dict[str, Any]:
        """All of it, as plain values for JSON."""
        return asdict(self)


def _table(title: str, shifts: tuple[Shift, ...]) -> str:
    pad = max(len(shift.what) for shift in shifts)
    rows = [
        f"  {what:<{pad}}  {percent(first):>6} -> {percent(second):>6}  {100 * (second - first):+5.1f}"
        for what, first, second in map(astuple, shifts)
    ]
    return "\n".join([f"{title} (and the change in points):", *rows])
