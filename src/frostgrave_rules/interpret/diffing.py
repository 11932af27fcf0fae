"""Finds where two rulesets give different results."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any, NamedTuple

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import key
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.errors import BadArgument, RulesError
from frostgrave_rules.interpret import situations
from frostgrave_rules.interpret.calls import NAMES, ONE_FIGURE
from frostgrave_rules.interpret.cases import SHIPPED, Case, case_files, read_cases, situation
from frostgrave_rules.interpret.comparing import Changed, Run, changes, run
from frostgrave_rules.interpret.differences import Diff, Difference, Shift
from frostgrave_rules.interpret.reaching import MISSING
from frostgrave_rules.interpret.recording import described
from frostgrave_rules.interpret.summaries import summary
from frostgrave_rules.interpret.writing import case_text, written
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.options import OPTIONS
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.storage.reading import PathLike
from frostgrave_rules.storage.tables import Table

MOST_FIGURES = 100
_HEADLINES = ("attacker_wins", "kill", "hit", "takes_effect", "success")


def diff(
    first: Ruleset,
    second: Ruleset,
    paths: PathLike | Iterable[PathLike] | None = None,
    *,
    figures: Iterable[FigureLike] | None = None,
) -> Diff:
    """Where two rulesets give different results.

    With `paths`, it lists the cases in them that change. Without, it searches the shipped cases and then generated
    situations, gives a minimal example of each difference, and ranks the matchups whose odds move most.

    Args:
        figures: Whose duels to rank in a search; by default, the soldiers'.
    """
    pair = _Pair(as_rules(first), as_rules(second))
    if paths is None:
        return _search(pair, _duellists(figures, pair.first))
    if figures is not None:
        raise BadArgument("figures are for a search, and cannot go with case files")
    cases = [case for path in case_files(paths) for case in read_cases(path)]
    found = [pair.difference(each, case.name, case.source) for case in cases if (each := pair.compare(case))]
    fixed = sum(not pair.options.keys().isdisjoint(case.setting.get("options", ())) for case in cases)
    note = f", {fixed} of which set these options for themselves" if fixed else ""
    return Diff(settings=pair.settings, differences=tuple(found), searched=(f"{len(cases)} cases{note}",))


class _Found(NamedTuple):
    case: Case
    first: Run
    second: Run
    changes: list[Changed]

    @property
    def table(self) -> Table:
        return _as_table(self.case)


def _as_table(case: Case) -> Table:
    """A case without its expectations, or the figures in its roster that it does not use."""
    steps = [step.as_table() for step in case.steps]
    names = {
        key(it)
        for step in steps
        for each in step.values()
        for it in (each if isinstance(each, list) else [each])
        if isinstance(it, str)
    }
    roster = {name: given for name, given in case.setting.get("roster", {}).items() if key(name) in names}
    return {name: value for name, value in (case.setting | {"roster": roster}).items() if value} | {"step": steps}


class _Pair:
    """The two rulesets."""

    def __init__(self, first: Ruleset, second: Ruleset) -> None:
        self.first, self.second = first, second
        values = {name: (getattr(first.options, name), getattr(second.options, name)) for name in OPTIONS}
        self.options = {name: pair for name, pair in values.items() if pair[0] != pair[1]}
        listed = {"edition": (first.edition, second.edition), "books": (first.books, second.books), **self.options}
        self.settings = tuple(Shift(what=name, first=a, second=b) for name, (a, b) in listed.items() if a != b)

    def compare(self, case: Case) -> _Found | None:
        runs = run(case, self.first), run(case, self.second)
        return _Found(case, *runs, found) if (found := changes(*runs)) else None

    def attempt(self, table: Table) -> _Found | None:
        """Compare a situation of our own making, which may be invalid or have dice that fit only one ruleset."""
        try:
            found = self.compare(situation(table))
        except RulesError:
            return None
        return found if found and found.first.dice_fit and found.second.dice_fit else None

    def causes(self, found: _Found) -> tuple[str, ...]:
        """The options that, put back singly, change what the second ruleset gives."""
        if len(self.options) < 2:
            return tuple(self.options)
        undone = {name: evolve(self.second.options, **{name: old}) for name, (old, _) in self.options.items()}
        runs = {name: run(found.case, evolve(self.second, options=options)) for name, options in undone.items()}
        return tuple(name for name, each in runs.items() if changes(each, found.second)) or tuple(self.options)

    def difference(self, found: _Found, name: str, source: str) -> Difference:
        table, many = found.table, len(found.case.steps) > 1
        own = table.get("options", {})
        shifts = [
            Shift(what=f"step {step + 1}: " * many + path, first=_frozen(first), second=_frozen(second))
            for step, path, first, second in found.changes
        ]
        return Difference(
            name=name,
            source=source,
            options=self.causes(found),
            needs=() if source else tuple(f"{option} = {written(value)}" for option, value in own.items()),
            shifts=tuple(shifts),
            case=case_text({"name": name} | self._pinned(found)),
        )

    def _pinned(self, found: _Found) -> Table:
        table, rules = found.table, found.second.rules
        options = rules.changed | {name: getattr(rules.options, name) for name in self.options}
        table |= {"edition": rules.edition, "books": list(rules.books), "options": options}
        steps = table.pop("step")[: len(found.second.played)]
        for number, (step, played) in enumerate(zip(steps, found.second.played, strict=True)):
            moved = {
                path: now for at, path, _, now in found.changes if at == number and path in found.second.values[at]
            }
            moved.pop("unused dice", None)
            step["dice"] = step.get("dice", [])[: len(played.step.dice) - played.unused_dice]
            step["expect"] = moved or summary(played.result, rules, whole=False)
        steps = [{name: value for name, value in step.items() if value != [] or name != "dice"} for step in steps]
        setting = {name: value for name, value in table.items() if value}
        return setting | (steps[0] if len(steps) == 1 else {"step": steps})


def _frozen(value: Any) -> Any:
    return "none" if value is MISSING else tuple(map(_frozen, value)) if isinstance(value, list) else value


def _duellists(given: Iterable[FigureLike] | None, rules: Ruleset) -> list[Figure]:
    soldiers = [each for each in rules.content.figures if each.kind is FigureKind.SOLDIER]
    listed = soldiers if given is None else _checks.several("figures", given, MOST_FIGURES)
    if len(listed) < 2:
        raise BadArgument("figures must hold at least two, so that there is a duel")
    return sorted((as_figure(each, rules) for each in listed), key=lambda each: each.type.cost or 0)


def _search(pair: _Pair, figures: list[Figure]) -> Diff:
    if not pair.settings:
        return Diff(settings=(), differences=(), searched=("nothing, as there is nothing to find",))
    cases = [case for path in case_files(SHIPPED) for case in read_cases(path)]
    # A matrix would only repeat the duels.
    shipped = [_as_table(case) for case in cases if all(step.call.name != "matrix" for step in case.steps)]
    for table in shipped:  # a case that pins an option in question would hide the difference
        table["options"] = {name: value for name, value in table.get("options", {}).items() if name not in pair.options}
    named = [described(each, pair.first) for each in figures]
    groups = {"duels between figures": list(situations.duels(named))} | situations.generated(pair.first.content)
    made = [{"step": [step]} for steps in groups.values() for step in steps]
    found = [each for table in made + shipped if (each := pair.attempt(table))]
    examples = list(_examples(pair, found))
    twins = [each for example in examples if (twin := _as_odds(example.table)) and (each := pair.attempt(twin))]
    return Diff(
        settings=pair.settings,
        differences=tuple(pair.difference(each, _title(each), "") for each in examples),
        matchups=_matchups(found + twins),
        figures=_averages(pair, figures),
        searched=(f"{len(shipped)} shipped cases", *[f"{len(steps)} {what}" for what, steps in groups.items()]),
    )


def _examples(pair: _Pair, found: list[_Found]) -> Iterator[_Found]:
    """The smallest example for each call and each set of options that is not already explained by fewer."""
    chosen: list[tuple[str, set[str]]] = []
    for each in sorted(found, key=lambda each: ("options" in each.table, situations.size(each.table))):
        call = each.case.steps[each.changes[0].step].call
        family = f"{call.kind} {call.name}"
        explained = {name for other, causes in chosen if other == family for name in causes}
        if explained and explained.issuperset(pair.options):
            continue
        causes = set(pair.causes(each))
        if not explained or not explained.issuperset(causes):
            chosen.append((family, causes))
            yield _shrunk(pair, each, causes)


def _shrunk(pair: _Pair, found: _Found, causes: set[str]) -> _Found:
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


def _title(found: _Found) -> str:
    step = found.case.steps[found.changes[0].step]
    roster = {key(name): given for name, given in found.table.get("roster", {}).items()}
    parts = [
        _label(roster.get(key(value), value) if isinstance(value, str) else value)
        if name in (*ONE_FIGURE, "spell", "item")
        else f"{name} {written(value)}"
        for name, value in step.arguments.items()
    ]
    return f"{'odds of ' * (step.call.kind == 'odds')}{step.call.name}: {', '.join(parts)}"


def _label(given: Any) -> str:
    if not isinstance(given, dict):
        return str(given)
    listed = [each for name in ("traits", "items", "effects", "injuries") for each in given.get(name, ())]
    numbers = [f"{name} {value}" for name, value in (given.get("stats", {}) | given).items() if type(value) is int]
    return " + ".join([given.get("called") or given["name"], *listed, *numbers])


def _matchups(found: list[_Found]) -> tuple[Shift, ...]:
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


def _averages(pair: _Pair, figures: list[Figure]) -> tuple[Shift, ...]:
    from frostgrave_rules import odds

    first, second = (odds.matrix(figures, rules=rules).attacker_wins.tolist() for rules in (pair.first, pair.second))
    shifts = [
        Shift(
            what=figure.name if figure.type.cost is None else f"{figure} ({figure.type.cost}gc)",
            first=fmean(first[row][:row] + first[row][row + 1 :]),
            second=fmean(second[row][:row] + second[row][row + 1 :]),
        )
        for row, figure in enumerate(figures)
    ]
    return tuple(shifts) if any(abs(shift.second - shift.first) > 1e-9 for shift in shifts) else ()
