"""Searches for the smallest situations that tell two rulesets apart, and ranks the odds that move."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any

from frostgrave_rules import _checks
from frostgrave_rules._names import key
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.interpret import situations
from frostgrave_rules.interpret.calls import NAMES, ONE_FIGURE, SEVERAL_FIGURES
from frostgrave_rules.interpret.cases import Case, shipped_cases
from frostgrave_rules.interpret.differences import Diff, Shift
from frostgrave_rules.interpret.pairs import Found, Pair, as_table
from frostgrave_rules.interpret.recording import described
from frostgrave_rules.interpret.running import Roster
from frostgrave_rules.interpret.writing import written
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.storage.tables import Table

MOST_FIGURES = 100
_HEADLINES = ("attacker_wins", "kill", "hit", "takes_effect", "success")


def duellists(given: Iterable[FigureLike] | None, rules: Ruleset) -> list[Figure]:
    soldiers = [each for each in rules.content.figures if each.kind is FigureKind.SOLDIER]
    listed = soldiers if given is None else _checks.several("figures", given, MOST_FIGURES)
    if len(listed) < 2:
        raise BadArgument("figures must hold at least two, so that there is a duel")
    return sorted((as_figure(each, rules) for each in listed), key=lambda each: each.type.cost or 0)


def _under(rules: Ruleset, figures: list[Figure], first: Ruleset) -> list[Figure]:
    """The same figures as another edition has them."""
    if rules.edition == first.edition:
        return figures
    return [Roster({}, rules).read("figure", described(each, first)) for each in figures]


def search(pair: Pair, figures: list[Figure]) -> Diff:
    if not pair.settings:
        return Diff(settings=(), differences=(), searched=("nothing, as there is nothing to find",))
    cases = shipped_cases()
    shipped = [as_table(case) for case in cases if _is_worth_trying(case, pair)]
    for table in shipped:  # a case that pins an option in question would hide the difference
        table["options"] = {name: value for name, value in table.get("options", {}).items() if name not in pair.options}
    named = [described(each, pair.first) for each in figures]
    groups = {"duels between figures": list(situations.duels(named))} | situations.generated(pair.first.content)
    made = [{"step": [step]} for steps in groups.values() for step in steps]
    intervals = list(situations.between_games(pair.first.content))
    found = [each for table in made + intervals + shipped if (each := pair.attempt(table))]
    examples = list(_examples(pair, found))
    twins = [each for example in examples if (twin := _as_odds(example.table)) and (each := pair.attempt(twin))]
    outlook, how = _outlook(pair, cases)
    return Diff(
        settings=pair.settings,
        differences=tuple(pair.difference(each, name, "") for name, each in _named(examples).items()),
        matchups=_matchups(found + twins),
        figures=_averages(pair, figures),
        campaign=outlook,
        searched=(
            f"{len(shipped)} shipped cases",
            *[f"{len(steps)} {what}" for what, steps in groups.items()],
            f"{len(intervals)} games' aftermaths",
            *how,
        ),
    )


def _outlook(pair: Pair, cases: Iterable[Case]) -> tuple[tuple[Shift, ...], tuple[str, ...]]:
    """An option is the campaign's if a shipped case between games sets it."""
    if all(pair.options.keys().isdisjoint(case.setting.get("options", ())) for case in cases if case.between_games):
        return (), ()
    from frostgrave_rules.interpret import outlooks

    return outlooks.shifts(pair), (outlooks.SEARCHED,)


def _is_worth_trying(case: Case, pair: Pair) -> bool:
    """A matrix would repeat the duels; a game or another book counts only if it sets an option in question."""
    pinned = "edition" in case.setting or not set(case.setting.get("books", ())) <= set(pair.second.books)
    if pinned and pair.content:
        return False
    if case.on_table or case.between_games or pinned:
        return not pair.options.keys().isdisjoint(case.setting.get("options", ()))
    return all(step.call.name != "matrix" for step in case.steps)


