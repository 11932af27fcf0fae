"""Spells that make a weapon or armour magic for good."""

from collections.abc import Mapping

from attrs import evolve

from frostgrave_rules.campaign import fates
from frostgrave_rules.campaign.rites.wishes import Boon, Rite, Wish, still_here
from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.building import store, without
from frostgrave_rules.warbands.carrying import item_problems
from frostgrave_rules.warbands.household import is_giant


def _embeddings(wish: Wish) -> list[Wish]:
    notes = wish.last_game().enchanted
    here = set(still_here(wish, [note.figure for note in notes]))
    return [wish._replace(declare=note.item, target=note.figure) for note in notes if note.figure in here]


def _embed(wish: Wish) -> Boon:
    warband, rules = wish.warband, wish.rules
    enchanted = [(warband.member(str(it.target)), naming.item(it.declare, rules.content)) for it in _embeddings(wish)]
    found = [
        (member, item)
        for member, item in dict.fromkeys(enchanted)
        if item in member.carried
        and member in fates.living(warband)
        and (wish.target is None or member == warband.member(wish.target))
        and (wish.declare is None or item == naming.item(wish.declare, rules.content))
    ]
    wish.need(found, "no such weapon or armour was still enchanted when the game ended")
    if len(found) > 1:
        raise BadArgument(f"{wish.spell} needs its target, and the item as declare")
    return _made_magic(wish, *found[0])


def _enchantment(wish: Wish, item: Item) -> Spell | None:
    """The spell that enchants such an item, if the caster knows it."""
    lastings = [(known.spell, known.spell.magic.lasting) for known in wish.caster.spells]
    weapon = item.kind in (ItemKind.MELEE, ItemKind.MISSILE)
    return next((spell for spell, it in lastings if it and it.embeds and it.on_weapon == weapon), None)


def _forgings(wish: Wish) -> list[Wish]:
    """What is enchanted already, and then whatever the caster could enchant."""
    return _embeddings(wish) + [
        wish._replace(declare=item.name, target=member.id)
        for member in fates.living(wish.warband)
        for item in member.carried
        if member.permanent and item.embeds_as and _enchantment(wish, item)
    ]


def _forge(wish: Wish) -> Boon:
    """As `_embed`; but what was not enchanted in the game can be enchanted now, by casting that spell too."""
    try:
        return _embed(wish)
    except RuleViolation:
        if wish.target is None or wish.declare is None:
            raise
    member, item = wish.warband.member(wish.target), naming.item(wish.declare, wish.rules.content)
    wish.need(member.permanent and member in fates.living(wish.warband), f"{member} is no lasting member")
    wish.need(item in member.carried, f"{member} carries no {item}")
    wish.need(spell := _enchantment(wish, item), f"{wish.caster} knows no spell that enchants {item}")
    return _made_magic(wish, member, item)._replace(also=spell)


def _made_magic(wish: Wish, member: Figure, item: Item) -> Boon:
    warband, rules = wish.warband, wish.rules
    wish.need(item.embeds_as, f"{item} is magic already")
    made = naming.item(item.embeds_as, rules.content)
    made = evolve(made, giant=made.has_size and is_giant(member))
    items = without(member.items, item if item in member.items else None)
    armed = members.carrying(member, (*items, made), rules)
    if any(item_problems(armed, rules)):
        # Standard gear stays with a soldier, so the same enchantment must be kept from being embedded twice.
        mark = f"{member.id} {item.id}"
        wish.need(mark not in warband.interval.attempted, f"that enchantment on {item} is already permanent")
        marked = evolve(warband, interval=evolve(warband.interval, attempted=(*warband.interval.attempted, mark)))
        return Boon(store(marked, made, rules=rules), f"{member} has no slot for {made}, which goes into the vault")
    return Boon(members.with_member(warband, armed, rules), f"{member} now has {made}")


RITES: Mapping[str, Rite] = {
    "embed": Rite(_embed, _embeddings, ("declare", "target")),
    "forge": Rite(_forge, _forgings, ("declare", "target")),
}
