"""Spells that put a scroll, a grimoire or a potion into the vault."""

from collections.abc import Mapping

from frostgrave_rules.campaign import hunting
from frostgrave_rules.campaign.rites.wishes import Boon, Rite, Wish, declaring, makings
from frostgrave_rules.catalog import naming
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.campaign import CampaignFlag, CampaignQuantity
from frostgrave_rules.warbands.building import store
from frostgrave_rules.warbands.household import adds, says


def _writable(wish: Wish) -> list[str]:
    books = [item.spell for item in wish.warband.vault if item.kind is ItemKind.GRIMOIRE]
    captured = [item.spell for item in makings(wish) if item.kind is ItemKind.SCROLL]
    return [known.spell.name for known in wish.caster.spells] + books + captured


def _writings(wish: Wish) -> list[Wish]:
    optional = {each.name for each in wish.rules.content.optional_spells}
    return declaring(wish, [name for name in _writable(wish) if name not in optional])


def of_kind(kind: ItemKind, spell: Spell, rules: Ruleset) -> Item:
    return naming.of_spell(next(each for each in rules.content.items if each.kind is kind), spell)


def _write(wish: Wish) -> Boon:
    spell = naming.spell(wish.declared("a spell"), wish.rules.content)
    wish.need(spell.name in _writable(wish), f"{wish.caster} neither knows {spell} nor has its grimoire")
    wish.need(not spell.option, f"no scroll can hold {spell}")
    scroll = of_kind(ItemKind.SCROLL, spell, wish.rules)
    return Boon(store(wish.warband, scroll, rules=wish.rules), f"a {scroll} goes into the vault", spell.name)


def _from_memory(wish: Wish) -> Spell:
    spell = naming.spell(wish.declared("a spell"), wish.rules.content)
    wish.need(any(known.spell.id == spell.id for known in wish.caster.spells), f"{wish.caster} does not know {spell}")
    return spell


def _memories(wish: Wish) -> list[Wish]:
    """The easiest first."""
    known = sorted(wish.caster.spells, key=lambda each: each.casting_number)
    return declaring(wish, [each.spell.name for each in known if not each.spell.option])


def _recall(wish: Wish) -> Boon:
    _from_memory(wish)
    return _write(wish)


def _bind(wish: Wish) -> Boon:
    spell = _from_memory(wish)
    wish.need(not spell.option, f"no grimoire can be made of {spell}")
    book = of_kind(ItemKind.GRIMOIRE, spell, wish.rules)
    return Boon(store(wish.warband, book, rules=wish.rules), f"a {book} goes into the vault", spell.name, also=spell)


def _brew(wish: Wish) -> Boon:
    potion = naming.item(wish.declared("a potion"), wish.rules.content)
    wish.need(potion.kind is ItemKind.POTION, f"{potion} is not a potion")
    # A potion with ingredients is a greater one, which needs the spell's second form.
    lesser, *greater = wish.forms or [""]
    wish.need(potion.ingredients is None or greater, f"{potion} cannot be brewed")
    form = lesser if potion.ingredients is None else greater[0]
    warband = wish.warband
    known = not says(potion, CampaignFlag.NEEDS_LEAVE) or any(says(it, CampaignFlag.RECIPE) for it in warband.vault)
    wish.need(known, f"the vault holds no recipe for {potion}")
    parts = hunting.doses_worth(warband, potion.name, wish.rules)
    saved = parts * hunting.BREWING_SAVING + sum(
        adds(it, CampaignQuantity.INGREDIENT_SAVING) for it in warband.amenities
    )
    after, cost = store(warband, potion, rules=wish.rules), max((potion.ingredients or 0) - saved, 0)
    return Boon(after, f"{potion} goes into the vault", form or None, cost, component=potion.name * bool(parts))


def _brews(wish: Wish) -> list[Wish]:
    return declaring(wish, [each.name for each in wish.rules.content.items if each.kind is ItemKind.POTION])


RITES: Mapping[str, Rite] = {
    "write": Rite(_write, _writings, ("declare",), alike=True),
    "recall": Rite(_recall, _memories, ("declare",), alike=True),
    "bind": Rite(_bind, _memories, ("declare",), alike=True),
    "brew": Rite(_brew, _brews, ("declare",)),
}
