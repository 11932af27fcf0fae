"""Finds where a figure's clauses and triggers come from: its type, traits, gear, injuries and effects."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules.model.arming import is_dulled, is_magic
from frostgrave_rules.model.clauses import Clause, Quantity, Verb
from frostgrave_rules.model.entries import Entry, Trait, has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import ARROW, Effect
from frostgrave_rules.model.mutations import PART
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.triggers import Trigger
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.model.words.casting import CastingFlag
from frostgrave_rules.model.words.feats import FeatFact
from frostgrave_rules.model.words.mutations import MutationFlag, MutationQuantity

GIFT = "gift:"
"""How the handle of a trait's one use begins."""


class Modifier(NamedTuple):
    """A number that was added, and where it came from."""

    source: str
    amount: int


class Active(NamedTuple):
    """A clause that a figure has, and what it has it from."""

    clause: Clause
    amount: int
    source: str
    owner: Item | Effect | None = None
    on: str = ""
    """The weapon that must be in use for it to count."""
    gift: Trait | None = None
    """The trait that it is from, if that can be used once."""

    @property
    def modifier(self) -> Modifier:
        return Modifier(self.source, self.amount)

    @property
    def handle(self) -> str:
        if self.gift:
            return f"{GIFT}{self.gift.shared_by}:{self.gift.spent_as}"
        return self.owner.handle if self.owner else ""

    @property
    def charges(self) -> int:
        return (self.owner.charges or 0) if self.owner else int(self.gift is not None)


class Primed(NamedTuple):
    """A trigger that a figure has, and what it has it from."""

    trigger: Trigger
    source: str
    handle: str
    on: str
    charges: int | None = None


def items_of(figure: Figure, rules: Ruleset) -> list[Item]:
    """What it has the use of, as it now counts."""
    items = [_mundane(item, rules) if _is_nullified(item, figure) else item for item in _in_use(figure)]
    return [evolve(_mundane(it, rules), magic=True) if it.magic and _is_spoilt(it, figure) else it for it in items]


def _is_spoilt(weapon: Item, figure: Figure) -> bool:
    return any(
        it.to == CastingFlag.NO_BONUSES
        for each in figure.effects
        if each.on == weapon.id
        for it in each.lasting.clauses
    )


def triggers_of(figure: Figure, carried: list[Item], traits: list[Trait]) -> Iterator[Primed]:
    for entry in (figure.type, *traits, *figure.injuries, *figure.mutations, *figure.situation.entries):
        yield from (Primed(trigger, entry.name, "", "") for trigger in entry.triggers)
    weapons = set()
    for item in carried:
        on = item.id if item.kind in (ItemKind.MELEE, ItemKind.MISSILE) else ""
        if item.triggers and item.charges != 0 and not (on and on in weapons):  # of two alike, one is used at a time
            weapons.add(on)
            yield from (Primed(trigger, item.name, item.handle, on, item.charges) for trigger in item.triggers)
    for effect in {each.handle: each for each in effects_of(figure)}.values():
        yield from (
            Primed(each, effect.name, effect.handle, effect.on, effect.charges) for each in effect.lasting.triggers
        )


def _in_use(figure: Figure) -> list[Item]:
    """What it carries, less any armour or shield that a later one keeps it from wearing."""
    shields = 1 + any(has_flag(each, MutationFlag.SECOND_SHIELD) for each in figure.mutations)
    spare = figure.of_kind(ItemKind.ARMOUR)[:-1] + figure.of_kind(ItemKind.SHIELD)[:-shields]
    carried = list(figure.carried)
    for item in spare:
        carried.remove(item)
    return carried


def is_magic_item(item: Item) -> bool:
    return item.magic or item.kind in (ItemKind.POTION, ItemKind.SCROLL)


def _is_nullified(item: Item, figure: Figure) -> bool:
    where = figure.situation
    if item.magic and is_dulled(figure, item.id):
        return True
    if not is_magic_item(item):
        return False
    under = (*where.entries, *[each.lasting for each in figure.effects])
    unmade = where.mundane_items or any(it.to == BlowFlag.UNMADE for entry in under for it in entry.clauses)
    return where.null_field or unmade or (where.mundane_missiles and item.kind is ItemKind.MISSILE)


