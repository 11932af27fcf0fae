"""A lasting change to a figure's body."""

from attrs import frozen

from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.magic import KnownSpell
from frostgrave_rules.model.stats import Stat

PART = "mutation"
"""The family of an item that is a part of a mutant's body."""
TWO_HANDS = "two_hands"
"""Among `bars`, any weapon that fills both hands or two slots."""
MAGIC = "magic"
"""Among `bars`, any magic weapon, armour or item."""


@frozen(kw_only=True, cache_hash=True, repr=False)
class Mutation(Entry):
    """A result of the mutation table, or a pack's own."""

    number: int | None = None
    spells: tuple[KnownSpell, ...] = ()
    """What it can cast without being a spellcaster. They are never improved or taught."""
    under: tuple[Effect, ...] = ()
    """The spells that it always counts as being under. Nothing ends them."""
    part: Item | None = None
    """A natural weapon, or a power with charges or a use. It joins the figure's standard gear."""
    becomes: tuple[tuple[Stat, int], ...] = ()
    """The stats that it replaces, before gear and all other changes."""
    bars: tuple[str, ...] = ()
    """The kinds of item, such as "armour", and the types, such as "Bow", that its bearer has no use of."""
    bars_once_used: bool = False
    """Whether those hold only once its part has been used in a game."""
    rerolled_if: tuple[str, ...] = ()
    """The facts of a figure, any one of which has this result rolled again."""

    def forbids(self, item: Item, gear: tuple[Item, ...]) -> bool:
        """`gear` is its bearer's standard gear, as that is now."""
        if not self.bars or item.family == PART or (self.bars_once_used and self.part in gear):
            return False
        if item.magic and MAGIC in self.bars:
            return True
        return item.kind in self.bars or item.type in self.bars or (TWO_HANDS in self.bars and needs_two_hands(item))


def needs_two_hands(item: Item) -> bool:
    is_weapon = item.kind in (ItemKind.MELEE, ItemKind.MISSILE)
    return is_weapon and (item.slots > 1 or any(each.to == Flag.BULKY for each in item.clauses))


@frozen(kw_only=True, cache_hash=True)
class Unread:
    """A book whose mutations are read only when one is asked for."""

    edition: str
    book: str
