"""Item slots, and who may carry what."""

from collections import Counter
from collections.abc import Iterator, Set
from typing import NamedTuple

from frostgrave_rules.model.clauses import Flag, Quantity, Verb
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import View
from frostgrave_rules.model.words.blows import BlowQuantity
from frostgrave_rules.model.words.bodies import BodyQuantity
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.model.words.shots import ShotFlag
from frostgrave_rules.warbands.captains import TRICK, is_captain
from frostgrave_rules.warbands.extras import BLOODLINE, EXPERTISE, MODIFICATION, ORDER
from frostgrave_rules.warbands.household import NO_FACTS, alone, fits, mentions, says, school_of
from frostgrave_rules.warbands.members import is_bound
from frostgrave_rules.warbands.problems import Problem

_MAGIC_ITEMS = "Magic Item"
_PROTECTION = (ItemKind.ARMOUR, ItemKind.SHIELD)
_BY_THE_HANDFUL = {"ammunition": CampaignQuantity.AMMUNITION_SLOTS, "component": CampaignQuantity.COMPONENT_SLOTS}
_ABOUT_BEARERS = frozenset((CampaignFlag.CANNOT_CARRY, CampaignFlag.NEEDS_NO_SLOT, CampaignFlag.ALWAYS_ALLOWED))
_SPECIAL_SLOTS = (CampaignQuantity.POTION_SLOTS, CampaignQuantity.SCROLL_SLOTS)


class _Fault(NamedTuple):
    """A `Problem`, without the member whose name its message is to follow."""

    kind: str
    rule: str
    message: str
    by: int = 1
    about: str = ""


def slots_used(member: Figure, facts: Set[str] = NO_FACTS) -> int:
    items = [item for item in member.items if not (item.grafts_to or says(item, CampaignFlag.NEEDS_NO_SLOT, facts))]
    if _has_standard_gear(member):  # a magic weapon of any size fills its one slot
        return sum(min(item.slots, 1) for item in items)
    return sum(item.slots for item in items) - any(item.first_is_free for item in items)


def _has_standard_gear(member: Figure) -> bool:
    return member.type.kind is FigureKind.SOLDIER and not is_captain(member)


def _stowed(member: Figure, view: View) -> int:
    """How many of its items are in slots that hold only things of their sort."""
    sorts = Counter(item.family or item.kind for item in member.items if item.slots)
    loose = [sorts[ItemKind.POTION], sorts[ItemKind.SCROLL]]
    held = [min(number, view.changed(slots, 0)) for number, slots in zip(loose, _SPECIAL_SLOTS, strict=True)]
    either = min(sum(loose) - sum(held), view.changed(CampaignQuantity.POTION_OR_SCROLL_SLOTS, 0))
    rings = min(sum(item.ring for item in member.items if item.slots), view.changed(BodyQuantity.RING_SLOTS, 0))
    handfuls = sum(min(sorts[it], view.changed(to, 0)) for it, to in _BY_THE_HANDFUL.items())
    return sum(held) + either + rings + handfuls + _sheathed(member, view)


def _is_an_armful(member: Figure) -> bool:
    both = member.of_kind(ItemKind.SHIELD) and any(has_flag(it, Flag.BULKY) for it in member.of_kind(ItemKind.MELEE))
    return not both and sorted([item.slots for item in member.items if item.slots]) == [1, 2]


def _sheathed(member: Figure, view: View) -> int:
    weapons = [item for item in member.items if item.kind in (ItemKind.MELEE, ItemKind.MISSILE) and item.slots == 1]
    free = not _has_standard_gear(member) and any(item.first_is_free for item in weapons)
    return min(len(weapons) - free, view.changed(BodyQuantity.WEAPON_SLOTS, 0))


