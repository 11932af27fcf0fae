"""Turns what a treasure table gives into gold and items."""

from functools import lru_cache

from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.campaign.spells import exchanged
from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.prizes import gold_in
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.warbands import building

SPELLS = "Random Spell"
TABLES = {"potion": ("Lesser Potion", "Potion"), "weapon": ("Magic Weapon and Armour",), "item": ("Magic Item",)}
"""The names that each kind's first table goes by."""


@lru_cache(maxsize=1024)
def source_of(prize: str, rules: Ruleset) -> RollTable | Item:
    """The table that a prize is rolled on, or the item that it is, which may still need its spell."""
    names, content = TABLES.get(prize, (prize,)), rules.content
    if table := next((each for each in content.tables if each.name in names), None):
        return table
    blank = next((each for each in content.items if each.names_spell and prize in (each.name, each.kind)), None)
    return blank or naming.item(prize, content)


def identify(clerk: Clerk, prize: str) -> tuple[Item, str]:
    """An item, and the rolls that found it."""
    rolls = []
    while isinstance(found := source_of(prize, clerk.rules), RollTable):
        face, (prize,) = clerk.roll_on(found.name)
        rolls.append(face)
    if found.names_spell and not found.spell:
        column, (table,) = clerk.roll_on(SPELLS)
        row, (spell,) = clerk.roll_on(table)
        rolls += [column, row]
        found = naming.of_spell(found, naming.spell(spell, clerk.rules.content))
    return found, f" (rolled {', '.join(map(str, rolls))})" * bool(rolls)


def collect(clerk: Clerk, prize: str) -> None:
    if (gold := gold_in(prize)) is None:
        item, rolls = identify(clerk, prize)
        clerk.note(f"Finds {item}{rolls}")
        clerk.warband = building.store(clerk.warband, exchanged(clerk, item), rules=clerk.rules)
    elif gold.rolled:
        face = clerk.roll("roll for gold")
        clerk.earn(face * gold.amount, f"Finds {face} x {gold.amount}gc")
    else:
        clerk.earn(gold.amount, "Finds gold")


def described(prizes: tuple[str, ...]) -> str:
    return ", ".join(prizes) or "nothing"
