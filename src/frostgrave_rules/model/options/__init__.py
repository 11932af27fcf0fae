"""The switches: optional rules, disputed readings, and the numbers that groups house-rule.

Each module declares those of one subject, in a class that extends the last.
"""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, fields, frozen

from frostgrave_rules._names import match
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.options.conclave import ConclaveOptions
from frostgrave_rules.model.options.kinds import HOUSE, OPTIONAL, READING, Option

__all__ = ["HOUSE", "OPTIONAL", "OPTIONS", "READING", "Option", "Options", "checked_options"]


@frozen(kw_only=True, cache_hash=True)
class Options(ConclaveOptions):
    """The value of every switch. Set them through `ruleset`."""


OPTIONS: Mapping[str, Option] = {each.name: evolve(each.metadata["option"], name=each.name) for each in fields(Options)}


def checked_options(given: Mapping[str, object]) -> dict[str, Any]:
    """Users' options under their proper names and in their proper types."""
    checked: dict[str, Any] = {}
    for spelling, value in given.items():
        name = match("option", spelling, OPTIONS)
        if name in checked:
            raise BadArgument(f"the option {name} is given twice")
        checked[name] = OPTIONS[name].checked(value)
    return checked
