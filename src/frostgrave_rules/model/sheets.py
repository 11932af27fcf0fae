"""Gathers every clause that works on a figure, and reads them in the light of one moment."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from attrs import evolve, fields, frozen

from frostgrave_rules._names import key
from frostgrave_rules.model.arming import is_magic
from frostgrave_rules.model.clauses import Clause, Fact, Flag, Quantity, Verb
from frostgrave_rules.model.entries import Aura, Entry, Trait
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import ARROW, Effect
from frostgrave_rules.model.options import OPTIONS
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.stats import Stat, Stats
from frostgrave_rules.model.triggers import Moment, Trigger
from frostgrave_rules.model.words.blows import BlowQuantity

STATES = (
    "wounded",
    "poisoned",
    "treasure",
    "uncontrolled",
    "twoweapons",
    "issuedtwoweapons",
    "unarmed",
    "disarmed",
    "magicarmour",
)
"""What `self:` and `foe:` can say of a figure besides what it is and has."""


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

    @property
    def modifier(self) -> Modifier:
        return Modifier(self.source, self.amount)

    @property
    def handle(self) -> str:
        return self.owner.handle if self.owner else ""

    @property
    def charges(self) -> int:
        return (self.owner.charges or 0) if self.owner else 0


class Primed(NamedTuple):
    """A trigger that a figure has, and what it has it from."""

    trigger: Trigger
    source: str
    handle: str
    on: str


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
    """Its current Health, if it has anything that saves it from falling."""

    def fighting(self, foe: "Sheet", *facts: str) -> "View":
        return self.view(Fact.ATTACK, Fact.MELEE, *facts, *foe.as_foe, using=[self.figure.weapon.id])

    def without_magic_items(self) -> "Sheet":
        figure = evolve(self.figure, situation=evolve(self.figure.situation, mundane_items=True))
        return _sheet(_Body(figure), self.rules, "self:wounded" in self.facts)

    def view(self, *facts: str, using: Iterable[str] | None = None, also: Entry | None = None) -> "View":
        """The sheet in a moment of which `facts` hold, with some weapons in use and perhaps a spell in play."""
        using = self.in_hand if using is None else tuple(using)
        extra = tuple(_actives(also, self.rules)) if also else ()
        return View(self, self.facts.union(facts) if facts else self.facts, using, extra)


class View(NamedTuple):
    """A sheet in one moment."""

    sheet: Sheet
    facts: frozenset[str]
    using: tuple[str, ...]
    extra: tuple[Active, ...]
    without: tuple[Active, ...] = ()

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
    if options.wounded and figure.health <= options.wounded_health:
        view = sheet.view()
        low = figure.health <= view.changed(BlowQuantity.WOUNDED_AT, options.wounded_health)
        if low and figure.health < view.value(Stat.HEALTH) and not view.flagged(Flag.NEVER_WOUNDED):
            sheet = _sheet(body, rules, True)
    return _at_health(sheet, figure.health) if sheet.triggers else sheet


@lru_cache(maxsize=4096)
def _at_health(sheet: Sheet, health: int) -> Sheet:
    saves = any(each.trigger.on is Moment.WOULD_FALL for each in sheet.triggers)
    return evolve(sheet, health=health) if saves else sheet


def starting_health(figure: Figure, rules: Ruleset) -> int:
    return max(_sheet(_Body(figure), rules, False).view().value(Stat.HEALTH), 1)


def stat_line(figure: Figure, rules: Ruleset) -> Stats:
    view = sheet_of(figure, rules).view()
    return Stats(**{stat.value: view.value(stat) for stat in Stat} | {"health": starting_health(figure, rules)})


@lru_cache(maxsize=4096)
def _sheet(body: _Body, rules: Ruleset, wounded: bool) -> Sheet:
    figure = body.figure
    carried = [_mundane(item, rules) if _is_nullified(item, figure) else item for item in _in_use(figure)]
    lastings = [effect.lasting for effect in _working(figure)]
    traits = _traits([figure.type, *figure.traits, *carried, *lastings, *figure.situation.entries])
    actives = list(_gather(figure, carried, traits, rules))
    names = [figure.type.key, figure.type.kind, *[trait.key for trait in traits], *[item.type for item in carried]]
    names += [each.clause.to for each in actives if each.clause.verb is Verb.FLAG and _always(each)]
    states = {"wounded": wounded, "poisoned": figure.poisoned, "treasure": figure.treasure}
    states["uncontrolled"] = figure.type.kind is FigureKind.CREATURE and not (
        figure.permanent or figure.situation.controlled
    )
    states["unarmed"] = figure.weapon == figure.type.bare_hands and bool(figure.weapon.wielded)
    states["magicarmour"] = any(item.magic for item in carried if item.kind is ItemKind.ARMOUR) or any(
        each.embeds and not each.on_weapon for each in lastings
    )
    states["twoweapons"] = figure.off_hand is not None
    states["issuedtwoweapons"] = sum([item.pairs for item in figure.type.gear]) > 1
    own = {key(name) for name in names if name} | {state for state, holds in states.items() if holds}
    clauses: dict[str, list[Active]] = {}
    for active in actives:
        clauses.setdefault(active.clause.to, []).append(active)
    sources: list[Entry] = [figure.type, *traits, *carried, *lastings, *figure.injuries, *_standing(rules)]
    return Sheet(
        figure=figure,
        rules=rules,
        facts=_switches(rules).union([f"self:{name}" for name in own]),
        as_foe=frozenset([f"foe:{name}" for name in own]),
        clauses=clauses,
        gaps=tuple(dict.fromkeys([each for each in sources if each.left_in])),
        auras=tuple([(each.name, aura) for each in sources for aura in each.auras]),
        triggers=tuple(_primed(figure, carried, traits)),
        in_hand=tuple([item.id for item in (figure.weapon, *figure.of_kind(ItemKind.MISSILE)[-1:])]),
    )


@lru_cache(maxsize=256)
def _standing(rules: Ruleset) -> list[Entry]:
    """The rules that everyone is under, less any stand-in for a value that the players have supplied."""
    return [each for each in rules.content.standing_rules if each.until_set not in rules.changed]


@lru_cache(maxsize=256)
def _switches(rules: Ruleset) -> frozenset[str]:
    return frozenset(f"option:{name}" for name in OPTIONS if getattr(rules.options, name) is True)


def _primed(figure: Figure, carried: list[Item], traits: list[Trait]) -> Iterator[Primed]:
    for entry in (figure.type, *traits, *figure.injuries, *figure.situation.entries):
        yield from (Primed(trigger, entry.name, "", "") for trigger in entry.triggers)
    for item in carried:
        on = item.id if item.kind in (ItemKind.MELEE, ItemKind.MISSILE) else ""
        yield from (Primed(trigger, item.name, item.handle, on) for trigger in item.triggers if item.charges != 0)
    for effect in {each.handle: each for each in _working(figure)}.values():
        yield from (Primed(trigger, effect.name, effect.handle, effect.on) for trigger in effect.lasting.triggers)


def _always(active: Active) -> bool:
    return not (active.clause.when or active.clause.unless or active.on)


def _in_use(figure: Figure) -> list[Item]:
    """What it carries, less any armour or shield that a later one keeps it from wearing."""
    spare = figure.of_kind(ItemKind.ARMOUR)[:-1] + figure.of_kind(ItemKind.SHIELD)[:-1]
    carried = list(figure.carried)
    for item in spare:
        carried.remove(item)
    return carried


def _is_nullified(item: Item, figure: Figure) -> bool:
    where = figure.situation
    magic = item.magic or item.kind in (ItemKind.POTION, ItemKind.SCROLL)
    return magic and (
        where.null_field or where.mundane_items or (where.mundane_missiles and item.kind is ItemKind.MISSILE)
    )


def _mundane(item: Item, rules: Ruleset) -> Item:
    """The plain item that a magic one is a form of, if any. It keeps its id, so a weapon stays in hand."""
    plain = next((each for each in rules.content.items if each.name == item.type), None)
    return (
        evolve(plain, id=item.id)
        if plain
        else evolve(item, magic=False, clauses=(), traits=(), wielded=(), triggers=(), auras=())
    )


def _working(figure: Figure) -> tuple[Effect, ...]:
    """The effects that reach a figure, less any that a null field stills."""
    where, effects = figure.situation, figure.effects + figure.situation.effects
    if where.null_field:
        return tuple([each for each in effects if not each.lasting.magic])
    if where.mundane_missiles:
        return tuple([each for each in effects if _placement(each, figure) == "melee"])
    return effects


def _traits(sources: Iterable[Entry]) -> list[Trait]:
    """Each trait once, with those that it grants. Of two with different numbers, the later stands."""
    found: dict[tuple[str, str], Trait] = {}
    for source in sources:
        own = [source] if isinstance(source, Trait) else []
        for trait in own + (_traits(source.traits) if source.traits else []):
            found[trait.id, trait.value if trait.takes == "spell" else ""] = trait
    return list(found.values())


def _gather(figure: Figure, carried: list[Item], traits: list[Trait], rules: Ruleset) -> Iterator[Active]:
    for entry in (figure.type, *traits, *rules.content.standing_rules, *figure.situation.entries):
        yield from _actives(entry, rules)
    yield from _change_of_armour(figure, carried)
    for item in carried:
        yield from _actives(item, rules, item)
    for weapon in {item.id: item for item in (*carried, figure.type.bare_hands) if item.wielded}.values():
        yield from _wielding(weapon, rules)
    yield from _off_hand(figure, rules)
    for place, injury in enumerate(figure.injuries):
        yield from _actives(injury, rules, given=f"times:{figure.injuries[: place + 1].count(injury)}")
    nocked = set()
    for effect in _working(figure):
        if effect.on == ARROW:  # one arrow is shot at a time, however many are prepared
            if effect.handle in nocked:
                continue
            nocked.add(effect.handle)
        yield from _actives(effect.lasting, rules, effect, effect.on, f"on:{_placement(effect, figure)}")


def _wielding(weapon: Item, rules: Ruleset) -> Iterator[Active]:
    """A magic weapon's first clauses are its mundane type's, and go by that name."""
    mundane = next((len(item.wielded) for item in rules.content.items if item.name == weapon.type), 0)
    for place, clause in enumerate(weapon.wielded):
        yield _active(clause, weapon.type if place < mundane else weapon.name, rules, weapon, weapon.id)


def _off_hand(figure: Figure, rules: Ruleset) -> Iterator[Active]:
    """A magic second weapon lends its Fight bonus, unless the one that strikes is magic too."""
    if (second := figure.off_hand) and not figure.situation.null_field and not is_magic(figure, figure.in_hand):
        enchanting = [each.lasting for each in figure.effects if each.on == second.id and each.lasting.enchants]
        for entry, clauses in [(second, second.wielded), *[(each, each.clauses) for each in enchanting]]:
            lent = [_without(clause, "on:melee") for clause in clauses if clause.to == Quantity.FIGHT]
            yield from (_active(clause, entry.name, rules, None, figure.in_hand) for clause in lent)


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


def _actives(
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
