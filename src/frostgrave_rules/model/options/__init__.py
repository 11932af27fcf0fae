"""The switches: optional rules, disputed readings, and the numbers that groups house-rule.

Each module declares those of one subject, as a class that `Options` extends.
"""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from frostgrave_rules._names import match
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.options.campaign import CampaignOptions
from frostgrave_rules.model.options.casting import CastingOptions
from frostgrave_rules.model.options.combat import CombatOptions
from frostgrave_rules.model.options.conclave import ConclaveOptions
from frostgrave_rules.model.options.dungeons import DungeonOptions
from frostgrave_rules.model.options.hardships import HardshipOptions
from frostgrave_rules.model.options.heritors import HeritorOptions
from frostgrave_rules.model.options.kinds import HOUSE, OPTIONAL, READING, Option, declared_by
from frostgrave_rules.model.options.solo import SoloOptions
from frostgrave_rules.model.options.spells import SpellOptions
from frostgrave_rules.model.options.supplements import SupplementOptions
from frostgrave_rules.model.options.supplies import SupplyOptions
from frostgrave_rules.model.options.surprises import SurpriseOptions
from frostgrave_rules.model.options.table import TableOptions
from frostgrave_rules.model.options.wilderness import WildernessOptions

__all__ = ["HOUSE", "OPTIONAL", "OPTIONS", "READING", "Option", "Options", "checked_options"]


@frozen(cache_hash=True, slots=False)
class Options(
    CombatOptions,
    CastingOptions,
    SpellOptions,
    TableOptions,
    CampaignOptions,
    DungeonOptions,
    SupplyOptions,
    HardshipOptions,
    SupplementOptions,
    WildernessOptions,
    ConclaveOptions,
    SurpriseOptions,
    SoloOptions,
    HeritorOptions,
):
    """The value of every switch. Set them through `ruleset`."""

    unusual: tuple[tuple[str, Any], ...] = ()
    """The switches that are not at the default which their subject's class holds. There are hundreds of the others."""

    def __attrs_post_init__(self) -> None:
        vars(self).update(self.unusual)

    def but(self, changes: Mapping[str, Any]) -> "Options":
        """These options, with some that have been checked set otherwise."""
        values = {**dict(self.unusual), **changes}
        return Options(tuple((name, values[name]) for name in sorted(values) if values[name] != OPTIONS[name].default))


OPTIONS: Mapping[str, Option] = {each.name: each for subject in Options.__bases__ for each in declared_by(subject)}


def checked_options(given: Mapping[str, object]) -> dict[str, Any]:
    """Users' options under their proper names and in their proper types."""
    checked: dict[str, Any] = {}
    for spelling, value in given.items():
        name = match("option", spelling, OPTIONS)
        if name in checked:
            raise BadArgument(f"the option {name} is given twice")
        checked[name] = OPTIONS[name].checked(value)
    return checked
