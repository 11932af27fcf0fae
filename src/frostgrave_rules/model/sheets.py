"""Every clause that works on a figure, read in the light of one moment."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from attrs import evolve, fields, frozen

from frostgrave_rules._names import key
from frostgrave_rules.model.clauses import Clause, Fact, Flag, Quantity, Verb
from frostgrave_rules.model.entries import Aura, Entry, Trait, has_flag
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.gathering import Active as Active
from frostgrave_rules.model.gathering import Modifier as Modifier
from frostgrave_rules.model.gathering import Primed as Primed
from frostgrave_rules.model.gathering import (
    actives_of,
    clauses_of,
    effects_of,
    items_of,
    traits_of,
    triggers_of,
)
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.mutations import PART, needs_two_hands
from frostgrave_rules.model.options import OPTIONS
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat, Stats
from frostgrave_rules.model.triggers import Moment, Trigger
from frostgrave_rules.model.words.blows import BlowFact, BlowFlag, BlowQuantity
from frostgrave_rules.model.words.bodies import BodyFlag
from frostgrave_rules.model.words.casting import CastingFlag, CastingQuantity
from frostgrave_rules.model.words.creatures import CreatureFlag
from frostgrave_rules.model.words.feats import FeatFlag
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.model.words.wilderness import WildFlag

STATES = (
    "wounded",
    "poisoned",
    "treasure",
    "uncontrolled",
    "twoweapons",
    "threeweapons",
    "issuedtwoweapons",
    "issueddagger",
    "unarmed",
    "disarmed",
    "magicarmour",
    "athome",
    "handsfull",
)
"""What `self:` and `foe:` can say of a figure besides what it is and has."""
HURT = "hurt"
HEALTH_STATES = (HURT, "halfhealth")
"""What only `self:` can say: that it is below its starting Health, and that it is down to half of that or less."""
_OUTLASTS_BURNS = (1, 4, 7)
"""The least Health that outlasts no failed Utilization Roll, one and two. Telling no more apart keeps duels small."""
_OF_HEALTH = frozenset([f"self:{state}" for state in HEALTH_STATES])
_BY_HEALTH = frozenset([CastingFlag.PAYS_HEALTH, CastingQuantity.TWENTY_HEALS, CastingQuantity.ONE_HURTS])


@frozen(eq=False)
class Sheet:
    """All that the rules read of a figure. Of its current Health, usually only whether it is wounded comes into it."""

    figure: Figure
    """Some figure with this sheet. Do not read its Health."""
    rules: Ruleset
    facts: frozenset[str]
    as_foe: frozenset[str]
    clauses: dict[str, list[Active]]
    gaps: tuple[Entry, ...]
    auras: tuple[tuple[str, Aura], ...]
    """Each with the name of its source."""
    in_hand: tuple[str, ...]
    """Its usual weapon, and its usual missile weapon if it has one."""
    triggers: tuple[Primed, ...] = ()
    health: int | None = None
    """Its current Health, if anything saves it from falling or is bounded by that; for a Heritor, rounded down."""
    minds_health: bool = False
    """Whether anything that it has asks about `HEALTH_STATES`."""

    def fighting(self, foe: "Sheet", *facts: str, weapon: Item | None = None) -> "View":
        weapon = weapon or self.figure.weapon
        view = self.view(Fact.ATTACK, Fact.MELEE, _as_fact(weapon.type), *facts, *foe.as_foe, using=[weapon.id])
        if view.flagged(BlowFlag.SHUNS_METAL) and weapon.slots and not has_flag(weapon, BlowFlag.FLINT):
            view = view.knowing(BlowFact.WRONG_ARMS)
        if BlowFlag.UNDECEIVED in foe.clauses and not _has_faced(foe, self.figure):
            view = view._replace(facts=view.facts - {"foe:undeceived"})
        if "self:disarmed" in self.facts and (BlowFlag.ARMS_FOES in foe.clauses or weapon is not self.figure.weapon):
            using = ("",) if weapon is self.figure.weapon else view.using
            return view._replace(facts=view.facts - {"self:disarmed", "self:unarmed"}, using=using)
        return view

    def without_magic_items(self) -> "Sheet":
        figure = evolve(self.figure, situation=evolve(self.figure.situation, mundane_items=True))
        low = tuple([state for state in HEALTH_STATES if f"self:{state}" in self.facts])
        sheet = _sheet(_Body(figure), self.rules, "self:wounded" in self.facts, low)
        return sheet if self.health is None else _at_health(sheet, self.health)

    def view(self, *facts: str, using: Iterable[str] | None = None, also: Entry | None = None) -> "View":
        """The sheet in a moment of which `facts` hold, with some weapons in use and perhaps a spell in play."""
        using = self.in_hand if using is None else tuple(using)
        extra = tuple(actives_of(also, self.rules)) if also else ()
        return View(self, self.facts.union(facts) if facts else self.facts, using, extra)


class View(NamedTuple):
    """A sheet in one moment."""

    sheet: Sheet
    facts: frozenset[str]
    using: tuple[str, ...]
    extra: tuple[Active, ...]
    without: tuple[Active, ...] = ()

    def knowing(self, *facts: str) -> "View":
        return self._replace(facts=self.facts.union(facts)) if facts else self

    def find(self, to: str, verb: Verb | None = None) -> list[Active]:
        listed: Iterable[Active] = self.sheet.clauses.get(to, ())
        if self.extra:
            listed = [*listed, *[active for active in self.extra if active.clause.to == to]]
        elif not listed:
            return []
        return [
            active
            for active in listed
            if (verb is None or active.clause.verb is verb)
            and (not active.on or active.on in self.using)
            and active.clause.holds(self.facts)
            and active not in self.without
        ]

    def flagged(self, flag: str) -> Active | None:
        found = self.find(flag, Verb.FLAG)
        return found[0] if found else None

    def added(self, to: str) -> list[Modifier]:
        return [active.modifier for active in self.find(to, Verb.ADD) if active.amount]

    def greatest(self, to: str) -> int:
        """For a number that two things with the same rule do not add up to, such as a distance."""
        return max([active.amount for active in self.find(to, Verb.ADD)], default=0)

    def ceiling(self, to: str) -> Active | None:
        return min(self.find(to, Verb.AT_MOST), key=attrgetter("amount"), default=None)

    def changes(self, to: str, value: int) -> list[Modifier]:
        """What each clause about a quantity does to a value of it."""
        parts = []
        for active in sorted(self.find(to), key=_order):
            if (changed := changed_by(value, active, to)) != value:
                parts.append(Modifier(active.source, changed - value))
                value = changed
        return parts

    def changed(self, to: str, value: int) -> int:
        return value + sum([each.amount for each in self.changes(to, value)])

    def stat(self, stat: Stat) -> list[Modifier]:
        """An effective stat, as the actual one and each change to it. Only Move can come to a fraction."""
        value = getattr(self.sheet.figure.stats, stat)
        parts = [Modifier(stat.capitalize(), value)]
        changes = self.find(stat)
        for active in sorted(changes, key=_order) if len(changes) > 1 else changes:
            if (changed := changed_by(value, active, stat)) != value:
                parts.append(Modifier(active.source, changed - value))
                value = changed
        if stat is Stat.ARMOUR and (excess := self._armour_over_limit(value, changes)) > 0:
            parts.append(Modifier("Maximum Armour", -excess))
        elif value < 0 and stat is Stat.MOVE:
            parts.append(Modifier("as it cannot be negative", -value))
        return parts

    def value(self, stat: Stat) -> int:
        return sum([part.amount for part in self.stat(stat)])

    def _armour_over_limit(self, armour: int, changes: list[Active]) -> int:
        options = self.sheet.rules.options
        if options.armour_cap is None or not self.sheet.figure.permanent:
            return 0
        if not options.armour_cap_includes_situational:
            armour -= sum(active.amount for active in changes if not active.clause.holds(self.sheet.facts))
        return armour - options.armour_cap

    def unmodelled(self) -> list[str]:
        figure = self.sheet.figure
        gaps = [gap(entry) for entry in self.sheet.gaps if not self.facts.isdisjoint(entry.left_in)]
        return gaps + [f"{figure}: {part}" for part in figure.unknown]


@lru_cache(maxsize=64)
def _as_fact(weapon_type: str) -> str:
    return weapon_type.lower().replace(" ", "_").replace("-", "_")


def _has_faced(sheet: Sheet, foe: Figure) -> bool:
    return any(getattr(each.owner, "caster", "") in ("", foe.id) for each in sheet.clauses[BlowFlag.UNDECEIVED])


def gap(entry: Entry) -> str:
    return f"{entry.name}: {entry.left}"


def _order(active: Active) -> tuple[int, bool]:
    """Plain sums come first, so that a limit sees them; then bounded sums, multipliers and ceilings."""
    clause = active.clause
    return list(Verb).index(clause.verb), clause.limit is not None


def changed_by(value: Any, active: Active, stat: str) -> Any:
    amount, limit = active.amount, active.clause.limit
    match active.clause.verb:
        case Verb.ADD if limit is not None:
            # A limit stops this change, and never moves a stat that is already past it.
            return max(value, min(value + amount, limit)) if amount > 0 else min(value, max(value + amount, limit))
        case Verb.ADD:
            return value + (amount / 2 if active.clause.halves else amount)
        case Verb.MULTIPLY:
            return value * amount
        case Verb.HALVE:
            return value / 2 if stat is Stat.MOVE and value % 2 else (value + amount) // 2
        case _:
            return min(value, amount)


_WITHOUT_HEALTH = attrgetter(*[field.name for field in fields(Figure) if field.name != "health"])


class _Body:
    """A figure that compares equal whatever its Health, so that one sheet serves a whole fight."""

    __slots__ = ("figure", "parts")

    def __init__(self, figure: Figure) -> None:
        self.figure, self.parts = figure, _WITHOUT_HEALTH(figure)

    def __hash__(self) -> int:
        return hash(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Body) and self.parts == other.parts


def body_of(figure: Figure) -> object:
    """Equal for figures that differ in nothing but their current Health."""
    return _WITHOUT_HEALTH(figure)


def sheet_of(figure: Figure, rules: Ruleset) -> Sheet:
    body = _Body(figure)
    sheet, options = _sheet(body, rules, False), rules.options
    states: tuple[str, ...] = ()
    if sheet.minds_health and figure.health < (most := sheet.view().value(Stat.HEALTH)):
        states = HEALTH_STATES if figure.health <= most // 2 else (HURT,)
        sheet = _sheet(body, rules, False, states)
    if options.wounded and figure.health <= options.wounded_health:
        view = sheet.view()
        low = figure.health <= view.changed(BlowQuantity.WOUNDED_AT, options.wounded_health)
        if low and figure.health < view.value(Stat.HEALTH) and not view.flagged(Flag.NEVER_WOUNDED):
            sheet = _sheet(body, rules, True, states)
    by_health = (rules.books or figure.mutations) and not _BY_HEALTH.isdisjoint(sheet.clauses)
    return _at_health(sheet, figure.health) if sheet.triggers or by_health else sheet


@lru_cache(maxsize=4096)
def _at_health(sheet: Sheet, health: int) -> Sheet:
    saves = any(each.trigger.on is Moment.WOULD_FALL or each.trigger.then.boosts for each in sheet.triggers)
    saves = saves or not _BY_HEALTH.isdisjoint(sheet.clauses)
    if saves or not any(each.trigger.utilization for each in sheet.triggers):
        return evolve(sheet, health=health) if saves else sheet
    least = max([each for each in _OUTLASTS_BURNS if each <= health], default=0)
    return evolve(sheet, health=health) if health == least else _at_health(sheet, least)


def starting_health(figure: Figure, rules: Ruleset) -> int:
    return max(_sheet(_Body(figure), rules, False).view().value(Stat.HEALTH), 1)


def stat_line(figure: Figure, rules: Ruleset) -> Stats:
    view = sheet_of(figure, rules).view()
    return Stats(**{stat.value: view.value(stat) for stat in Stat} | {"health": starting_health(figure, rules)})


@lru_cache(maxsize=4096)
def _sheet(body: _Body, rules: Ruleset, wounded: bool, low: tuple[str, ...] = ()) -> Sheet:
    figure = body.figure
    carried = items_of(figure, rules)
    lastings = [effect.lasting for effect in effects_of(figure)]
    traits = traits_of([figure.type, *figure.traits, *figure.mutations, *carried, *lastings, *figure.situation.entries])
    traits = _unshed(traits, lastings) if lastings else traits
    actives = list(clauses_of(figure, carried, traits, rules))
    actives += [active for each in _surroundings(rules) for active in actives_of(each, rules)]
    if figure.mutations and any(each.clause.to == FeatFlag.ALWAYS_SEEN for each in actives):
        actives = [each for each in actives if each.clause.to != Flag.UNSEEN]
    names = [figure.type.key, figure.type.kind, *[trait.key for trait in traits], *[item.type for item in carried]]
    names += [each.clause.to for each in actives if each.clause.verb is Verb.FLAG and _always(each)]
    names += [*low, *[each.key for each in figure.mutations]]
    actives = [*_remade(figure), *actives] if figure.mutations else actives
    if MutationFlag.KEEPS_HANDS in names and not any(has_flag(each, Flag.NO_TREASURE) for each in figure.type.traits):
        names.append(CreatureFlag.HAS_HANDS)
    stricken = WildFlag.CHILLED in names or (HURT in low and BodyFlag.BLEEDS in names)
    wounded = wounded or (stricken and Flag.NEVER_WOUNDED not in names)
    if figure.weapon == figure.type.bare_hands:
        actives = _bare_handed(figure.weapon, actives, names)
    own = {key(name) for name in names if name}.union(_states(figure, carried, lastings, names), ["wounded"] * wounded)
    clauses: dict[str, list[Active]] = {}
    for active in actives:
        clauses.setdefault(active.clause.to, []).append(active)
    if any(each.clause.holds({f"self:{name}" for name in own}) for each in clauses.get(WildFlag.AT_HOME, ())):
        own.add("athome")
    sources: list[Entry] = [figure.type, *traits, *carried, *lastings, *figure.injuries, *_standing(rules)]
    sources += (*figure.mutations, *_surroundings(rules))
    sheet = Sheet(
        figure=figure,
        rules=rules,
        facts=_switches(rules).union([f"self:{name}" for name in own]),
        as_foe=frozenset([f"foe:{name}" for name in own]),
        clauses=clauses,
        gaps=tuple(dict.fromkeys([each for each in sources if each.left_in])),
        auras=tuple([(each.name, aura) for each in sources for aura in each.auras]),
        triggers=tuple(triggers_of(figure, carried, traits)),
        in_hand=tuple([item.id for item in (figure.weapon, *figure.of_kind(ItemKind.MISSILE)[-1:])]),
    )
    return evolve(sheet, minds_health=True) if (rules.books or figure.mutations) and _minds_health(sheet) else sheet


def _states(figure: Figure, carried: list[Item], lastings: list[Lasting], names: list[str]) -> list[str]:
    """Those of `STATES` that its kit and its place in the game settle."""
    weapon, gear, mutated = figure.weapon, figure.type.gear, bool(figure.mutations)
    bare, serves = weapon == figure.type.bare_hands, figure.permanent or figure.situation.controlled
    states = {
        "poisoned": figure.poisoned,
        "treasure": figure.treasure,
        "uncontrolled": figure.type.kind is FigureKind.CREATURE and not serves,
        "disarmed": bare and (weapon.wielded or any(it.kind is ItemKind.MELEE for it in gear)),
        "unarmed": bare and weapon.wielded and BlowFlag.NEVER_UNARMED not in names,
        "magicarmour": any(item.magic for item in carried if item.kind is ItemKind.ARMOUR)
        or any(each.embeds and not each.on_weapon for each in lastings),
        "twoweapons": figure.off_hand is not None,
        "threeweapons": mutated and _has_three_weapons(figure),
        "handsfull": mutated and _hands_in_use(figure) >= 2 + (MutationFlag.SPARE_HAND in names),
        "issuedtwoweapons": sum([item.pairs for item in gear]) > 1,
        "issueddagger": any(item.first_is_free for item in gear),
    }
    return [state for state, holds in states.items() if holds]


def _bare_handed(hands: Item, actives: list[Active], names: list[str]) -> list[Active]:
    """Its clauses, less the penalties for being unarmed that it is spared."""
    if BlowFlag.NEVER_UNARMED in names:
        return [each for each in actives if each.owner != hands]
    if BlowFlag.HARD_FISTED in names:
        return [each for each in actives if each.owner != hands or each.clause.to != Quantity.DAMAGE]
    return actives


def _unshed(traits: list[Trait], under: Iterable[Entry]) -> list[Trait]:
    shed = [fact for each in under for it in each.clauses if it.to == MutationFlag.SHEDS_TRAIT for fact in it.when]
    gone = traits_of([each for each in traits if f"foe:{each.key}" in shed])
    return [each for each in traits if each not in gone]


def _hands_in_use(figure: Figure) -> int:
    """For the weapons that it fights with, a shield and treasure. Anything else is taken to be stowed."""
    held = [it for it in (figure.weapon, figure.off_hand) if it and it in figure.carried and it.family != PART]
    others = bool(figure.of_kind(ItemKind.SHIELD)) + bool(figure.treasure)
    return others + sum([1 + needs_two_hands(it) for it in held])


def _has_three_weapons(figure: Figure) -> bool:
    """One that fills both hands, and two hand weapons."""
    weapons = [each for each in figure.of_kind(ItemKind.MELEE) if each.family != PART]
    in_one_hand = sum([_as_fact(each.type) == BlowFact.HAND_WEAPON for each in weapons])
    return in_one_hand > 1 and any(has_flag(each, Flag.BULKY) for each in weapons)


def _minds_health(sheet: Sheet) -> bool:
    asking: list[Clause | Trigger | Aura] = [each.clause for listed in sheet.clauses.values() for each in listed]
    asking += [*[each.trigger for each in sheet.triggers], *[aura for _, aura in sheet.auras]]
    asks = any(fact in _OF_HEALTH for each in asking for fact in (*each.when, *each.unless))
    return asks or BodyFlag.BLEEDS in sheet.clauses


def _remade(figure: Figure) -> Iterator[Active]:
    """The stats that mutations replace. Standard gear is in the printed line, and still counts on top."""
    for stat, (source, value) in {it: (each.name, to) for each in figure.mutations for it, to in each.becomes}.items():
        bare = getattr(figure.stats, stat) - sum([getattr(item.worn, stat) for item in figure.type.gear])
        yield Active(Clause(verb=Verb.ADD, to=stat.value), int(value - bare), source)


@lru_cache(maxsize=256)
def _standing(rules: Ruleset) -> list[Entry]:
    """The rules that everyone is under, less any stand-in for a value that the players have supplied."""
    return [each for each in rules.content.standing_rules if each.until_set not in rules.changed]


@lru_cache(maxsize=256)
def _surroundings(rules: Ruleset) -> tuple[Entry, ...]:
    """The conditions that everyone is under: those whose id is an option and its value, such as weather_mist."""
    wanted = {key(f"{name} {value}") for name, value in rules.changed.items() if isinstance(value, str)}
    return tuple([each for each in rules.content.conditions if each.key in wanted]) if wanted else ()


@lru_cache(maxsize=256)
def _switches(rules: Ruleset) -> frozenset[str]:
    return frozenset(f"option:{name}" for name in OPTIONS if getattr(rules.options, name) is True)


def _always(active: Active) -> bool:
    return not (active.clause.when or active.clause.unless or active.on)
