"""Builds figures from names."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.mutations import mutation
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.arming import with_best_weapon
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.entries import Injury, School, Trait, has_flag
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import ARROW, Effect, Lasting
from frostgrave_rules.model.magic import KnownSpell, Spell
from frostgrave_rules.model.missiles import named_among
from frostgrave_rules.model.mutations import PART, Mutation
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import starting_health, stat_line
from frostgrave_rules.model.stats import Stat, Stats

FigureLike: TypeAlias = Figure | FigureType | str

MOST_LISTED = 200
MOST_HEALTH = 1000
MOST_STAT = 100
USUAL_CASTING_ROLL = 14


def figure(
    name: str | FigureType,
    *,
    school: str | School | None = None,
    spells: Iterable[str | Spell] | Mapping[str, int] = (),
    items: Iterable[str | Item] = (),
    weapon: str | Item | None = None,
    effects: Iterable[str | Spell | Item] = (),
    injuries: Iterable[str | Injury] = (),
    traits: Iterable[str | Trait] = (),
    mutations: Iterable[str | int | Mutation] = (),
    stats: Mapping[str, int] | None = None,
    health: int | None = None,
    treasure: bool = False,
    poisoned: bool = False,
    permanent: bool | None = None,
    called: str | None = None,
    id: str | None = None,
    rules: Ruleset | None = None,
) -> Figure:
    """A soldier, a creature, "Wizard" or "Apprentice". Any what-if is allowed; nothing checks item slots.

    Args:
        school: A spellcaster's school.
        spells: Names, at the school's casting numbers; or a mapping of name to final casting number.
        items: Carried besides standard gear. Magic arms and armour replace the mundane ones of their type.
        weapon: The weapon in hand, or "Unarmed". By default, its best melee weapon.
        effects: Spells and potions already working on it. Those for a weapon go on the one in hand, unless they
            name another, as "Enchant Weapon (Bow)" and "Poison (Arrow)" do.
        injuries: Permanent injuries. List one twice if it was suffered twice.
        mutations: By name, or by number in the table of Grave Mutations.
        stats: Replaces values of the printed line. "health" here is starting Health.
        health: Current Health.
        permanent: Whether it is a permanent warband member, and so held to the Armour limit. Creatures are not.
        called: Its own name, for explanations.
    """
    rules = as_rules(rules)
    kind = naming.figure_type(name, rules.content)
    school = None if school is None else naming.school(school, rules.content)
    taught = _spells(spells, school, rules)
    known = tuple({each.spell.id: each for each in _spells(dict(kind.spells), None, rules) + taught}.values())
    built = Figure(
        id=kind.id if id is None else _checks.text("id", id),
        name=kind.name if called is None else _checks.text("called", called),
        edition=rules.edition,
        type=kind,
        stats=_stats(kind, stats),
        health=1,
        gear=kind.gear,
        school=school,
        spells=known,
        traits=_traits(traits, rules, casts=bool(known) and not _casts_already(kind)),
        injuries=_injuries(injuries, rules),
        mutations=tuple([mutation(each, rules.content) for each in _listed("mutations", mutations)]),
        poisoned=_checks.switch("poisoned", poisoned),
        treasure=int(_checks.switch("treasure", treasure)),
        permanent=kind.kind in _HIRED if permanent is None else _checks.switch("permanent", permanent),
    )
    built = equipped(built, [naming.item(item, rules.content) for item in _listed("items", items)])
    built, held = _holding(built, weapon, rules)
    for effect in _listed("effects", effects):
        built = lay(built, _effect(effect, built, held, rules), rules)
    most = starting_health(built, rules)
    return evolve(built, health=most if health is None else _checks.whole(f"{built}'s health", health, 1, most))


def as_figure(given: object, rules: Ruleset, role: str = "figure") -> Figure:
    """From a user's figure, or its name."""
    if isinstance(given, Figure):
        if given.edition != rules.edition:
            raise BadArgument(f"{given} is a {given.edition} figure, but the rules are {rules.edition}")
        return given
    if not isinstance(given, str | FigureType):
        raise BadArgument(f"the {role} must be a figure or the name of one, not {shown(given)}")
    return figure(given, rules=rules)