def _mundane(item: Item, rules: Ruleset) -> Item:
    """The plain item that a magic one is a form of, if any. It keeps its id, so a weapon stays in hand."""
    plain = next((each for each in rules.content.items if each.name == item.type), None)
    return (
        evolve(plain, id=item.id)
        if plain
        else evolve(item, magic=False, clauses=(), traits=(), wielded=(), triggers=(), auras=())
    )


def effects_of(figure: Figure) -> tuple[Effect, ...]:
    """The effects that reach a figure, less any that a null field stills."""
    where, effects = figure.situation, figure.effects + figure.situation.effects
    for inborn in [each for mutation in figure.mutations for each in mutation.under]:
        if all(it.lasting.id != inborn.lasting.id or it.casting_roll < inborn.casting_roll for it in effects):
            effects = (*[it for it in effects if it.lasting.id != inborn.lasting.id], inborn)
    if where.null_field:
        return tuple([each for each in effects if not each.lasting.magic])
    if where.mundane_missiles:
        return tuple([each for each in effects if _placement(each, figure) == "melee"])
    return effects


def traits_of(sources: Iterable[Entry]) -> list[Trait]:
    """Each trait once, with those that it grants. Of two numbers the later stands, unless an item's is lower."""
    found: dict[tuple[str, str], Trait] = {}
    for source in sources:
        own = [source] if isinstance(source, Trait) else []
        for trait in own + (traits_of(source.traits) if source.traits else []):
            place = trait.id, "" if trait.takes == "number" else trait.value
            rival = found.get(place) if trait.takes == "number" and isinstance(source, Item) else None
            found[place] = rival if rival and int(rival.value) > int(trait.value) else trait
    return list(found.values())


def clauses_of(figure: Figure, carried: list[Item], traits: list[Trait], rules: Ruleset) -> Iterator[Active]:
    for entry in (figure.type, *traits, *figure.mutations, *rules.content.standing_rules, *figure.situation.entries):
        if isinstance(entry, Trait) and entry.spent_as:
            yield from _gift(entry, figure, rules)
        else:
            yield from actives_of(entry, rules)
    yield from _change_of_armour(figure, carried)
    for item in carried:
        yield from actives_of(item, rules, item, given=FeatFact.SPENT if item.charges == 0 else "")
    for weapon in {item.id: item for item in (*carried, figure.type.bare_hands) if item.wielded}.values():
        yield from _wielding(weapon, rules)
    yield from _off_hand(figure, rules)
    if figure.mutations:
        yield from _of_mundane_weapons(figure, carried)
    for place, injury in enumerate(figure.injuries):
        if _is_set_aside(injury, [*carried, *figure.mutations, *[each.lasting for each in figure.effects]]):
            continue
        yield from actives_of(injury, rules, given=f"times:{figure.injuries[: place + 1].count(injury)}")
    nocked = set()
    for effect in effects_of(figure):
        if effect.on == ARROW:  # one arrow is shot at a time, however many are prepared
            if effect.handle in nocked:
                continue
            nocked.add(effect.handle)
        if effect.lasting.move is not None:
            yield Active(
                Clause(verb=Verb.ADD, to=Stat.MOVE.value),
                int(effect.lasting.move - figure.stats.move),
                effect.name,
                effect,
            )
        yield from actives_of(effect.lasting, rules, effect, effect.on, f"on:{_placement(effect, figure)}")


def _gift(trait: Trait, figure: Figure, rules: Ruleset) -> Iterator[Active]:
    spent = any(each.name == trait.spent_as and each.caster in ("", trait.shared_by) for each in figure.effects)
    for active in actives_of(trait, rules):
        if active.clause.verb is not Verb.OFFER:
            yield active
        elif not spent:
            yield active._replace(gift=trait)


def _is_set_aside(injury: Entry, by: Iterable[Entry]) -> bool:
    named = f"self:{injury.key}"
    return any(it.to == CampaignFlag.SETS_ASIDE and named in it.when for each in by for it in each.clauses)


