"""What a result comes to, as the paths and values that a case could expect."""

from collections.abc import Iterator
from typing import Any

from attrs import fields, has

from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.errors import RulesError
from frostgrave_rules.interpret.reaching import plain
from frostgrave_rules.interpret.warband_cases import Checked
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import stat_line
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.storage.tables import Table

# These say how a result was reached or repeat what another field says.
_NOT_OUTCOMES = {"events", "unmodelled", "question", "working", "notes", "trials", "seed", "sides", "names", "name"}
_NOT_OUTCOMES |= {"exchanges_deviation", "duels", "who", "source", "text"}


def summary(result: Any, rules: Ruleset, *, whole: bool = True) -> Table:
    """Without `whole`, only the headline values: enough for a case that people will read."""
    if isinstance(result, RulesError):
        return {"error": type(result).__name__ if type(result).__name__ != "BadArgument" else "RulesError"}
    if hasattr(result, "pieces"):
        from frostgrave_rules.interpret.table_cases import headlines

        return headlines(result)
    if hasattr(result, "lines"):
        from frostgrave_rules.interpret import campaign_cases

        return campaign_cases.headlines(result, whole=whole)
    if isinstance(result, Checked):
        numbers = {f"wizard.spells.{n}.casting_number": it.casting_number for n, it in enumerate(result.wizard.spells)}
        return {"gold": result.gold, "problems": plain(result.problems)} | (numbers if whole else {})
    found = {
        path.removeprefix("."): value for path, value in _parts(result, "", rules, whole or isinstance(result, Figure))
    }
    return found | {"attacker_wins": result.attacker_wins.tolist()} if hasattr(result, "duels") else found


def _parts(value: Any, path: str, rules: Ruleset, whole: bool) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Figure):
        yield from _figure(value, path, rules, whole)
    elif isinstance(value, Distribution):
        yield f"{path}.mean", value.mean
    elif isinstance(value, tuple) and path in (".targets", ".consequences"):
        first = int(path == ".targets")  # the first target has fields of its own
        if whole and not first:
            yield f"{path}.count", len(value)
        for place, each in enumerate(value[first:], first):
            yield from _parts(each, f"{path}.{place}", rules, whole)
    elif has(type(value)):
        for field in fields(type(value)):
            if field.name not in _NOT_OUTCOMES and (whole or getattr(value, field.name) not in (None, "")):
                yield from _parts(getattr(value, field.name), f"{path}.{field.name}", rules, whole)
    else:
        yield path, plain(value)


def _figure(figure: Figure, path: str, rules: Ruleset, whole: bool) -> Iterator[tuple[str, Any]]:
    yield f"{path}.health", figure.health
    if whole or figure.poisoned:
        yield f"{path}.poisoned", figure.poisoned
    if whole or figure.effects:
        yield f"{path}.effects", plain(figure.effects)
    if whole:
        yield f"{path}.items", plain(figure.items)
        yield f"{path}.treasure", figure.treasure
        line = stat_line(figure, rules)
        yield from ((f"{path}.effective.{stat}", getattr(line, stat)) for stat in Stat)
        yield from ((f"{path}.spells.{n}.casting_number", each.casting_number) for n, each in enumerate(figure.spells))
        for name in ("items", "effects"):
            charged = [(n, each) for n, each in enumerate(getattr(figure, name)) if each.charges is not None]
            yield from ((f"{path}.{name}.{n}.charges", each.charges) for n, each in charged)