def _unfit(member: Figure, view: View) -> Iterator[str]:
    """The traits, orders and modifications that are not for a member of its kind."""
    yield from (each.name for each in member.traits if says(each, CampaignFlag.CANNOT_CARRY, view.facts))
    allowed = {
        ORDER: view.flagged(CampaignFlag.JOINS_ORDERS),
        MODIFICATION: member.type.joins == "construct" and not view.flagged(CampaignFlag.NO_MODIFICATION),
    }
    yield from (each.name for each in (*member.traits, *member.items) if not allowed.get(each.family, True))


def _adds_armour(item: Item) -> bool:
    """Even if only at times. What magic armour gives as the mundane sort that it replaces is not counted."""
    clauses = (*item.clauses, *item.wielded, *[each for trait in item.traits for each in trait.clauses])
    return bool(item.slots) and any((it.verb, it.to) == (Verb.ADD, Quantity.ARMOUR) and it.amount > 0 for it in clauses)


def _repeats(member: Figure) -> Iterator[tuple[str, int, int]]:
    """The mundane items of which it has too many: each one's name, its copies, and how many are allowed."""
    for item in {each.id: each for each in member.items}.values():
        if (fitting := has_flag(item, ShotFlag.FITTING)) or has_flag(item, CampaignFlag.ONE_EACH):
            guns = sum([has_flag(each, ShotFlag.GUNPOWDER) for each in member.carried])
            copies, most = sum([each.id == item.id for each in member.carried]), max(guns * fitting, 1)
            yield from [(item.name, copies, most)] * (copies > most)


def _misfits(member: Figure, view: View) -> Iterator[_Fault]:
    potions = len(member.of_kind(ItemKind.POTION))
    if (most := view.changed(CampaignQuantity.POTIONS_CARRIED, potions)) < potions:
        yield _Fault("too_many_potions", "Items", f"carries {potions} potions, and may have {most}", potions - most)
    guards = sum(map(_adds_armour, member.items))
    if (most := view.changed(BlowQuantity.ARMOUR_ITEMS, guards)) < guards:
        message = f"carries {guards} items that add to Armour, and may have {most}"
        yield _Fault("too_many_armour_items", "Items", message, guards - most)
    for name, copies, most in _repeats(member):
        yield _Fault("duplicate_item", name, f"carries {copies} of {name}, and may have {most}", copies - most, name)
    for extra in _unfit(member, view):
        yield _Fault("cannot_take", extra, f"cannot take {extra}", 1, extra)
    families = Counter(each.family for each in (*member.traits, *member.items))
    for family in (each for each in (ORDER, BLOODLINE, MODIFICATION, EXPERTISE) if families[each] > 1):
        yield _Fault("too_many_extras", "The Soldiers", f"can have one {family}", families[family] - 1, family)


def item_problems(member: Figure, rules: Ruleset, more_slots: int = 0) -> Iterator[Problem]:
    if member.items or rules.books:  # the usual soldier has nothing to check
        for kind, rule, message, by, about in _faults(member, rules, more_slots):
            yield Problem(kind=kind, rule=rule, message=f"{member} {message}", figure=member.id, about=about, by=by)


def _faults(member: Figure, rules: Ruleset, more_slots: int) -> Iterator[_Fault]:
    choosy = any(clause.to in _ABOUT_BEARERS for item in member.items for clause in item.clauses)
    facts = alone(member, rules, *school_of(member)).facts if choosy else NO_FACTS  # a sheet is slow to make
    used, slots, spare_rings = slots_used(member, facts), member.type.slots + more_slots, 0
    if rules.books:
        view = alone(member, rules, *school_of(member))
        used, slots = used - _stowed(member, view), view.changed(CampaignQuantity.ITEM_SLOTS, slots)
        used = 0 if view.flagged(MutationFlag.ARMFUL) and _is_an_armful(member) else used
        spare_rings = view.changed(BlowQuantity.SECOND_RINGS, 0)
        yield from _misfits(member, view)
    if used > slots:
        rule = "Items" if slots else "Creatures in Warbands"
        yield _Fault("too_many_items", rule, f"needs {used} item slots and has {slots}", used - slots)
    for item in dict.fromkeys(member.items):
        if barred := _barred(member, item, facts):
            yield _Fault("cannot_carry", barred[0], f"cannot carry {item}: {barred[1]}", about=item.name)
    yield from _too_much_magic(member, spare_rings, rules)
    yield from _full_hands(member, rules)