def _wielding(weapon: Item, rules: Ruleset) -> Iterator[Active]:
    """A magic weapon's first clauses are its mundane type's, and go by that name."""
    mundane = next((len(item.wielded) for item in rules.content.items if item.name == weapon.type), 0)
    for place, clause in enumerate(weapon.wielded):
        yield _active(clause, weapon.type if place < mundane else weapon.name, rules, weapon, weapon.id)


def _off_hand(figure: Figure, rules: Ruleset) -> Iterator[Active]:
    """A magic second weapon lends its Fight bonus, unless the one that strikes is magic too."""
    if (second := figure.off_hand) and not figure.situation.null_field and not is_magic(figure, figure.in_hand):
        enchanting = [each.lasting for each in figure.effects if each.on == second.id and each.lasting.enchants]
        for entry, clauses in [
            (second, () if _is_spoilt(second, figure) else second.wielded),
            *[(each, each.clauses) for each in enchanting],
        ]:
            lent = [_without(clause, "on:melee") for clause in clauses if clause.to == Quantity.FIGHT]
            yield from (_active(clause, entry.name, rules, None, figure.in_hand) for clause in lent)


def _of_mundane_weapons(figure: Figure, carried: list[Item]) -> Iterator[Active]:
    weapons = {it.id: it for it in carried if it.kind in (ItemKind.MELEE, ItemKind.MISSILE) and it.family != PART}
    enchanted = {each.on for each in effects_of(figure) if each.lasting.enchants}
    mundane = [id for id, it in weapons.items() if it.slots and not it.magic and id not in enchanted]
    for mutation in figure.mutations:
        for clause in [each for each in mutation.clauses if each.to == MutationQuantity.MUNDANE_DAMAGE]:
            damage = evolve(clause, to=Quantity.DAMAGE.value)
            yield from (Active(damage, clause.amount, mutation.name, None, id) for id in mundane)


def _placement(effect: Effect, figure: Figure) -> str:
    if effect.on == ARROW:
        return ARROW
    return "missile" if any(item.id == effect.on for item in figure.of_kind(ItemKind.MISSILE)) else "melee"


def _change_of_armour(figure: Figure, carried: list[Item]) -> Iterator[Active]:
    """The printed line has standard gear in it, so only the difference from that is added."""
    for kind in (ItemKind.ARMOUR, ItemKind.SHIELD):
        printed = next((item for item in figure.type.gear if item.kind is kind), None)
        worn = next((item for item in carried if item.kind is kind), None)
        if worn is printed:
            continue
        for stat in Stat:
            amount = (getattr(worn.worn, stat) if worn else 0) - (getattr(printed.worn, stat) if printed else 0)
            if amount:
                source = worn.type if worn else f"No {printed}"
                yield Active(Clause(verb=Verb.ADD, to=stat.value), int(amount), source)
    for second in [item for item in carried if item.kind is ItemKind.SHIELD][1:] if figure.mutations else ():
        yield Active(Clause(verb=Verb.ADD, to=Stat.ARMOUR.value), second.worn.armour, f"Second {second.type}")


def actives_of(
    entry: Entry, rules: Ruleset, owner: Item | Effect | None = None, on: str = "", given: str = ""
) -> Iterator[Active]:
    """An entry's clauses. `given` is a fact about this copy of it, which settles the conditions of its kind."""
    kind = given.partition(":")[0] + ":"
    for clause in entry.clauses:
        if given:
            if given in clause.unless or any(fact.startswith(kind) and fact != given for fact in clause.when):
                continue
            clause = _without(clause, given)
        yield _active(clause, owner.name if owner else entry.name, rules, owner, on)


def _without(clause: Clause, fact: str) -> Clause:
    return evolve(clause, when=tuple(each for each in clause.when if each != fact)) if fact in clause.when else clause


def _active(clause: Clause, source: str, rules: Ruleset, owner: Item | Effect | None, on: str) -> Active:
    amount = clause.amount * getattr(rules.options, clause.option) if clause.option else clause.amount
    return Active(clause, amount, source, owner, on)
