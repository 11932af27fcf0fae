"""Turns what a treasure table gives into gold and items."""

from functools import lru_cache

from frostgrave_rules.campaign import sizes, supplies
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.campaign.rites.writing import of_kind
from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.prizes import BY_HAND, SUPPLEMENT_TABLES, gold_in, supplies_in, treasure_table
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands import building
from frostgrave_rules.warbands.household import alone

SPELLS = "Random Spell"
TABLES = {"potion": ("Lesser Potion", "Potion"), "weapon": ("Magic Weapon and Armour",), "item": ("Magic Item",)}
"""The names that each kind's first table goes by."""
_SECOND_LOOKS = {
    ItemKind.GRIMOIRE: CampaignFlag.REROLLS_GRIMOIRES.value,
    ItemKind.POTION: CampaignFlag.REROLLS_POTION.value,
}


def supplement_table(rules: Ruleset) -> tuple[RollTable | None, int | None]:
    """The table that the options pick, and how many rolls can be exchanged for it."""
    name, most = SUPPLEMENT_TABLES.get(rules.options.supplement_treasure, ("", 0))
    table = next((each for each in rules.content.tables if each.name == name), None)
    if name and table is None:
        raise BadArgument(f"supplement_treasure picks the {name} table, and its book is not in use")
    return table, most


def usual_table(rules: Ruleset) -> RollTable:
    table, most = supplement_table(rules)
    return table if table and most is None else treasure_table(rules.options.treasure_table)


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


def _second_look(clerk: Clerk, item: Item) -> bool:
    """Whether a member has a find rolled for again: any grimoire, or one potion after each game."""
    flag = _SECOND_LOOKS.get(item.kind, "")
    expert = next((each for each in clerk.warband.soldiers if alone(each, clerk.rules).flagged(flag)), None)
    if not expert or clerk.is_marked(flag) or not clerk.ask("reroll_find", f"re-roll {item}?", (False, True), expert):
        return False
    clerk.note(f"{expert} passes over {item}")
    if item.kind is ItemKind.POTION:
        clerk.mark(flag)
    return True


def collect(clerk: Clerk, prize: str) -> None:
    if prize.startswith(BY_HAND):
        clerk.note(f"Left to the players: {prize.removeprefix(BY_HAND)}")
    elif food := supplies_in(prize):
        supplies.find(clerk, food)
    elif (gold := gold_in(prize)) is None:
        item, rolls = identify(clerk, prize)
        if rolls and _second_look(clerk, item):
            item, rolls = identify(clerk, prize)
        clerk.note(f"Finds {item}{rolls}")
        item = sizes.as_found(clerk, item)
        clerk.warband = building.store(clerk.warband, exchanged(clerk, item), rules=clerk.rules)
    elif gold.rolled:
        face = clerk.roll("roll for gold")
        clerk.earn(face * gold.amount, f"Finds {face} x {gold.amount}gc")
    else:
        clerk.earn(gold.amount, "Finds gold")


def described(prizes: tuple[str, ...]) -> str:
    return ", ".join(str(supplies_in(each) or each) for each in prizes) or "nothing"


def exchanged(clerk: Clerk, found: Item) -> Item:
    """A grimoire that has been found, or the one that a master of its school may take in its place."""
    wizard, content = clerk.warband.wizard, clerk.rules.content
    known = {each.spell.name for each in wizard.spells}
    own = {each.name for each in content.spells if wizard.school and each.school == wizard.school.name}
    if found.kind is ItemKind.GRIMOIRE and found.spell in own and own <= known:
        for spell in (each for each in content.optional_spells if getattr(clerk.rules.options, each.option)):
            other = of_kind(ItemKind.GRIMOIRE, spell, clerk.rules)
            wanted = spell.name not in known and other not in clerk.warband.vault
            if clerk.ask("exchange", f"exchange the {found} for a {other}?", (False, True), advice=wanted):
                clerk.note(f"the {found} is exchanged for a {other}")
                return other
    return found
