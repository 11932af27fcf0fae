"""A regiment as one argument: "20 orcs + spear + shield + frontage=5"."""

import inspect
import re
from collections.abc import Iterator
from typing import Any

from attrs import fields_dict

from frostgrave_rules import warhammer
from frostgrave_rules._names import checked_key, key, match, unknown
from frostgrave_rules.cli import flags
from frostgrave_rules.cli.warhammer.asking import number
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.creatures import Stats, all_creatures
from frostgrave_rules.warhammer.battles.regiments import ORDERS, TACTICS

HELP = """\
A regiment is one argument: any number of models, a creature, then extras, each after a +.
An extra is a weapon, armour, mount, order or tactic; shield, barding, frenzied, flying or large; or KEY=VALUE,
such as frontage=5, leader=hero or strength=3. For example: "20 orcs + spear + shield + frontage=5"
"""
_SWITCHES = ("shield", "barding", "frenzied", "flying", "large")
_NOT_KEYS = ("creature", "rules", "stats")


def regiment(text: str, rules: warhammer.Ruleset, usual: int = 1, **more: Any) -> warhammer.Regiment:
    """It has the `usual` number of models unless it says otherwise. `more` comes from flags."""
    name, *extras = text.split("+")
    pairs = [_extra(each, rules) for each in extras] + [pair for pair in more.items() if pair[1] is not None]
    if counted := re.fullmatch(r"\s*(\d{1,9})\s+(.*)", name):
        name, pairs = counted[2], [*pairs, ("models", int(counted[1]))]
    given: dict[str, Any] = {"stats": {}, "tactics": []}
    for what, value in pairs:
        if what == "tactics":
            given[what].append(value)
        elif (given["stats"] if what in fields_dict(Stats) else given).setdefault(what, value) != value:
            raise BadArgument(f'"{text.strip()}" is given two values for {what}')
    return warhammer.regiment(name.strip(), given.pop("models", usual), **given, rules=rules)


def _extra(text: str, rules: warhammer.Ruleset) -> tuple[str, Any]:
    spelling, equals, value = (part.strip() for part in text.partition("="))
    if equals:
        keys = [name for name in inspect.signature(warhammer.regiment).parameters if name not in _NOT_KEYS]
        what = match("key", spelling, [*keys, *fields_dict(Stats)])
        return what, flags.switch(what, value) if what in _SWITCHES else value if what == "name" else number(value)
    wanted, known = checked_key("extra", spelling), list(_extras(rules))
    for name, what in known:
        if key(name) == wanted:
            return what, True if what in _SWITCHES else name
    raise unknown("extra", spelling, [name for name, _ in known])


def _extras(rules: warhammer.Ruleset) -> Iterator[tuple[str, str]]:
    arms = data.read("arms")
    for what in ("weapon", "missile"):
        yield from ((name, what) for each in arms[what] for name in (each["name"], *each.get("aliases", ())))
    mounts = [*arms["mount"], *[it.name for it in all_creatures(rules) if {"mount", "huge_mount"} & {*it.traits}]]
    for what, names in (("armour", arms["armour"]), ("mount", mounts), ("order", ORDERS), ("tactics", TACTICS)):
        yield from ((name, what) for name in names)
    yield from zip(_SWITCHES, _SWITCHES, strict=True)
