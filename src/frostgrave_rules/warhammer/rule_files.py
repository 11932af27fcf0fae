"""Ruleset files: a group's Attack Chart, options and lost values, typed as TOML."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from frostgrave_rules._names import match, shown
from frostgrave_rules._reading import PathLike, at, read_toml
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.rules import Ruleset, ruleset

_KEYS = ("attack_chart", "options", "values", "game", "name", "note")


def load_rules(path: PathLike) -> Ruleset:
    """The ruleset in a TOML file of an `attack_chart`, `[options]` and `[values]`."""
    written = read_toml(path)
    with at(str(path)):
        given = _proper(written, "key", [*_KEYS, *data.read("options")])
        match("game", given.get("game", "warhammer"), ["warhammer"])
        # People forget the [options] heading, and there is no doubt what they meant.
        loose = {name: value for name, value in given.items() if name not in _KEYS}
        if not loose and given.keys().isdisjoint(_KEYS[:3]):
            raise BadArgument("it sets nothing; a ruleset file has an attack_chart, [options] or [values]")
        with at("options"):
            headed = _proper(given.get("options", {}), "option", list(data.read("options")))
            if twice := loose.keys() & headed.keys():
                raise BadArgument(f"the option {min(twice)} is given twice")
        return amended(Ruleset(), given | {"options": loose | headed})


def amended(rules: Ruleset, given: Mapping[str, Any]) -> Ruleset:
    """A ruleset with any `options`, `values` and `attack_chart` of a table laid over it."""
    with at("options"):
        options: dict[str, Any] = dict(rules.options)
        options |= _proper(given.get("options", {}), "option", list(data.read("options")))
        rules = evolve(rules, options=ruleset(**options).options)
    with at("values"):
        values = dict(rules.values) | _proper(given.get("values", {}), "lost value", list(data.read("lost")))
        rules = evolve(rules, values=ruleset(values=values).values)
    if "attack_chart" not in given:
        return rules
    return evolve(rules, attack_chart=ruleset(attack_chart=given["attack_chart"]).attack_chart)


def _proper(given: object, what: str, known: list[str]) -> dict[str, Any]:
    """A table under the proper spellings of its keys."""
    if not isinstance(given, Mapping):
        raise BadArgument(f"it must be a table of names and values, not {shown(given)}")
    proper = {}
    for spelling, value in given.items():
        if what != "key" and spelling == "attack_chart":
            raise BadArgument("attack_chart must come above the first [heading]")
        if (name := match(what, spelling, known)) in proper:
            raise BadArgument(f"the {what} {name} is given twice")
        proper[name] = value
    return proper
