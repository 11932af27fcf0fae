"""What a trigger's upshot comes to, where that takes no dice and no choice."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.dice import Who
from frostgrave_rules.model.arming import is_dulled, is_losable, is_magic
from frostgrave_rules.model.clauses import Clause, Fact, Quantity, Verb
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.gathering import Active, Primed
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.sheets import View
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.triggers import Upshot
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.resolve.changes import SUSTAINED, Alteration
from frostgrave_rules.resolve.damage import Blow, Defences, blow
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.triggering import Party

if TYPE_CHECKING:
    pass


def weapons_to_lose(party: Party) -> dict[str, str]:
    """The handles of the weapons that it can lose, by name. The one in hand is first."""
    figure = party.view.sheet.figure
    held = (figure.weapon, *figure.of_kind(ItemKind.MELEE, ItemKind.MISSILE))
    return {each.name: each.handle for each in held if is_losable(each)}


@lru_cache(maxsize=256)  # the odds come here again for every fall of the dice
def blow_with(striker: View, target: View, abilities: tuple[Primed, ...]) -> tuple[Blow, bool]:
    """A Heritor's blow under some abilities, and whether the last of them can take the weapon in hand."""
    last = abilities[-1]
    disarms = any(alterations_of(target, last.trigger.then))
    for each in [it for it in abilities if it.trigger.then.adds]:
        striker, target = shaped(striker, target, each)
    made = evolve(blow(striker, target), always_critical=any(each.trigger.then.critical for each in abilities))
    return evolve(made, defences=Defences(last.source)) if last.trigger.then.harmless else made, disarms


def prevented_by(upshot: Upshot, damage: int) -> int:
    return max(damage - upshot.leaves, 0) if upshot.leaves else upshot.prevents


def armour_gained(target: View, upshot: Upshot) -> int:
    if upshot.armour_from is None:
        return upshot.armour
    return upshot.armour + target.value(upshot.armour_from) - target.value(Stat.ARMOUR)


def shaped(striker: View, target: View, primed: Primed) -> tuple[View, View]:
    def more(view: View, to: Quantity, amount: int) -> View:
        facts = view.facts.union([Fact.POISON] * primed.trigger.then.poisons)
        clause = Clause(verb=Verb.ADD, to=to, when=(Fact.ATTACK,))  # for the Armour limit, this makes it situational
        return view._replace(facts=facts, extra=(*view.extra, Active(clause, amount, primed.source)))

    then = primed.trigger.then
    if then.armour_at_most is not None:
        most = Active(Clause(verb=Verb.AT_MOST, to=Quantity.ARMOUR), then.armour_at_most, primed.source)
        target = target._replace(extra=(*target.extra, most))
    return more(striker, Quantity.DAMAGE, then.adds), more(target, Quantity.ARMOUR, armour_gained(target, then))


def alterations_of(view: View, upshot: Upshot, giver: str = "") -> Iterator[Alteration]:
    if upshot.slays:
        yield Alteration("slay")
    if upshot.sustains:
        yield SUSTAINED
    if upshot.dispels:
        yield Alteration("dispel")
    if upshot.gives:
        lasting = naming.lasting(upshot.gives, view.sheet.rules.content)[0]
        yield Alteration("lay", lasting=lasting, caster=giver if has_flag(lasting, BlowFlag.UNDECEIVED) else "")
    if upshot.breaks_weapon:
        yield from _breaking(view, upshot)


def _breaking(view: View, upshot: Upshot) -> Iterator[Alteration]:
    figure, shoots = view.sheet.figure, view.facts.issuperset((Fact.MISSILE, Fact.ATTACKING))
    held = figure.carried if shoots else (figure.weapon,) * (Fact.MELEE in view.facts)
    for weapon in [each for each in held if is_losable(each) and each.id in view.using][:1]:
        magic = is_magic(figure, weapon.id) and not figure.situation.mundane_items
        if upshot.dulls and (magic or is_dulled(figure, weapon.id)):
            dulled = naming.lasting(upshot.dulls, view.sheet.rules.content)[0]
            yield from [Alteration("dull", weapon.handle, dulled)] * magic
        elif upshot.breaks_weapon != "mundane" or not magic:
            yield Alteration("ruin", weapon.handle)


def left_to_table(upshot: Upshot, who: Who, source: str) -> Iterator[Consequence]:
    if upshot.table:
        yield Consequence(kind=upshot.table, who=who, source=source, text=upshot.text, inches=upshot.inches)
    for kind, text, amount in (
        ("experience", "changes its wizard's experience", upshot.experience),
        ("hurt_supporter", "does damage to a random one of its supporters", upshot.hurts_supporter),
        ("afflict", "will have this after the game", upshot.afflicts),
    ):
        if amount:
            yield Consequence(kind=kind, who=who, source=source, text=text, what=str(amount))
