"""One member of a typed warband: the table that says how it differs from a plain one, read and written."""

from collections.abc import Callable
from typing import Any

from attrs import asdict, evolve

from frostgrave_rules import _checks
from frostgrave_rules._reading import at
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import MOST_HEALTH, MOST_LISTED, MOST_STAT, USUAL_CASTING_ROLL, equipped
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.arming import with_best_weapon
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import ARROW, Effect
from frostgrave_rules.model.magic import KnownSpell
from frostgrave_rules.model.mutations import PART
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve.mutating import mutate
from frostgrave_rules.storage.tables import Table, keyed, need_keys, table
from frostgrave_rules.storage.typed_values import counted, listed, loose, number, switch, under
from frostgrave_rules.warbands.carrying import slots_used
from frostgrave_rules.warbands.checking import usual_number
from frostgrave_rules.warbands.members import varied

LONGEST_NOTE = 1_000_000


def _named(what: str, given: object, keys: tuple[str, ...]) -> Table:
    found = keyed(what, given, ("name", *keys)) if isinstance(given, dict) else {"name": given}
    need_keys(what, found, ["name"])
    return found


_STATE = ("charges", "loaded", "ruined", "giant")


def read_items(value: object, rules: Ruleset, most: int = MOST_LISTED) -> tuple[Item, ...]:
    known: dict[str, Item] = {}  # a full vault repeats itself, and looking a name up is slow
    found = []
    for _, given in counted(value, most):
        if not isinstance(given, str):
            found.append(_item(_named("an item", given, _STATE), rules))
        else:
            found.append(known.get(given) or known.setdefault(given, naming.item(given, rules.content)))
    return tuple(found)


def _item(given: Table, rules: Ruleset) -> Item:
    item = naming.item(given["name"], rules.content)
    if "charges" in given and item.charges is None:
        raise BadArgument(f"{item} has no charges")
    if "giant" in given and not item.has_size:
        raise BadArgument(f"{item} has no size")
    return evolve(
        item,
        giant=under(given, "giant", switch, item.giant),
        charges=under(given, "charges", lambda value: number(value, 0, item.charges or 0), item.charges),
        loaded=under(given, "loaded", switch, item.loaded),
        ruined=under(given, "ruined", switch, item.ruined),
    )


def _spells(member: Figure, value: object, rules: Ruleset) -> Figure:
    """Names, at the school's casting numbers; tables of name and number; or a list of both."""
    known: dict[str, KnownSpell] = {}
    for each in listed(value):
        for name, given in each.items() if isinstance(each, dict) else [(each, None)]:
            spell = naming.spell(name, rules.content)
            if spell.id in known:
                raise BadArgument(f"{spell} is listed twice")
            if given is None and member.school is None:
                raise BadArgument(f"the casting number of {spell} needs a school")
            given = usual_number(member, spell, rules) if given is None else loose(given)
            casting_number = _checks.whole(f"the casting number of {spell}", given, 1, MOST_STAT)
            known[spell.id] = KnownSpell(spell=spell, casting_number=casting_number)
    return evolve(member, spells=tuple(known.values()))


def _stats(member: Figure, value: object, rules: Ruleset) -> Figure:
    given = keyed("stats", table("it", value), [stat.value for stat in Stat])
    return varied(member, rules, stats={name: loose(each) for name, each in given.items()})


def _items(member: Figure, value: object, rules: Ruleset) -> Figure:
    return equipped(member, read_items(value, rules), lend=False)


def _effects(member: Figure, value: object, rules: Ruleset) -> Figure:
    for each in listed(value):
        given = _named("an effect", each, ("casting_roll", "caster", "charges"))
        before, member = member, varied(member, rules, effects=[given["name"]])
        if member.effects != before.effects:
            *earlier, laid = member.effects
            laid = evolve(
                laid,
                casting_roll=under(given, "casting_roll", lambda it: number(it, -1000, 1000), laid.casting_roll),
                caster=under(given, "caster", lambda it: _checks.text("it", it), laid.caster),
                charges=under(given, "charges", lambda it: number(it, 0, MOST_HEALTH), laid.charges),
            )
            member = evolve(member, effects=(*earlier, laid))
    return member


def _mutations(member: Figure, value: object, rules: Ruleset) -> Figure:
    for each in listed([value] if isinstance(value, int) else value):
        member = mutate(member, loose(each), rules=rules)  # type: ignore[arg-type]
    return member


def _names(value: object) -> list[Any]:
    return [each for _, each in counted(value)]


def _notes(value: object) -> tuple[str, ...]:
    return tuple(_checks.text("each part", each, LONGEST_NOTE) for each in listed(value, 10_000))


