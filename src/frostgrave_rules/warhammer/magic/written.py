"""Reading this volume's data: dice that are written as text, and entries that hang on an option."""

import re
from collections.abc import Mapping
from typing import Any

from frostgrave_rules.chance.dice import Die
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer.results import modifiers, roll
from frostgrave_rules.warhammer.rules import Ruleset


def rolled(chance: Chance, who: str, what: str, amount: str, times: int = 1) -> int:
    """An amount such as "3", "2d6" or "1d4+1", so many times over."""
    if amount.isdigit():
        return int(amount) * times
    number, sides, *added = map(int, re.findall(r"-?\d+", amount))
    return int(roll(chance, who, what, Die(number * times, sides), modifiers((sum(added) * times, "as listed"))))


def row_of(rows: Mapping[str, int], score: int) -> str:
    """From each result and the top of its row."""
    return next(name for name, top in rows.items() if score <= top)


def as_read(written: Mapping[str, Any], rules: Ruleset) -> dict[str, Any]:
    found = dict(written)
    for option, readings in found.pop("reading", {}).items():
        found |= readings.get(rules.option(option), {})
    return found
