"""Monster Hunting."""

from attrs import frozen

from frostgrave_rules.model.entries import Entry


@frozen(kw_only=True, cache_hash=True, repr=False)
class Trophy(Entry):
    """What killing the creature of the same name is worth."""
