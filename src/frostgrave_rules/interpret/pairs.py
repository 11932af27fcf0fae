"""A pair of rulesets: whether a case tells them apart, and the case that pins the second."""

from typing import Any, NamedTuple

from attrs import evolve

from frostgrave_rules._names import key
from frostgrave_rules.errors import DiceError, FormatError, RulesError, UnknownName
from frostgrave_rules.interpret.cases import Case, situation
from frostgrave_rules.interpret.comparing import Changed, Run, changes, run
from frostgrave_rules.interpret.differences import Difference, Shift
from frostgrave_rules.interpret.reaching import MISSING
from frostgrave_rules.interpret.summaries import summary
from frostgrave_rules.interpret.writing import case_text, written
from frostgrave_rules.model.options import OPTIONS
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.storage.tables import Table


class Found(NamedTuple):
    case: Case
    first: Run
    second: Run
    changes: list[Changed]

    @property
    def table(self) -> Table:
        return as_table(self.case)


def as_table(case: Case) -> Table:
    """A case without its expectations, or the figures in its roster that it does not use."""
    steps = [step.as_table() for step in case.steps]
    names = {
        key(it)
        for step in steps
        for each in step.values()
        for it in (each if isinstance(each, list) else [each])
        if isinstance(it, str)
    }
    pieces = case.setting.get("game", {}).get("pieces", ())
    names |= {key(each["figure"]) for each in pieces if isinstance(each.get("figure"), str)}
    roster = {name: given for name, given in case.setting.get("roster", {}).items() if key(name) in names}
    return {name: value for name, value in (case.setting | {"roster": roster}).items() if value} | {"step": steps}


class Pair:
    """The two rulesets."""

    def __init__(self, first: Ruleset, second: Ruleset) -> None:
        self.first, self.second = first, second
        values = {name: (getattr(first.options, name), getattr(second.options, name)) for name in OPTIONS}
        self.options = {name: pair for name, pair in values.items() if pair[0] != pair[1]}
        books = tuple(tuple(map(str, each.books)) for each in (first, second))
        listed: dict[str, Any] = {"edition": (first.edition, second.edition), "books": books, **self.options}
        self.content = tuple(name for name in ("edition", "books") if listed[name][0] != listed[name][1])
        self.suspects = (*self.content, *self.options)
        self.settings = tuple(Shift(what=name, first=a, second=b) for name, (a, b) in listed.items() if a != b)

    def compare(self, case: Case) -> Found | None:
        """None if it comes out the same, or names an entry that only one of the two has."""
        try:
            runs = run(case, self.first), run(case, self.second)
        except FormatError:
            if self.content and any(_can_run(case, each) for each in (self.first, self.second)):
                return None
            raise
        return Found(case, *runs, found) if (found := changes(*runs)) else None

    def attempt(self, table: Table) -> Found | None:
        """Compare a situation of our own making, which may be invalid or have dice that fit only one ruleset."""
        try:
            found = self.compare(situation(table))
        except RulesError:
            return None
        if found is None:
            return None
        results = [each.result for each in found.first.played + found.second.played]
        if any(isinstance(each, UnknownName) for each in results):
            return None  # that one edition lacks an entry is no difference in how the rules play
        if found.case.on_table or found.case.between_games:  # there, a rule may well be that a roll is made
            return None if any(isinstance(each, DiceError) for each in results) else found
        return found if found.first.dice_fit and found.second.dice_fit else None

    def causes(self, found: Found) -> tuple[str, ...]:
        """The options that, put back singly, change what the second ruleset gives; or else its entries."""
        if len(self.suspects) < 2:
            return self.suspects
        if self.content and not changes(run(found.case, evolve(self.second, options=self.first.options)), found.second):
            return self.content
        undone = {name: self.second.options.but({name: old}) for name, (old, _) in self.options.items()}
        runs = {name: run(found.case, evolve(self.second, options=options)) for name, options in undone.items()}
        return tuple(name for name, each in runs.items() if changes(each, found.second)) or tuple(self.options)

    def is_explained(self, found: Found, causes: set[str]) -> bool:
        """Whether putting back every option but these changes nothing. It takes one run, however many there are."""
        undone = {name: old for name, (old, _) in self.options.items() if name not in causes}
        rest = evolve(self.second, options=self.second.options.but(undone))
        return not changes(run(found.case, rest), found.second)

    def difference(self, found: Found, name: str, source: str) -> Difference:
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

    def _pinned(self, found: Found) -> Table:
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


def _can_run(case: Case, rules: Ruleset) -> bool:
    try:
        run(case, rules)
    except FormatError:
        return False
    return True


def _frozen(value: Any) -> Any:
    return "none" if value is MISSING else tuple(map(_frozen, value)) if isinstance(value, list) else value
