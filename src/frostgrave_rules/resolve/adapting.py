"""A spell as one caster's items, or a critical, change it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from attrs import evolve

from frostgrave_rules._names import key
from frostgrave_rules.catalog import naming
from frostgrave_rules.model.clauses import Clause, Fact, Quantity, Verb
from frostgrave_rules.model.criticals import Twist
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.magic import Aim, Deed, Magic, Spell, Variant, facts_of
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import View, sheet_of
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.casting import CastingFact, CastingFlag, CastingQuantity


def spell_view(figure: Figure, spell: Spell, rules: Ruleset, *facts: str) -> View:
    about = (*facts_of(spell), *granted(figure, spell))
    return sheet_of(figure, rules).view(*about, *facts)


def granted(figure: Figure, spell: Spell) -> list[str]:
    """The fact, if it holds, that a figure's easiest way to cast a spell is a mutation's."""
    known = next((each for each in figure.castable if each.spell.id == spell.id), None) if figure.mutations else None
    return [CastingFact.GRANTED] * (known is not None and known not in figure.spells)


@lru_cache(maxsize=4096)
def adapted(spell: Spell, caster: Figure, target: Figure | None, declared: str, rules: Ruleset, *facts: str) -> Magic:
    """What is settled before the spell is aimed."""
    view, magic = spell_view(caster, spell, rules, Fact.CASTING, *facts), spell.magic
    if magic.range is None and (short := view.ceiling(CastingQuantity.SPELL_RANGE)):
        magic = evolve(magic, range=short.amount)
    elif magic.range is not None and view.find(CastingQuantity.SPELL_RANGE):
        magic = evolve(magic, range=magic.range + _gain(view, CastingQuantity.SPELL_RANGE, magic.range))
    usual = next((deed.inches for deed in magic.deeds if deed.inches), 0)
    if inches := _gain(view, CastingQuantity.SPELL_INCHES, usual):
        magic = twisted(magic, Twist(inches=inches))
    if magic.table.most and view.find(CastingQuantity.SPELL_MOST):
        most = view.changed(CastingQuantity.SPELL_MOST, magic.table.most)
        magic = evolve(magic, table=evolve(magic.table, most=most))
    if view.flagged(BlowFlag.HEALS_UNDEAD):
        magic = evolve(magic, only=("self:undead",), spares=())
    shares = magic.aim is Aim.SELF and target and target != caster
    if shares and target and (reach := spell_view(target, spell, rules).greatest(CastingQuantity.SHARED_WITHIN)):
        magic = evolve(magic, aim=Aim.FRIEND, range=reach)
    for creature in _creatures(view, CastingFlag.SUMMONS_INSTEAD):
        magic = bringing(magic, creature)
    for creature in _creatures(view, CastingFlag.MAY_SUMMON):
        if key(creature) == key(declared):
            magic = evolve(bringing(magic, creature), declares="variant", variants=(Variant(name=creature),))
    for active in view.find(CastingFlag.DECLARED_WITH) if magic.table.size and magic.table.fades_on else ():
        if key(active.source) == key(declared):
            magic = _extended(magic, view, active.source)
    return magic


def _extended(magic: Magic, view: View, item: str) -> Magic:
    (length, *rest), (least, most) = magic.table.size, magic.table.fades_on
    length, most = (
        length + _gain(view, CastingQuantity.SPELL_LENGTH, length),
        view.changed(CastingQuantity.FADES_ON, most),
    )
    text = f'places it, {length:g}" long; it falls on {most} or less'
    table = evolve(magic.table, size=(length, *rest), fades_on=(least, most))
    deeds = tuple([evolve(deed, text=text) for deed in magic.deeds])
    return evolve(magic, declares="variant", variants=(Variant(name=item),), table=table, deeds=deeds)


def _gain(view: View, quantity: str, usual: float) -> int:
    """Reckoned from the usual distance, so that a clause's limit is the same in either edition."""
    return view.changed(quantity, int(usual)) - int(usual)


def most_targets(caster: Figure, spell: Spell, rules: Ruleset) -> int:
    """For a spell that is held to one target, how many this caster's items allow. Otherwise 1."""
    lone = spell.magic.lone_target and getattr(rules.options, spell.magic.lone_target)
    return spell_view(caster, spell, rules).changed(CastingQuantity.SPELL_TARGETS, 1) if lone else 1


def stand_ins(spell: Spell, casters: Iterable[Figure], rules: Ruleset) -> set[str]:
    """The creatures that these figures' items, or a critical, can have a spell bring instead of its own."""
    views = [spell_view(each, spell, rules, Fact.CASTING, Fact.OUT_OF_GAME) for each in casters]
    flags = (CastingFlag.SUMMONS_INSTEAD, CastingFlag.MAY_SUMMON)
    found = {creature for view in views for flag in flags for creature in _creatures(view, flag)}
    criticals = rules.content.criticals if rules.options.casting_criticals else ()
    return found | {each.success.or_brings for each in criticals if each.name == spell.name and each.success.or_brings}


def _creatures(view: View, flag: str) -> Iterator[str]:
    for active in view.sheet.clauses.get(flag, ()):
        named = [fact for fact in active.clause.when if fact.startswith("foe:")]
        if active.clause.holds(view.facts.union(named)):
            yield from (naming.figure_type(fact[4:], view.sheet.rules.content).name for fact in named)


def bringing(magic: Magic, creature: str) -> Magic:
    deeds = [evolve(deed, what=creature) if deed.do == "summon" else deed for deed in magic.deeds]
    return evolve(magic, deeds=tuple(deeds))


def twisted(magic: Magic, twist: Twist) -> Magic:
    deeds = [_stretched(deed, twist) for deed in (magic.deeds if twist.instead is None else twist.instead)]
    table = magic.table if twist.radius is None else evolve(magic.table, radius=twist.radius)
    return evolve(
        magic,
        range=twist.range or magic.range,
        deeds=(*deeds, *twist.also),
        resist=None if twist.unresisted else magic.resist,
        lasting=twist.lasting or (None if twist.casts and twist.instead is not None else magic.lasting),
        table=evolve(
            table, play=twist.play or table.play, size=twist.size or table.size, under=twist.under or table.under
        ),
    )


def _stretched(deed: Deed, twist: Twist) -> Deed:
    inches = None if deed.inches is None else deed.inches + twist.inches
    return evolve(deed, amount=deed.amount + twist.attack * bool(deed.facts), inches=inches)


def harder_to_resist(spell: Spell, amount: int) -> Spell:
    """The spell, with this added to its targets' Will Rolls."""
    clause = Clause(verb=Verb.ADD, to=Quantity.ROLL, amount=amount, when=(Fact.RESISTING,))
    return evolve(spell, clauses=(*spell.clauses, clause))