def effective_stats(figure: FigureLike, *, rules: Ruleset | None = None) -> Stats:
    """A figure's stats with its items, injuries and effects. Its `health` is starting Health."""
    rules = as_rules(rules)
    return stat_line(as_figure(figure, rules), rules)


_SPELLCASTERS = (FigureKind.WIZARD, FigureKind.APPRENTICE)
_HIRED = (*_SPELLCASTERS, FigureKind.SOLDIER)


def _casts_already(kind: FigureType) -> bool:
    own_way = bool(kind.spells) and any(has_flag(each, Flag.CASTS) for each in (kind, *kind.traits))
    return own_way or kind.kind in _SPELLCASTERS


def _listed(what: str, names: Iterable[object]) -> tuple[object, ...]:
    return _checks.several(what, names, MOST_LISTED)


def _stats(kind: FigureType, given: Mapping[str, int] | None) -> Stats:
    if given is None and not kind.lacks:
        return kind.stats
    given = {} if given is None else given
    if not isinstance(given, Mapping):
        raise BadArgument(f'stats must be a mapping such as {{"fight": 5}}, not {shown(given)}')
    changed = {}
    for name, value in given.items():
        stat = _checks.member("stat", name, Stat)
        span = {Stat.HEALTH: (1, MOST_HEALTH), Stat.MOVE: (0, MOST_STAT), Stat.ARMOUR: (0, MOST_STAT)}
        changed[stat.value] = _checks.whole(f"the stat {stat}", value, *span.get(stat, (-MOST_STAT, MOST_STAT)))
    if lacking := [stat for stat in kind.lacks if stat not in changed]:
        raise lacked(kind.name, ", ".join(lacking), f"stats = {{ {', '.join(f'{it} = ...' for it in lacking)} }}")
    return evolve(kind.stats, **changed)


def lacked(name: str, what: str, line: str) -> BadArgument:
    return BadArgument(
        f'our source lacks the {what} of {name}; in a pack, add [[supply]] with name = "{name}" and {line}'
    )


def first_number(school: School, spell: Spell, rules: Ruleset) -> int:
    """A spell's casting number when it is first learnt."""
    return printed_number(spell) + school_penalty(school, spell, rules)


def printed_number(spell: Spell) -> int:
    if not spell.casting_number:
        raise lacked(spell.name, "casting number", "casting_number = ...")
    return spell.casting_number


def school_penalty(school: School, spell: Spell, rules: Ruleset) -> int:
    if spell.school == school.name or spell.option:
        return 0
    if spell.school in school.aligned:
        return rules.options.aligned_penalty
    return rules.options.opposed_penalty if spell.school in school.opposed else rules.options.neutral_penalty


def _spells(
    given: Iterable[str | Spell] | Mapping[str, int], school: School | None, rules: Ruleset
) -> tuple[KnownSpell, ...]:
    known = {}
    for name in _listed("spells", list(given) if isinstance(given, Mapping) else given):
        spell = naming.spell(name, rules.content)
        if isinstance(given, Mapping):
            number = _checks.whole(f"the casting number of {spell}", given[name], 1, MOST_STAT)  # type: ignore[index]
        elif school is None:
            raise BadArgument(f'the casting number of {spell} needs school=; or give it, as in {{"{spell}": 10}}')
        else:
            number = first_number(school, spell, rules)
        known[spell.id] = KnownSpell(spell=spell, casting_number=number)
    return tuple(known.values())


def _traits(names: Iterable[str | Trait], rules: Ruleset, *, casts: bool) -> tuple[Trait, ...]:
    listed = _listed("traits", names) + (("Spellcaster",) if casts else ())
    return tuple(dict.fromkeys(naming.trait(name, rules.content) for name in listed))


