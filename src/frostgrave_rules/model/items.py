"""Arms, armour, potions and magic items."""

from enum import StrEnum

from attrs import frozen

from frostgrave_rules.model.clauses import Clause
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.magic import Magic
from frostgrave_rules.model.stats import Stats


class ItemKind(StrEnum):
    """What sort of thing an item is."""

    MELEE = "melee"
    MISSILE = "missile"
    ARMOUR = "armour"
    SHIELD = "shield"
    QUIVER = "quiver"
    POTION = "potion"
    SCROLL = "scroll"
    GRIMOIRE = "grimoire"
    OTHER = "other"


@frozen(kw_only=True, cache_hash=True, repr=False)
class Item(Entry):
    """Something that a figure can carry, with the state of this copy of it."""

    kind: ItemKind = ItemKind.OTHER
    type: str = ""
    """The mundane arms or armour that it is, or is a magic form of, such as "Hand Weapon"."""
    magic: bool = False
    ring: bool = False
    """Whether it is worn on a finger, which matters to what allows a second ring."""
    slots: int = 1
    first_is_free: bool = False
    """Whether a spellcaster's first one needs no slot."""
    grafts_to: tuple[str, ...] = ()
    """The creatures that it can be fitted to. Nobody else can carry it."""
    price: int | None = None
    sale_price: int | None = None
    ingredients: int | None = None
    """What it costs to brew."""
    worn: Stats = Stats()
    """What the mundane armour or shield adds. A printed stat line has this in it for standard gear."""
    wielded: tuple[Clause, ...] = ()
    pairs: bool = False
    """Whether it can be one of two weapons that are fought with at once."""
    range: float | None = None
    needs_quiver: bool = False
    reloads: bool = False
    """Whether it must be loaded again after each shot."""
    loaded: bool = True
    ruined: bool = False
    """Whether it is useless for the rest of this game."""
    giant: bool = False
    """Whether it is of a giant's size."""
    charges: int | None = None
    """The uses or points of power that are left."""
    recharges: bool = True
    names_spell: bool = False
    spell: str = ""
    """The spell of a scroll, a grimoire or a Staff of Casting."""
    spell_book: str = ""
    """The book of that spell, which a saved file may have to carry."""
    use: Magic | None = None
    refilled_by: str = ""
    """The item that is used up to give it back its charges between games."""
    between_games: str = ""
    """Names the short function that a campaign uses it with."""
    embeds_as: str = ""
    """The magic item that it becomes when an enchantment on it is made permanent."""

    def __str__(self) -> str:
        return self.name + " (giant-sized)" * self.giant

    @property
    def has_size(self) -> bool:
        """Whether it is either for humans or for giants. Anything else fits whoever carries it."""
        arms = self.kind in (ItemKind.MELEE, ItemKind.MISSILE, ItemKind.ARMOUR)
        return self.kind is ItemKind.POTION or (arms and self.magic)

    @property
    def handle(self) -> str:
        """How a change refers to it."""
        return f"item {self.id} {self.spell}"
