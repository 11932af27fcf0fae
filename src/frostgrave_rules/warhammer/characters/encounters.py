"""What adventurers meet and find, and how it is aligned."""

from typing import Any

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import checked_key, key, match
from frostgrave_rules.chance.dice import D20, DiceLike, Die
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.creatures import creature_named
from frostgrave_rules.warhammer.magic.written import as_read, rolled, row_of
from frostgrave_rules.warhammer.results import D100, TWO_D6, Outcome, Throw, modifiers, roll
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_SPECIAL = "A special encounter is of the Gamesmaster's devising."
_WEAPONS = 50
"""The treasure chart's weapons end here, and its money follows."""


@frozen(kw_only=True)
class Treasure(Outcome):
    """A find. For money, `number` is the coins."""

    form: str = ""
    """Which kind of it, where the chart rolls again."""


def encounter(place: str, *, dice: DiceLike, check: bool = True, rules: Ruleset | None = None) -> Outcome:
    """A day's encounter out of doors, or a turn's underground. There, `check=False` skips the 12 that it needs."""
    places, chance = data.read("encounters")["place"], Chance.of(dice, None)
    name = match("place", place, places)
    chart = as_read(places[name], checked_rules(rules))
    underground = chart.get("underground", False)
    if not _checks.switch("check", check) and not underground:
        raise BadArgument(f"only an underground chart has a check to skip, and {name} is out of doors")
    if underground and check and not Throw("", "an encounter", 12, die=TWO_D6).passes(chance):
        return Outcome(outcome="none", events=tuple(chance.log))
    score = roll(chance, "", name, D100)
    amount, met = _row(chart, score if underground else score % 100)
    number = rolled(chance, met, "number", amount)
    return Outcome(outcome=met, number=number, events=tuple(chance.log), unmodelled=left_of(met))


def _row(chart: dict[str, Any], score: int) -> tuple[str, str]:
    if score in chart.get("special_on", ()):
        return "0", "special"
    return next((amount, met) for top, amount, met in chart["rows"] if score <= top)


def left_of(met: str) -> tuple[str, ...]:
    """What the Gamesmaster must settle about a result of an encounter chart."""
    written = data.read("encounters")
    if met in written["unlisted"]:
        return (f"Our text has no profile for a {met}.",)
    if met in written["unspecified"]:
        return (f"The chart does not say which kind of {met}.",)
    return (_SPECIAL,) * (met == "special")


def treasure(kind: str = "any", *, dice: DiceLike) -> Treasure:
    """A roll on the chart of enchanted objects and treasure, for "any" find, a "weapon" or "money"."""
    kind, chance = match("kind of treasure", kind, ("any", "weapon", "money")), Chance.of(dice, None)
    if kind == "money":
        score = roll(chance, "", "treasure", D20, modifiers((_WEAPONS, "money only")))
    else:
        score = roll(chance, "", "treasure", D100, read=int if kind == "any" else lambda whole: (whole + 1) // 2)
    row = next(each for each in data.read("treasure")["row"] if score <= each["upto"])
    name, form = row.get("name", ""), ""
    if forms := row.get("forms"):
        form = roll(chance, name, "kind", Die(1, max(forms.values())), read=lambda score: row_of(forms, score))
    number = rolled(chance, name, "number", row.get("number", "1"))
    found, form, left = name or form, form if name else "", (row["left"],) if "left" in row else ()
    return Treasure(outcome=found, form=form, number=number, events=tuple(chance.log), unmodelled=left)


def random_alignment(creature: str, *, dice: DiceLike, rules: Ruleset | None = None) -> Outcome:
    """The alignment of a creature that is met."""
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    row = as_read(_alignment_row(creature, rules), rules)
    spans = row["spans"]
    if len(spans) == 1:
        return Outcome(outcome=next(iter(spans)))
    found = roll(chance, row["name"], "alignment", D100, read=lambda score: row_of(spans, score))
    return Outcome(outcome=found, events=tuple(chance.log))


def _alignment_row(creature: str, rules: Ruleset) -> dict[str, Any]:
    """The row of that name; or else the creature's own, before that of its kind."""
    rows: list[dict[str, Any]] = data.read("alignments")["row"]
    wanted = checked_key("creature", creature)
    for row in rows:
        if wanted in map(key, (row["name"], *row.get("aliases", ()))):
            return row
    kind = creature_named(creature, rules)
    for name in (kind.name, *kind.kinds):
        for row in rows:
            if name in (row["name"], *row.get("of", ())):
                return row
    raise BadArgument(f"the chart of alignments has no row for a {kind.name}")