def _injuries(names: Iterable[str | Injury], rules: Ruleset) -> tuple[Injury, ...]:
    injuries = tuple(naming.injury(name, rules.content) for name in _listed("injuries", names))
    for injury in injuries:
        if injuries.count(injury) > injury.most:
            raise BadArgument(f"{injury} can be suffered at most {injury.most} times, not {injuries.count(injury)}")
    return injuries


def equipped(bare: Figure, items: Iterable[Item], *, lend: bool = True) -> Figure:
    """A figure with its standard gear and these items, holding its best weapon. `lend` arms an unarmed caster."""
    items = tuple(items)
    gear = tuple(standard for standard in bare.type.gear if not any(_replaces(item, standard) for item in items))
    usual = bare.type.usual_weapon
    if lend and usual and not any(item.kind is ItemKind.MELEE for item in gear + items):
        gear += (usual,)
    return with_best_weapon(evolve(bare, gear=with_parts(gear, bare.mutations), items=items))


def with_parts(gear: tuple[Item, ...], mutations: Iterable[Mutation]) -> tuple[Item, ...]:
    parts = {each.part.id: each.part for each in mutations if each.part}
    return gear + tuple([part for id, part in parts.items() if all(item.id != id for item in gear)]) if parts else gear


def _replaces(item: Item, standard: Item) -> bool:
    if standard.family == PART:
        return False
    if item.kind in (ItemKind.ARMOUR, ItemKind.SHIELD):
        return item.kind is standard.kind
    return item.magic and bool(item.type) and item.type == standard.type


def _holding(built: Figure, name: str | Item | None, rules: Ruleset) -> tuple[Figure, Item]:
    """The figure with the named weapon in hand, and that weapon. A bow leaves its melee weapon as it was."""
    if name is None:
        return built, built.weapon
    weapon = named_among(built.of_kind(ItemKind.MELEE, ItemKind.MISSILE), name) or naming.item(name, rules.content)
    if weapon.kind not in (ItemKind.MELEE, ItemKind.MISSILE):
        raise BadArgument(f"{weapon} is not a weapon")
    if not weapon.slots:  # no weapon at all, which means claws and teeth to a creature, and to a mutant
        body = with_best_weapon(evolve(built, gear=with_parts((), built.mutations), items=()))
        return evolve(built, in_hand=body.in_hand), body.weapon
    if weapon not in built.carried:
        built = equipped(built, (*built.items, weapon))
    return (evolve(built, in_hand=weapon.id) if weapon in built.of_kind(ItemKind.MELEE) else built), weapon


def _effect(name: object, target: Figure, held: Item, rules: Ruleset) -> Effect:
    lasting, detail = naming.lasting(name, rules.content)
    if lasting.names_spell:
        if not detail:
            raise BadArgument(f'{lasting} needs its spell, as in "{lasting} (Leap)"')
        return new_effect(lasting, USUAL_CASTING_ROLL, spell=naming.spell(detail, rules.content))
    on = (weapon_named(target, detail, lasting) if detail else held.id) if lasting.on_weapon else ""
    return new_effect(lasting, USUAL_CASTING_ROLL, on=on)


def weapon_named(target: Figure, name: object, lasting: Lasting | None) -> str:
    """The id of the weapon, or the arrow, that magic is aimed at."""
    if lasting and lasting.on_arrow and isinstance(name, str) and key(name) in ("arrow", "bolt"):
        return ARROW
    if weapon := named_among(target.of_kind(ItemKind.MELEE, ItemKind.MISSILE), name):
        return weapon.id
    carried = ", ".join(item.name for item in target.of_kind(ItemKind.MELEE, ItemKind.MISSILE)) or "none"
    raise BadArgument(f"{target} has no weapon {shown(name)} for {lasting or 'this'} to work on; it has {carried}")


def new_effect(lasting: Lasting, roll: int, *, caster: str = "", on: str = "", spell: Spell | None = None) -> Effect:
    named = spell.name if spell else ""
    lasting = naming.naming_spell(lasting, named) if named else lasting
    return Effect(lasting=lasting, casting_roll=roll, caster=caster, charges=lasting.charges, on=on, spell=named)
