"""Which weapon a figure holds, and what is magic about it."""

from collections.abc import Iterable

from attrs import evolve

from frostgrave_rules.model.clauses import Clause, Quantity, Verb
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.mutations import PART
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.shots import ShotFlag


def is_magic(figure: Figure, weapon: str) -> bool:
    """Whether the weapon with this id (or the next arrow) is magic, by its nature or by enchantment."""
    return (any(it.magic and it.id == weapon for it in figure.carried) and not is_dulled(figure, weapon)) or any(
        effect.on == weapon and effect.lasting.enchants for effect in figure.effects
    )


def is_dulled(figure: Figure, weapon: str) -> bool:
    return any(
        it.to == BlowFlag.NOT_MAGIC for each in figure.effects if each.on == weapon for it in each.lasting.clauses
    )


def with_best_weapon(figure: Figure) -> Figure:
    """The figure holding the melee weapon with the best Fight bonus, then damage, then a magic one, then the first."""
    weapons = figure.of_kind(ItemKind.MELEE)
    if figure.mutations and not figure.type.bare_hands.wielded and all(item.family == PART for item in weapons):
        weapons += (figure.type.bare_hands,)  # a creature's own claws may be better than its new ones
    lent = max([_bonus(item.wielded, Quantity.FIGHT) for item in weapons if item.pairs], default=0)

    def merit(item: Item) -> tuple[int, int, bool, int]:
        fight = lent if item.pairs and not item.magic else _bonus(item.wielded, Quantity.FIGHT)
        venom = sum([each.verb is Verb.FLAG for each in item.wielded]) if item.family == PART else 0
        return fight, _bonus(item.wielded, Quantity.DAMAGE), item.magic, venom

    return evolve(figure, in_hand=max(weapons, key=merit, default=figure.type.bare_hands).id)


def _bonus(clauses: Iterable[Clause], to: Quantity) -> int:
    return sum(clause.amount for clause in clauses if clause.verb is Verb.ADD and clause.to == to and not clause.when)


def is_losable(weapon: Item) -> bool:
    """Whether it is held, rather than bare hands or a part of its bearer."""
    return bool(weapon.slots) and weapon.family != PART


def replacing(figure: Figure, old: Item, new: Item | None) -> Figure:
    """The figure with one copy of a carried item changed or gone. A part of its body is never lost for good."""
    if old.family == PART and (new is None or new.ruined):
        if not has_flag(old, ShotFlag.BREAKABLE):
            return figure
        new = evolve(old, ruined=True)
    shelf = "items" if old in figure.items else "gear"
    listed: tuple[Item, ...] = getattr(figure, shelf)
    place = listed.index(old)
    changed = listed[:place] + ((new,) if new else ()) + listed[place + 1 :]
    return evolve(figure, items=changed) if shelf == "items" else evolve(figure, gear=changed)
