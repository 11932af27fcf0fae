"""Reaches into a result by a dotted path, and compares what is there with what a case expects."""

from collections.abc import Mapping
from enum import Enum
from math import isclose
from typing import Any

from attrs import fields, has

from frostgrave_rules._names import key, match, shown
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import stat_line
from frostgrave_rules.table.terrain import Point

TOLERANCE = 1e-6


class Missing:
    """What is found past the end of a list, or inside nothing."""

    def __repr__(self) -> str:
        return "nothing there"


MISSING = Missing()


def reach(value: Any, path: str, rules: Ruleset) -> Any:
    """Only fields and properties can be reached, so a file can never call anything."""
    parts = path.split(".")
    while parts and value is not MISSING:
        part = parts.pop(0).strip()
        if isinstance(value, Distribution) and key(part) == "probability" and isinstance(value.values[0], str):
            value = value.probability(match("outcome", parts.pop(0) if parts else "", value.values))
        elif isinstance(value, Distribution) and key(part) in ("probability", "atleast"):
            number = _number(part, parts.pop(0) if parts else "")
            value = value.probability(number) if key(part) == "probability" else value.at_least(number)
        else:
            value = _inside(value.tolist() if hasattr(value, "tolist") else value, part, rules)
    return value.tolist() if hasattr(value, "tolist") else value


def _number(part: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadArgument(f"{part} must be followed by a number, as in {part}.3")
    return int(text)


def _inside(value: Any, part: str, rules: Ruleset) -> Any:
    if value is None:
        return MISSING
    if isinstance(value, tuple | list) and not hasattr(value, "_fields"):
        if key(part) == "count":
            return len(value)
        if part.removeprefix("-").isdigit():
            place = _number("a list", part.removeprefix("-")) * (-1 if part[0] == "-" else 1)
            return value[place] if -len(value) <= place < len(value) else MISSING
        for each in value:
            if key(getattr(each, "id", "")) == key(part):
                return each
        # An empty list cannot show whether the name is spelt right, so it must not pass for [].
        return [_inside(each, part, rules) for each in value] if value else MISSING
    if isinstance(value, Mapping):
        return value[match("key", part, [name for name in value if isinstance(name, str)])]
    name = match("attribute", part, attributes(value))
    return stat_line(value, rules) if name == "effective" and isinstance(value, Figure) else getattr(value, name)


def attributes(value: object) -> list[str]:
    cls = type(value)
    if isinstance(value, Exception):
        return ["rule"] if isinstance(value, RuleViolation) else ["name"] * hasattr(value, "name")
    if not (has(cls) or hasattr(cls, "_fields")):
        raise BadArgument(f"{shown(value)} has nothing inside it")
    own = [field.name for field in fields(cls)] if has(cls) else list(getattr(cls, "_fields", ()))
    own += [name for name in dir(cls) if isinstance(getattr(cls, name), property)]
    return [name for name in own if name[0] != "_"] + ["effective"] * isinstance(value, Figure)


def plain(value: Any) -> Any:
    """A value as a case file writes it. Anything with a name is its name."""
    if isinstance(value, Enum):
        return value.value
    if value is None:
        return "none"
    if isinstance(value, bool | int | float | str | Missing):
        return value
    if isinstance(value, Point):
        return [round(each, 2) for each in value]
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    if hasattr(value, "name") or "__str__" in vars(type(value)):
        return getattr(value, "name", None) or str(value)
    raise BadArgument(f"it has parts, so name one: {', '.join(attributes(value))}")


def agrees(expected: Any, got: Any) -> bool:
    """Names match however they are spelt, and fractions within a millionth. True is not 1."""
    if isinstance(expected, list) and isinstance(got, list):
        return len(expected) == len(got) and all(map(agrees, expected, got))
    if isinstance(expected, str) and isinstance(got, str):
        return key(expected) == key(got)
    if type(expected) in (int, float) and type(got) in (int, float):
        return expected == got or (abs(expected) < 1e300 and isclose(expected, got, rel_tol=0, abs_tol=TOLERANCE))
    return type(expected) is type(got) and bool(expected == got)
