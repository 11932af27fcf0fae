"""Casting Roll Criticals."""

from attrs import frozen

from frostgrave_rules.model.entries import Entry


@frozen(kw_only=True, cache_hash=True, repr=False)
class Critical(Entry):
    """What a natural 20 and a natural 1 do to the spell of the same name."""
