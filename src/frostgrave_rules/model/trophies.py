"""Monster Hunting."""

from attrs import frozen

from frostgrave_rules.model.entries import Entry


@frozen(kw_only=True, cache_hash=True, repr=False)
class Trophy(Entry):
    """What killing the creature of the same name is worth."""

    experience: int = 0
    part: str = ""
    """What can be taken from it. That is sold for `gold`, or else is a component of a `spell` or a `potion`."""
    gold: int = 0
    spell: str = ""
    potion: str = ""
