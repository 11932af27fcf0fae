"""The calls that a Warhammer case can name: the public functions of the package, found by looking."""

import inspect
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import Any, get_args, get_type_hints

from attrs import frozen

from frostgrave_rules import warhammer
from frostgrave_rules._names import key, match
from frostgrave_rules.interpret.calls import Call

KINDS = ("resolve", "odds")
_NOT_CALLS = ("load_rules", "of", "ruleset")
_OWN_KEYS = ("dice", "choices", "rules", "progress")


@frozen
class WarhammerCall(Call):
    @cached_property
    def hints(self) -> Mapping[str, object]:
        """The type of each argument, those that `**keywords` unpack included."""
        found: dict[str, object] = {}
        for name, each in self.parameters.items():
            if each.kind is each.VAR_KEYWORD:
                found |= {name: it for keys in get_args(each.annotation) for name, it in get_type_hints(keys).items()}
            elif each.kind is not each.VAR_POSITIONAL:
                found[name] = each.annotation
        return {name: hint for name, hint in found.items() if name not in _OWN_KEYS}

    @property
    def arguments(self) -> tuple[str, ...]:
        return tuple(self.hints)

    @property
    def required(self) -> tuple[str, ...]:
        return tuple(
            name for name, each in self.parameters.items() if name in self.hints and each.default is each.empty
        )

    def make(self, arguments: Mapping[str, Any], **offered: Any) -> Any:
        """Call it, with whichever of the `offered` dice and rules it takes."""
        return self.function(**arguments, **{name: it for name, it in offered.items() if name in self.parameters})


def call_named(kind: str, name: object) -> WarhammerCall:
    """A subpackage's call is named like "magic.cast"."""
    return calls(kind)[match(f"Warhammer call for {kind}", name, calls(kind))]


def makers(hint: object) -> list[WarhammerCall]:
    """The calls that make the values of a type, and are named after them: `regiment` for a `Regiment`."""
    if inspect.isclass(hint) and hint.__module__.startswith(warhammer.__name__):
        return [call for call in calls("resolve").values() if key(call.function.__name__) == key(hint.__name__)]
    return [call for inner in get_args(hint) for call in makers(inner)]


@cache
def calls(kind: str) -> dict[str, WarhammerCall]:
    if kind == "odds":  # apart, so that a file with no odds in it never loads numpy
        found = dict(_public("odds"))
    else:
        found = dict(_public(""))
        for each in pkgutil.iter_modules(warhammer.__path__):
            if each.ispkg and each.name != "odds":
                found |= {f"{each.name}.{name}": function for name, function in _public(each.name)}
    return {name: WarhammerCall(kind, name, function) for name, function in found.items()}


def _public(package: str) -> Iterator[tuple[str, Callable[..., Any]]]:
    module = import_module(f"{warhammer.__name__}.{package}".rstrip("."))
    for name in getattr(module, "__all__", ()):
        if inspect.isfunction(found := getattr(module, name)) and name not in _NOT_CALLS:
            yield name, found
