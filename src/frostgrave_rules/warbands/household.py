"""Reads clauses between games, when a member has the base and the vault about it."""

from collections.abc import Iterable, Set

from attrs import evolve

from frostgrave_rules._names import key
from frostgrave_rules.catalog import naming
from frostgrave_rules.model.clauses import Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure, Situation
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import View, sheet_of
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity

NO_FACTS: frozenset[str] = frozenset()


def says(entry: Entry, flag: str, facts: Set[str] = NO_FACTS) -> bool:
    """Whether an entry's own clauses set a flag."""
    return bool(entry.clauses) and any(each.to == flag and each.holds(facts) for each in entry.clauses)


def adds(entry: Entry, quantity: str, facts: Set[str] = NO_FACTS) -> int:
    return sum(it.amount for it in entry.clauses if it.to == quantity and it.verb is Verb.ADD and it.holds(facts))


def mentions(entry: Entry, word: str) -> bool:
    return any(each.to == word for each in entry.clauses)


def is_locked(warband: Warband, item: Item) -> bool:
    return mentions(item, CampaignQuantity.UNLOCKS_AT) and item.name not in warband.unlocked


def is_giant(member: Figure) -> bool:
    return mentions(member.type, CampaignQuantity.FITS_GIANT_ON)


def fits(item: Item, member: Figure) -> bool:
    return not item.has_size or item.giant == is_giant(member)


def owned(warband: Warband) -> tuple[Item, ...]:
    """The vault, and then what is carried."""
    return warband.vault + tuple([item for member in warband.members for item in member.items])


def working_in_vault(warband: Warband) -> list[Item]:
    """Copies of one item add nothing."""
    items = [
        item
        for item in owned(warband)
        if item.clauses and says(item, CampaignFlag.WORKS_IN_VAULT) and item.charges != 0
    ]
    return list({item.id: item for item in items if not is_locked(warband, item)}.values())


def about(warband: Warband, member: Figure) -> tuple[Entry, ...]:
    """What works for a member without being carried."""
    carried = {item.id for item in member.items}
    return (*warband.amenities, *[item for item in working_in_vault(warband) if item.id not in carried])


def taught(warband: Warband, rules: Ruleset) -> tuple[Entry, ...]:
    """The conditions that soldiers give their spellcasters from any distance, and so before a game too."""
    auras = [aura for each in warband.fielded for aura in each.type.auras if aura.only == ("self:casts",)]
    names = dict.fromkeys(aura.gives for aura in auras if aura.gives and aura.radius is None)
    return tuple(naming.condition(name, rules.content) for name in names)


def at_home(warband: Warband, member: Figure, rules: Ruleset, *facts: str) -> View:
    return alone(evolve(member, situation=Situation(entries=about(warband, member))), rules, *facts)


def alone(member: Figure, rules: Ruleset, *facts: str) -> View:
    return sheet_of(member, rules).view(*facts)


def sources(warband: Warband) -> list[Entry]:
    """Whatever can speak for the whole warband, each copy by itself."""
    items = [item for item in owned(warband) if not is_locked(warband, item)]
    return [*warband.amenities, *items, warband.wizard.type, *warband.wizard.traits]


def summed(members: Iterable[Figure], quantity: str, rules: Ruleset) -> int:
    return sum(alone(member, rules).changed(quantity, 0) for member in members)


def school_of(member: Figure) -> tuple[str, ...]:
    return (f"school:{key(member.school.name)}",) if member.school else ()
