"""The ruleset: how the text's contradictions are read, and what the players supply from their own book."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match, shown
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer import data

Reading: TypeAlias = str | bool
Chart: TypeAlias = tuple[tuple[int, ...], ...]
LEVELS = 10


class MissingValue(BadArgument):
    """A rule needs something that our text lacks. `name` is what to supply it as."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


@frozen(kw_only=True, cache_hash=True)
class Ruleset:
    """One group's reading of the book. Make it with `ruleset`."""

    options: tuple[tuple[str, Reading], ...] = ()
    """Those that are not at their default."""
    values: tuple[tuple[str, int], ...] = ()
    """The lost values that were supplied."""
    attack_chart: Chart | None = None
    """The score to hit, by the attacker's Weaponskill and then the defender's. None means the stand-in."""

    def option(self, name: str) -> Reading:
        """An option's value. It raises `MissingValue` for one that has no default and was not set."""
        known = data.read("options")
        name = name if name in known else match("option", name, known)
        asked = known[name]
        found: Reading | None = dict(self.options).get(name, None if asked.get("asked") else asked["values"][0])
        if found is None:
            values = ", ".join(asked["values"])
            raise MissingValue(f"{asked['question']} {asked['reason']} Set the option {name} to one of: {values}", name)
        return found

    def value(self, name: str) -> int:
        """A lost value. It raises `MissingValue` if it was not supplied."""
        name = match("lost value", name, data.read("lost"))
        if (found := dict(self.values).get(name)) is None:
            raise MissingValue(
                f'our text lacks the value "{name}"; supply it from your book, as values={{"{name}": ...}} '
                "or under [values] in a ruleset file",
                name,
            )
        return found


def ruleset(
    *, attack_chart: Iterable[Iterable[int]] | None = None, values: Mapping[str, int] | None = None, **options: Reading
) -> Ruleset:
    """A ruleset with your book's Attack Chart (ten rows of ten), any lost `values` by name, and options."""
    chosen = _once("option", [_option(name, value) for name, value in options.items()])
    known = data.read("options")
    return Ruleset(
        options=tuple(each for each in chosen if known[each[0]].get("asked") or each[1] != known[each[0]]["values"][0]),
        values=_values({} if values is None else values),
        attack_chart=None if attack_chart is None else _chart(attack_chart),
    )


def checked_rules(rules: object) -> Ruleset:
    """From a user's `rules=`."""
    if rules is None:
        return Ruleset()
    if not isinstance(rules, Ruleset):
        raise BadArgument(f"rules must come from warhammer.ruleset(), not be {shown(rules)}")
    return rules


def _option(name: str, value: object) -> tuple[str, Reading]:
    name = match("option", name, data.read("options"))
    values = data.read("options")[name]["values"]
    return name, _checks.switch(name, value) if isinstance(values[0], bool) else match(
        f"value for {name}", value, values
    )


def _values(given: object) -> tuple[tuple[str, int], ...]:
    if not isinstance(given, Mapping):
        raise BadArgument(f"values must be a table of names and numbers, not {shown(given)}")
    lost = data.read("lost")
    named = [(match("lost value", name, lost), value) for name, value in given.items()]
    return _once("value", [(name, _checks.whole(name, value, *lost[name])) for name, value in named])


def _once(what: str, pairs: list[tuple[str, _checks.T]]) -> tuple[tuple[str, _checks.T], ...]:
    names = [name for name, _ in pairs]
    if twice := [name for name in names if names.count(name) > 1]:
        raise BadArgument(f"the {what} {twice[0]} is given twice")
    return tuple(sorted(pairs, key=lambda pair: pair[0]))


def _chart(given: Iterable[Iterable[int]]) -> Chart:
    rows = [_checks.several("a row of attack_chart", row, 100) for row in _checks.several("attack_chart", given, 100)]
    if len(rows) != LEVELS:
        raise BadArgument(
            f"attack_chart needs a row for each attacker's Weaponskill from 1 to 10, not {len(rows)} rows"
        )
    for level, row in enumerate(rows, 1):
        if len(row) != LEVELS:
            raise BadArgument(f"row {level} of attack_chart needs a score for each of 10 defenders, not {len(row)}")
    return tuple(
        tuple(_checks.whole(f"a score in row {level} of attack_chart", score, -10, 20) for score in row)
        for level, row in enumerate(rows, 1)
    )
