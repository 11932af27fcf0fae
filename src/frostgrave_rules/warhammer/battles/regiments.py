"""Regiments: so many models of one creature, armed alike. A hero or a lone monster is a regiment of one."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

from attrs import evolve, fields_dict, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match, shown
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.creatures import (
    GRADES,
    Charm,
    Creature,
    Missile,
    Stats,
    Weapon,
    all_creatures,
    creature_named,
    missile_named,
    weapon_named,
)
from frostgrave_rules.warhammer.rules import MissingValue, Ruleset, checked_rules

MOST_MODELS = 200
TACTICS = ("critical_hits", "follow_on", "lap_round")
ORDERS = ("normal", "skirmish", "shock")
_SPANS = {"weaponskill": (1, 10), "bowskill": (0, 10), "strength": (1, 6), "wounds": (1, 50), "initiative": (0, 30)}


@frozen(cache_hash=True)
class Kit:
    """The parts of a regiment that a charm can change."""

    creature: Creature
    weapon: Weapon
    missile: Missile | None
    shield: bool

    @classmethod
    def of(cls, unit: "Regiment") -> "Kit":
        return cls(unit.creature, unit.weapon, unit.missile, unit.shield)


@frozen(kw_only=True, cache_hash=True)
class Regiment:
    """Make one with `regiment`. Resolvers give back new ones."""

    name: str
    creature: Creature
    models: int
    """Those that are standing."""
    full_strength: int
    frontage: int | None = None
    """The models in a rank; None puts all of them in one."""
    order: Literal["normal", "skirmish", "shock"] = "normal"
    weapon: Weapon
    missile: Missile | None = None
    armour: str = "None"
    shield: bool = False
    mount: Creature | None = None
    barding: bool = False
    frenzied: bool = False
    flying: bool = False
    """It has come down from the air, and hovers to fight."""
    leader: Literal["none", "hero", "balrog"] = "none"
    tactics: tuple[str, ...] = ()
    wounds_carried: int = 0
    """Those that its one wounded model has suffered."""
    drained: int = 0
    """The Strength that its one drained model has lost."""
    regenerating: int = 0
    pushed_back: int = 0
    """The rounds in a row that it has lost."""
    lapping: int = 0
    """The models that it has round the enemy's flanks."""
    charms: tuple[Charm, ...] = ()
    """The spells and injuries that lie on it."""
    bare: Kit | None = None
    """What it goes back to without them, if they change it."""
    auras: int = 0
    """The wounds that magic will turn aside."""

    def __str__(self) -> str:
        return self.name

    @property
    def body(self) -> Creature:
        """What blows and shots fall on: the riders, unless their mounts are huge."""
        return self.mount if self.mount and "huge_mount" in self.mount.traits else self.creature

    @property
    def cavalry(self) -> bool:
        return self.mount is not None and self.body is self.creature

    @property
    def armoured(self) -> bool:
        return self.armour != "None" and not self.frenzied

    @property
    def has_enchanted_weapon(self) -> bool:
        return "enchanted" in self.weapon.nature or "magical" in self.weapon.grants

    def has(self, trait: str) -> bool:
        return trait in self.creature.traits or trait in self.weapon.grants


RegimentLike: TypeAlias = Regiment | str


def regiment(
    creature: str,
    models: int = 1,
    *,
    name: str | None = None,
    frontage: int | None = None,
    order: str = "normal",
    weapon: str | Weapon | None = None,
    missile: str | None = None,
    armour: str | None = None,
    shield: bool = False,
    mount: str | None = None,
    barding: bool = False,
    frenzied: bool = False,
    flying: bool = False,
    leader: str = "none",
    tactics: Iterable[str] = (),
    stats: Mapping[str, float | str] | None = None,
    large: bool | None = None,
    full_strength: int | None = None,
    wounds_carried: int = 0,
    rules: Ruleset | None = None,
) -> Regiment:
    """So many `models` of a creature. They have no armour unless given some, and `stats` replace those of its line."""
    rules = checked_rules(rules)
    kind = _sized(creature_named(creature, rules), large)
    kind = evolve(kind, stats=_restated(kind.stats, {} if stats is None else stats))
    models = _checks.whole("models", models, 1, MOST_MODELS)
    usual = kind.weapon or ("Unarmed" if "monster" in kind.kinds else "Hand Weapon")
    made = Regiment(
        name=kind.name if name is None else _checks.text("name", name),
        creature=kind,
        models=models,
        full_strength=models if full_strength is None else _checks.whole("full_strength", full_strength, models, 10**4),
        frontage=None if frontage is None else _checks.whole("frontage", frontage, 1, MOST_MODELS),
        order=_one_of("order", order, ORDERS),
        weapon=weapon if isinstance(weapon, Weapon) else weapon_named(usual if weapon is None else weapon),
        missile=None if missile is None else missile_named(missile, kind.missiles),
        armour=match("armour", (kind.armour or "None") if armour is None else armour, data.read("arms")["armour"]),
        shield=_checks.switch("shield", shield),
        mount=None if mount is None else _mount(mount, rules),
        barding=_checks.switch("barding", barding),
        frenzied=_checks.switch("frenzied", frenzied),
        flying=_checks.switch("flying", flying),
        leader=_one_of("leader", leader, ("none", "hero", "balrog")),
        tactics=tuple(sorted({match("tactic", each, TACTICS) for each in _checks.several("tactics", tactics, 20)})),
    )
    made = evolve(made, creature=_wielding(made.creature, made.weapon))
    _check(made)
    return evolve(made, wounds_carried=_checks.whole("wounds_carried", wounds_carried, 0, wounds_each(made, rules) - 1))


