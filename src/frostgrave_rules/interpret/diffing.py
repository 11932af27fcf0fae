"""Finds where two rulesets give different results."""

from collections.abc import Iterable

from frostgrave_rules._reading import PathLike
from frostgrave_rules.catalog.building import FigureLike
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.catalog.titles import GHOST
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.interpret.cases import case_files, read_cases
from frostgrave_rules.interpret.differences import Diff
from frostgrave_rules.interpret.pairs import Pair
from frostgrave_rules.interpret.searching import duellists, search
from frostgrave_rules.model.rules import Ruleset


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
    pair = Pair(as_rules(first), as_rules(second))
    if paths is None and GHOST.id in (pair.first.edition, pair.second.edition):
        raise BadArgument(f"a search knows only Frostgrave's figures, so give case files to compare {GHOST.title} by")
    if paths is None:
        return search(pair, duellists(figures, pair.first))
    if figures is not None:
        raise BadArgument("figures are for a search, and cannot go with case files")
    cases = [case for path in case_files(paths) for case in read_cases(path) if not case.of_warhammer]
    found = [pair.difference(each, case.name, case.source) for case in cases if (each := pair.compare(case))]
    fixed = sum(not pair.options.keys().isdisjoint(case.setting.get("options", ())) for case in cases)
    note = f", {fixed} of which set these options for themselves" if fixed else ""
    return Diff(settings=pair.settings, differences=tuple(found), searched=(f"{len(cases)} cases{note}",))