def _examples(pair: Pair, found: list[Found]) -> Iterator[Found]:
    """The smallest example for each call and each set of options that is not already explained by fewer."""
    chosen: list[tuple[str, set[str]]] = []
    for each in sorted(found, key=lambda each: ("options" in each.table, situations.size(each.table))):
        call = each.case.steps[each.changes[0].step].call
        family = "on the table" if each.case.on_table else f"{call.kind} {call.name}"
        family = "any" if pair.content else family  # editions differ in so much that one example of each is enough
        explained = {name for other, causes in chosen if other == family for name in causes}
        if explained and explained.issuperset(pair.suspects):
            continue
        if explained and pair.content and pair.is_explained(each, explained):
            continue
        causes = set(pair.causes(each))
        if not explained or not explained.issuperset(causes):
            chosen.append((family, causes))
            yield each if each.case.on_table or each.case.between_games else _shrunk(pair, each, causes)


def _shrunk(pair: Pair, found: Found, causes: set[str]) -> Found:
    plain, refused = situations.plainest(pair.first.content), any(each.path == "error" for each in found.changes)
    for table in situations.smaller(found.table, plain):
        less = pair.attempt(table)
        if less and refused == any(each.path == "error" for each in less.changes) and set(pair.causes(less)) == causes:
            return _shrunk(pair, less, causes)
    return found


def _as_odds(table: Table) -> Table | None:
    """The same situation as a question of odds."""
    *earlier, last = table["step"]
    if earlier or last.get("resolve") not in NAMES["odds"]:
        return None
    arguments = {name: value for name, value in last.items() if name not in ("resolve", "dice", "choices")}
    return table | {"step": [{"odds": "duel" if last["resolve"] == "fight" else last["resolve"], **arguments}]}


def _named(examples: list[Found]) -> dict[str, Found]:
    """No two alike, so that the cases can be saved in one file."""
    named: dict[str, Found] = {}
    for each in examples:
        title = _title(each)
        named[f"{title} (example {len(named) + 1})" if title in named else title] = each
    return named


def _title(found: Found) -> str:
    step = found.case.steps[found.changes[0].step]
    roster = {key(name): given for name, given in found.table.get("roster", {}).items()}

    def labels(value: Any) -> str:
        listed = value if isinstance(value, list) else [value]
        return " and ".join(_label(roster.get(key(each), each) if isinstance(each, str) else each) for each in listed)

    parts = [
        labels(value)
        if name in (*ONE_FIGURE, "spell", "item", "attackers", "defenders", "shooters")
        else f"{name} {labels(value) if isinstance(value, str) or name in SEVERAL_FIGURES else written(value)}"
        for name, value in step.arguments.items()
    ]
    where = "between games" if found.case.between_games else "on the table"
    return f"{'odds of ' * (step.call.kind == 'odds')}{step.call.name}: {', '.join(parts) or where}"


def _label(given: Any) -> str:
    if not isinstance(given, dict):
        return str(given)
    listed = [each for name in ("traits", "items", "effects", "injuries") for each in given.get(name, ())]
    numbers = [f"{name} {value}" for name, value in (given.get("stats", {}) | given).items() if type(value) is int]
    return " + ".join([given.get("called") or given["name"], *listed, *numbers])


def _matchups(found: list[Found]) -> tuple[Shift, ...]:
    shifts: dict[tuple[float, float], Shift] = {}
    for each in found:
        moved = {path: (a, b) for _, path, a, b in each.changes if isinstance(a, float) and isinstance(b, float)}
        headline = next((path for path in _HEADLINES if path in moved), None)
        if headline and "options" not in each.table and len(each.case.steps) == 1:
            what = f"{_title(each).removeprefix('odds of ')} ({headline.replace('_', ' ')})"
            first, second = moved[headline]
            # Situations that the rules cannot tell apart are listed once.
            shifts.setdefault((round(first, 9), round(second, 9)), Shift(what=what, first=first, second=second))
    return tuple(sorted(shifts.values(), key=lambda shift: -round(abs(shift.second - shift.first), 9)))


def _averages(pair: Pair, figures: list[Figure]) -> tuple[Shift, ...]:
    from frostgrave_rules import odds

    matrices = [odds.matrix(_under(rules, figures, pair.first), rules=rules) for rules in (pair.first, pair.second)]
    first, second = (each.attacker_wins.tolist() for each in matrices)
    shifts = [
        Shift(
            what=figure.name if figure.type.cost is None else f"{figure} ({figure.type.cost}gc)",
            first=fmean(first[row][:row] + first[row][row + 1 :]),
            second=fmean(second[row][:row] + second[row][row + 1 :]),
        )
        for row, figure in enumerate(figures)
    ]
    return tuple(shifts) if any(abs(shift.second - shift.first) > 1e-9 for shift in shifts) else ()
