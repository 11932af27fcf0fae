"""Item slots, and who may carry what."""

from collections import Counter
from collections.abc import Iterator

from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.warbands.problems import Problem

_MAGIC_ITEMS = "Magic Item"
_PROTECTION = (ItemKind.ARMOUR, ItemKind.SHIELD)


def slots_used(member: Figure) -> int:
    items = [item for item in member.items if not item.grafts_to]
    if member.type.kind is FigureKind.SOLDIER:  # a magic weapon of any size fills its one slot
        return len(items)
    return sum(item.slots for item in items) - any(item.first_is_free for item in items)


def item_problems(member: Figure, rules: Ruleset) -> Iterator[Problem]:
    def problem(kind: str, rule: str, message: str, by: int = 1, about: str = "") -> Problem:
        return Problem(kind=kind, rule=rule, message=f"{member} {message}", figure=member.id, about=about, by=by)

    used, slots = slots_used(member), member.type.slots
    if used > slots:
        rule = "Items" if slots else "Creatures in Warbands"
        yield problem("too_many_items", rule, f"needs {used} item slots and has {slots}", used - slots)
    for item in dict.fromkeys(member.items):
        if barred := _barred(member, item):
            yield problem("cannot_carry", barred[0], f"cannot carry {item}: {barred[1]}", about=item.name)
    for name, copies in Counter(_sort_of(item) for item in member.items if _is_unique(item)).items():
        if copies > 1:
            yield problem(
                "duplicate_item", "Magic Items", f"carries {copies} of {name}, and may have one", copies - 1, name
            )
    if rules.options.one_magic_item and (over := _from_the_table(member, rules) - 1) > 0:
        yield problem("too_many_magic_items", "Magic Items", f"carries {over + 1} magic items, and may have one", over)
    in_hands = [item for item in member.of_kind(ItemKind.MELEE) if any(each.to == Flag.BULKY for each in item.clauses)]
    if in_hands and member.of_kind(ItemKind.SHIELD):
        yield problem(
            "shield_and_weapon", "General Arms and Armour List", f"cannot carry a shield and a {in_hands[0].type}"
        )


def _barred(member: Figure, item: Item) -> tuple[str, str] | None:
    """The rule that keeps a member from carrying an item, and why."""
    kind = member.type.kind
    if item.grafts_to:
        return None if member.type.name in item.grafts_to else (item.name, f"it fits a {' or '.join(item.grafts_to)}")
    if item.kind is ItemKind.GRIMOIRE:
        return "Grimoires", "a grimoire is kept in the vault"
    if kind in (FigureKind.WIZARD, FigureKind.APPRENTICE) and item.kind in _PROTECTION:
        return "Items", "spellcasters wear no armour and carry no shield"
    if kind is FigureKind.SOLDIER and item.type and not item.magic:
        return "The Soldiers", "a soldier has no mundane arms but its standard ones"
    if kind is FigureKind.SOLDIER and item.type and all(item.type != each.type for each in member.type.gear):
        return "The Soldiers", f"its standard gear has no {item.type} for that to replace"
    return None


def _from_the_table(member: Figure, rules: Ruleset) -> int:
    table = next(each for each in rules.content.tables if each.name == _MAGIC_ITEMS)
    return sum(any(item.name in row.gives for row in table.rows) for item in member.items)


def _is_unique(item: Item) -> bool:
    return item.magic and item.kind not in (ItemKind.SCROLL, ItemKind.POTION, ItemKind.GRIMOIRE)


def _sort_of(item: Item) -> str:
    """Items that differ only by a number in brackets are of one type."""
    return f"magic {item.type}" if item.type else item.name.partition(" (")[0]
