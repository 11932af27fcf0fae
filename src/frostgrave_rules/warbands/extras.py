"""What is declared as a soldier is hired: a captain's bonus and tricks, a knightly order, giant's blood, a terrain."""

from collections.abc import Iterable

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.catalog.building import MOST_LISTED
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.entries import Trait
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.warbands import captains
from frostgrave_rules.warbands.members import carrying

ORDER, BLOODLINE, MODIFICATION = "order", "bloodline", "modification"
EXPERTISE = "expertise"


def with_extras(soldier: Figure, names: Iterable[str], rules: Ruleset) -> Figure:
    """Whether it may have them is for the check to say."""
    offered: dict[str, Item | Trait | str] = {stat.capitalize(): stat for stat in captains.BONUSES}
    entries: tuple[Item | Trait, ...] = (*rules.content.traits, *rules.content.items)
    for entry in (each for each in entries if each.family in (ORDER, BLOODLINE, EXPERTISE, captains.TRICK)):
        granted = [each.name for each in entry.traits if entry.family == BLOODLINE]
        offered |= dict.fromkeys((entry.name, *entry.aliases, *granted), entry)
    for name in _checks.several("extras", names, MOST_LISTED):
        extra = offered[match("extra", name, offered)]
        if isinstance(extra, Item):
            soldier = evolve(soldier, items=(*soldier.items, extra))
        elif isinstance(extra, Trait):
            soldier = evolve(soldier, traits=(*soldier.traits, extra))
        elif captains.is_captain(soldier):
            soldier = evolve(soldier, stats=captains.raised(soldier.stats, extra, captains.BONUSES[extra]))
        else:
            raise BadArgument(f"only a captain is hired with a bonus to {extra.capitalize()}, not a {soldier.type}")
    return carrying(soldier, soldier.items, rules)