def _too_much_magic(member: Figure, spare_rings: int, rules: Ruleset) -> Iterator[_Fault]:
    for name, copies in Counter(_sort_of(item) for item in member.items if _is_unique(item)).items():
        if copies == 2 and spare_rings and any(item.ring and _sort_of(item) == name for item in member.items):
            spare_rings -= 1
        elif copies > 1:
            message = f"carries {copies} of {name}, and may have one"
            yield _Fault("duplicate_item", "Magic Items", message, copies - 1, name)
    if rules.options.one_magic_item and (over := _from_the_table(member, rules) - 1) > 0:
        yield _Fault("too_many_magic_items", "Magic Items", f"carries {over + 1} magic items, and may have one", over)


def _full_hands(member: Figure, rules: Ruleset) -> Iterator[_Fault]:
    bulky = [item for item in member.of_kind(ItemKind.MELEE) if mentions(item, Flag.BULKY)]
    if bulky and member.of_kind(ItemKind.SHIELD) and not alone(member, rules).flagged(MutationFlag.SPARE_HAND):
        yield _Fault(
            "shield_and_weapon", "General Arms and Armour List", f"cannot carry a shield and a {bulky[0].type}"
        )


def _barred(member: Figure, item: Item, facts: Set[str]) -> tuple[str, str] | None:
    """The rule that keeps a member from carrying an item, and why."""
    kind = member.type.kind
    if says(item, CampaignFlag.CANNOT_CARRY, facts):
        return item.name, f"it is not for this {member.type}"
    if mutation := next((each for each in member.mutations if each.forbids(item, member.gear)), None):
        return mutation.name, "its body is not made for that"
    if not fits(item, member):
        return "Giants", f"it is too {'large' if item.giant else 'small'}"
    if item.family == TRICK and not is_captain(member):
        return "Captains", "only a captain knows tricks"
    if item.kind in _PROTECTION and says(member.type, CampaignFlag.NO_ARMOUR):
        return member.type.name, "it wears no armour and carries no shield"
    if says(item, CampaignFlag.ALWAYS_ALLOWED, facts) or (is_bound(item) and not item.grafts_to):
        return None
    if item.grafts_to:
        return None if member.type.name in item.grafts_to else (item.name, f"it fits a {' or '.join(item.grafts_to)}")
    if item.kind is ItemKind.GRIMOIRE:
        return "Grimoires", "a grimoire is kept in the vault"
    if kind in (FigureKind.WIZARD, FigureKind.APPRENTICE) and item.kind in _PROTECTION:
        return "Items", "spellcasters wear no armour and carry no shield"
    if _has_standard_gear(member) and item.type and not item.magic:
        return "The Soldiers", "a soldier has no mundane arms but its standard ones"
    if _has_standard_gear(member) and item.type and all(item.type != each.type for each in member.type.gear):
        return "The Soldiers", f"its standard gear has no {item.type} for that to replace"
    return None


def _from_the_table(member: Figure, rules: Ruleset) -> int:
    table = next(each for each in rules.content.tables if each.name == _MAGIC_ITEMS)
    return sum(any(item.name in row.gives for row in table.rows) for item in member.items)


def _is_unique(item: Item) -> bool:
    return (
        item.magic
        and item.family not in _BY_THE_HANDFUL
        and item.kind not in (ItemKind.SCROLL, ItemKind.POTION, ItemKind.GRIMOIRE)
    )


def _sort_of(item: Item) -> str:
    """Items that differ only by a number in brackets are of one type."""
    return f"magic {item.type}" if item.type else item.name.partition(" (")[0]
