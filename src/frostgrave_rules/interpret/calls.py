"""The calls that a case can name, and how their arguments are read."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from attrs import frozen

from frostgrave_rules._names import match
from frostgrave_rules.catalog.building import as_figure, figure
from frostgrave_rules.interpret.warband_cases import checked
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset

ONE_FIGURE = ("attacker", "defender", "shooter", "caster", "figure", "target")
SEVERAL_FIGURES = ("targets", "in_combat_with", "attackers", "defenders", "shooters", "figures")
FIGURE_KEYS = tuple(name for name in inspect.signature(figure).parameters if name != "rules")
_OWN_KEYS = ("dice", "choices", "rules", "progress")

ACT, CAMPAIGN = "act", "campaign"
_MODULES = {"resolve": "frostgrave_rules", "odds": "frostgrave_rules.odds"}
NAMES: Mapping[str, tuple[str, ...]] = {
    "resolve": (
        *("fight", "shoot", "cast", "use", "reload", "stat_roll", "shake_off", "fall", "swim", "utilize"),
        *("figure", "effective_stats", "warband"),
    ),
    "odds": ("fight", "duel", "brawl", "matrix", "shoot", "volley", "cast", "empowerment"),
    ACT: (),  # these are the game's, which is imported only when a case needs it
    CAMPAIGN: (),  # likewise
}


@frozen
class Call:
    kind: str
    name: str
    function: Callable[..., Any]
    keys: tuple[str, ...] | None = None
    """Its arguments, all of them optional, where they are not its function's."""

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return self.signature.parameters

    @property
    def arguments(self) -> tuple[str, ...]:
        own = _OWN_KEYS + ("warband",) * (self.kind == CAMPAIGN)
        return self.keys or tuple(name for name in self.parameters if name not in own)

    @property
    def required(self) -> tuple[str, ...]:
        own = () if self.keys else self.arguments
        return tuple(name for name in own if self.parameters[name].default is inspect.Parameter.empty)


def _itself(figure: Figure, *, rules: Ruleset) -> Figure:
    return as_figure(figure, rules)


_OWN_CALLS: Mapping[str, Callable[..., Any]] = {"figure": _itself, "warband": checked}


def call_named(kind: str, name: object) -> Call:
    if kind == ACT:
        from frostgrave_rules.interpret import table_cases

        return Call(kind, match("action", name, table_cases.NAMES), table_cases.act, table_cases.KEYS)
    if kind == CAMPAIGN:
        from frostgrave_rules.interpret.campaign_cases import calls

        proper = match("campaign step", name, calls())
        return Call(kind, proper, calls()[proper])
    return _call(kind, match(f"call for {kind}", name, NAMES[kind]))


@cache
def _call(kind: str, name: str) -> Call:
    # Imported by name, so that a file with no odds in it never loads numpy.
    return Call(kind, name, _OWN_CALLS.get(name) or getattr(import_module(_MODULES[kind]), name))