# In the order in which they must be applied.
_READERS: dict[str, Callable[[Figure, Any, Ruleset], Figure]] = {
    "name": lambda member, value, _: evolve(member, name=_checks.text("it", value)),
    "id": lambda member, value, _: evolve(member, id=_checks.text("it", value)),
    "permanent": lambda member, value, _: evolve(member, permanent=switch(value)),
    "school": lambda member, value, rules: evolve(member, school=naming.school(value, rules.content)),
    "spells": _spells,
    "stats": _stats,
    "items": _items,
    "mutations": _mutations,
    "gear": lambda member, value, rules: with_best_weapon(evolve(member, gear=read_items(value, rules))),
    "weapon": lambda member, value, rules: varied(member, rules, weapon=_checks.text("it", value)),
    "traits": lambda member, value, rules: varied(member, rules, traits=_names(value)),
    "injuries": lambda member, value, rules: varied(member, rules, injuries=_names(value)),
    "effects": _effects,
    "poisoned": lambda member, value, _: evolve(member, poisoned=switch(value)),
    "treasure": lambda member, value, _: evolve(
        member, treasure=number(+value if isinstance(value, bool) else value, 0, 9)
    ),
    "unknown": lambda member, value, _: evolve(member, unknown=_notes(value)),
}
MEMBER_KEYS = (*_READERS, "health", *[stat.value for stat in Stat if stat is not Stat.HEALTH])


def read_member(plain: Figure, given: Table, rules: Ruleset) -> Figure:
    """A plain member, with no items, changed as its table says."""
    if stray := next((stat for stat in Stat if stat in given and stat is not Stat.HEALTH), None):
        raise BadArgument(f"{stray}: stats go in a table, as in stats = {{ {stray} = 3 }}")
    member = plain
    for name, read in _READERS.items():
        if name == "weapon" and name not in given:
            member = _armed(member)
        if name in given:
            with at(name):
                member = read(member, given[name], rules)
    most = starting_health(member, rules)
    with at("health (current; starting Health goes in stats)"):
        return evolve(member, health=number(given.get("health", most), 0, most))


def _armed(member: Figure) -> Figure:
    """Someone who lists no weapon for a spellcaster has forgotten it, unless its slots are full."""
    usual = member.type.usual_weapon
    armed = any(item.family != PART for item in member.of_kind(ItemKind.MELEE))
    if not usual or armed or slots_used(member) >= member.type.slots:
        return member
    return with_best_weapon(evolve(member, items=(*member.items, usual)))


def member_table(member: Figure, plain: Figure, rules: Ruleset) -> Table:
    """The inverse of `read_member`."""
    bare = equipped(member, member.items, lend=False)
    usual_weapon = _armed(with_best_weapon(member)).in_hand
    stats = {name: value for name, value in asdict(member.stats).items() if value != getattr(plain.stats, name)}
    parts = {
        "name": (member.name, plain.name),
        "id": (member.id, plain.id),
        "permanent": (member.permanent, plain.permanent),
        "school": (member.school and member.school.name, plain.school and plain.school.name),
        "stats": (stats, {}),
        "items": (item_list(member.items, rules), []),
        "gear": (item_list(member.gear, rules), item_list(bare.gear, rules)),
        "weapon": (member.weapon.name, member.weapon.name if usual_weapon == member.in_hand else None),
        "traits": ([trait.name for trait in member.traits], []),
        "injuries": ([injury.name for injury in member.injuries], []),
        "mutations": ([each.number or each.name for each in member.mutations], []),
        "effects": ([_effect_text(effect, member) for effect in member.effects], []),
        "poisoned": (member.poisoned, False),
        "treasure": (member.treasure, 0),
        "health": (member.health, starting_health(member, rules)),
        "unknown": (list(member.unknown), []),
    }
    spells = {known.spell.name: known.casting_number for known in member.spells}
    found = {name: value for name, (value, usual) in parts.items() if value != usual}
    return found | ({"spells": spells} if member.spells != plain.spells else {})


def item_list(items: tuple[Item, ...], rules: Ruleset) -> list[str | Table]:
    def text(item: Item) -> str | Table:
        new = naming.item(item.name, rules.content)
        state = {it: getattr(item, it) for it in _STATE if getattr(item, it) != getattr(new, it)}
        return {"name": item.name} | state if state else item.name

    texts = {item: text(item) for item in dict.fromkeys(items)}
    return [texts[item] for item in items]


def _effect_text(effect: Effect, member: Figure) -> str | Table:
    weapon = next((item.name for item in member.carried if item.id == effect.on != member.in_hand), "")
    detail = effect.spell or ("Arrow" if effect.on == ARROW else weapon)
    name = f"{effect.lasting.name} ({detail})" if detail else effect.lasting.name
    usual = {"casting_roll": USUAL_CASTING_ROLL, "caster": "", "charges": effect.lasting.charges}
    state = {part: getattr(effect, part) for part, value in usual.items() if getattr(effect, part) != value}
    return {"name": name} | state if state else name
