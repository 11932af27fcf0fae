"""Runs cases and says whether they hold."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from frostgrave_rules._reading import PathLike, at
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.errors import RulesError
from frostgrave_rules.interpret.cases import ALL_SHIPPED, Case, case_files, read_cases
from frostgrave_rules.interpret.reaching import agrees, plain, reach
from frostgrave_rules.interpret.running import Played, play
from frostgrave_rules.interpret.writing import written
from frostgrave_rules.model.rules import Ruleset


@frozen(kw_only=True)
class Verdict:
    """How one case came out."""

    name: str
    source: str
    problems: tuple[str, ...]
    """Each expectation that failed, with what was expected and what was got."""
    explanation: str

    @property
    def passed(self) -> bool:
        """Whether the case holds."""
        return not self.problems

    def explain(self) -> str:
        """The problems, then the explanation of the results."""
        lines = [f"{'passed' if self.passed else 'FAILED'} {self.source}: {self.name}"]
        lines += [f"  {problem}" for problem in self.problems]
        return "\n".join(lines + [f"    {line}".rstrip() for line in self.explanation.splitlines()])

    def __str__(self) -> str:
        return self.explain()


@frozen(kw_only=True)
class Report:
    """How some cases came out. It is true if they all passed, so `assert check(...)` does what it seems to."""

    verdicts: tuple[Verdict, ...]

    @property
    def passed(self) -> int:
        """The number of cases that hold."""
        return sum(verdict.passed for verdict in self.verdicts)

    @property
    def failed(self) -> int:
        """The number of cases that do not."""
        return len(self.verdicts) - self.passed

    def __bool__(self) -> bool:
        return not self.failed

    def explain(self) -> str:
        """Each failure in full, then the counts."""
        failures = [verdict.explain() for verdict in self.verdicts if not verdict.passed]
        return "\n\n".join([*failures, f"{self.passed} passed, {self.failed} failed"])

    def __str__(self) -> str:
        return self.explain()


def check(paths: PathLike | Iterable[PathLike] = ALL_SHIPPED, *, rules: Ruleset | None = None) -> Report:
    """Run the cases in files and folders; by default, those that ship with the package.

    `rules` gives whatever a case does not set for itself. A mistake in a file raises `FormatError`.
    """
    rules = as_rules(rules)
    cases = [case for path in case_files(paths) for case in read_cases(path)]
    return Report(verdicts=tuple(judge(case, rules) for case in cases))


def judge(case: Case, base: Ruleset) -> Verdict:
    problems, explanations = [], []
    with at(case.place):
        rules = case.rules(base)
        for number, played in enumerate(play(case, rules), 1):
            step = f"step {number}: " if len(case.steps) > 1 else ""
            problems += [step + problem for problem in _problems(played, rules)]
            explanations.append((step and f"Step {number}\n") + explanation(played))
    return Verdict(name=case.name, source=case.source, problems=tuple(problems), explanation="\n".join(explanations))


def explanation(played: Played) -> str:
    result = played.result
    if isinstance(result, RulesError):
        return f"{type(result).__name__}: {result}"
    return str(result.explain()) if hasattr(result, "explain") else repr(result)


def _problems(played: Played, rules: Ruleset) -> Iterator[str]:
    step, result = played.step, played.result
    raised = type(result).__name__ if isinstance(result, RulesError) else None
    if not step.expects(result) if step.error else raised:
        yield f"error: expected {step.error.__name__ if step.error else 'none'}, got {raised or 'none'}"
        return
    for path, expected in step.expect.items():
        with at(f"expect.{path}"):
            got = plain(reach(result, path, rules))
        if not agrees(expected, got):
            yield f"{path}: expected {written(expected)}, got {written(got)}"
    if played.unused_dice and raised != "DiceError":
        yield f"dice: {played.unused_dice} unused, {list(step.dice[-played.unused_dice :])}"
    if played.unused_choices and isinstance(step.choices, tuple):
        yield f"choices: {played.unused_choices} unused; nobody was asked {step.choices[-played.unused_choices][0]!r}"