def as_regiment(what: str, given: object, rules: Ruleset) -> Regiment:
    """A name stands for one model."""
    if isinstance(given, str):
        return regiment(given, rules=rules)
    if not isinstance(given, Regiment):
        raise BadArgument(f"{what} must be a regiment or a creature's name, not {shown(given)}")
    if not given.models and not given.regenerating:
        raise RuleViolation("Wounds", f"{given} has no models left")
    return given


def stat(creature: Creature, name: str, rules: Ruleset) -> Any:
    """A value of a creature's line, which is asked for if our text lacks it."""
    found = getattr(creature.stats, name)
    if found is not None:
        return found
    name = name.removeprefix("armoured_")  # one lost Move serves for both
    try:
        return rules.value(f"{creature.name} {name.capitalize()}")
    except MissingValue as error:
        raise MissingValue(f'{error}, or give the regiment stats={{"{name}": ...}}', error.name) from None


def wounds_each(unit: Regiment, rules: Ruleset) -> int:
    """The wounds that kill one model. Frenzy adds one."""
    return int(stat(unit.body, "wounds", rules)) + (unit.frenzied and unit.body is unit.creature)


def _one_of(what: str, given: object, values: tuple[str, ...]) -> Any:
    return match(what, given, values)


def _wielding(creature: Creature, weapon: Weapon) -> Creature:
    """What an enchanted weapon makes of its wielder."""
    grade = creature.stats.toughness
    if weapon.toughness and grade in GRADES:
        grade = GRADES[min(GRADES.index(grade) + weapon.toughness, len(GRADES) - 1)]
    return evolve(
        creature,
        stats=evolve(creature.stats, toughness=grade),
        immune=(*creature.immune, *weapon.immune),
        stupidity=0 if "stupid" in weapon.grants and creature.stupidity is None else creature.stupidity,
    )


def _sized(creature: Creature, large: bool | None) -> Creature:
    if large is None or _checks.switch("large", large) == ("large" in creature.kinds):
        return creature
    others = [kind for kind in creature.kinds if kind not in ("big", "large")]
    return evolve(creature, kinds=(*others, "large" if large else "big"))


def _restated(stats: Stats, given: object) -> Stats:
    if not isinstance(given, Mapping):
        raise BadArgument(f"stats must be a table of names and values, not {shown(given)}")
    changes: dict[str, Any] = {}
    for spelling, value in given.items():
        name = match("stat", spelling, fields_dict(Stats))
        if name == "toughness":
            changes[name] = match("toughness", value, GRADES)
        elif name.endswith("move"):
            changes[name] = _checks.number(name, value, 0, 100)
        else:
            changes[name] = _checks.whole(name, value, *_SPANS.get(name, (0, 20)))
    if "move" in changes:
        changes.setdefault("armoured_move", changes["move"])
    return evolve(stats, **changes)


def _mount(name: object, rules: Ruleset) -> Creature:
    """One that fights is a creature; the others have nothing but a move."""
    moves = data.read("arms")["mount"]
    fighters = {each.name: each for each in all_creatures(rules) if {"mount", "huge_mount"} & {*each.traits}}
    name = match("mount", name, [*moves, *fighters])
    if name in fighters:
        return fighters[name]
    line = dict.fromkeys(("weaponskill", "wounds", "initiative"))
    stats = Stats(move=moves[name], armoured_move=moves[name], bowskill=0, strength=1, toughness="A", attacks=0, **line)
    return Creature(name=name, stats=stats, kinds=(key(name),))


def _check(unit: Regiment) -> None:
    if unit.barding and not unit.mount:
        raise RuleViolation("Saving Throws", "barding is for a mount")
    if unit.mount and unit.weapon.two_handed:
        raise RuleViolation("Combat", f"cavalry cannot use a {unit.weapon.name}, which takes both hands")
    if unit.weapon.kind == "lance" and not unit.mount:
        raise RuleViolation("Combat", "a lance is for cavalry")
    if unit.flying and "flies" not in (unit.mount or unit.creature).traits:
        raise RuleViolation("Flying Creatures", f"{(unit.mount or unit.creature).name} cannot fly")
    if unit.order != "normal" and (unit.creature.is_any(("monster",)) or unit.creature.stupidity is not None):
        raise RuleViolation("Bases", f"monsters and Stupid creatures cannot fight in {unit.order} order")
