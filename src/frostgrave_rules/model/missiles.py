"""What a figure can shoot with."""

from collections.abc import Iterator
from functools import lru_cache

from frostgrave_rules._names import checked_key, key
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.words.shots import ShotQuantity

AMMUNITION = "ammunition"
"""The family of the items that are used up by being shot."""


def named_among(items: tuple[Item, ...], name: object) -> Item | None:
    """The one that has this name, or else this type: "Bow" finds a magic bow."""
    wanted = checked_key("weapon", name.name if isinstance(name, Item) else name)
    exact = [item for item in items if wanted in (key(item.name), key(item.id))]
    return next(iter(exact or [item for item in items if key(item.type) == wanted]), None)


@lru_cache(maxsize=1024)
def natural_attacks(*sources: Entry) -> tuple[Item, ...]:
    """The shooting attacks of a figure's type and traits, as weapons that it does not carry."""
    return tuple({attack.id: attack for source in sources for attack in _attacks_of(source)}.values())


def _attacks_of(source: Entry) -> Iterator[Item]:
    for trait in source.traits:
        yield from _attacks_of(trait)
    for clause in source.clauses:
        if clause.to == ShotQuantity.SHOT_RANGE:
            yield Item(
                id=source.id, name=source.name, book=source.book, kind=ItemKind.MISSILE, slots=0, range=clause.amount
            )
