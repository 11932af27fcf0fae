"""Wizards, and what they spend and recover."""

from collections.abc import Iterable
from typing import overload

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match, shown
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.warhammer.battles import charms
from frostgrave_rules.warhammer.battles.regiments import Regiment, RegimentLike, as_regiment
from frostgrave_rules.warhammer.magic import talismans as pack
from frostgrave_rules.warhammer.magic.spells import spell
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

MOST_ENERGY = 100_000
_TITLES = ("Novice", "Acolyte", "Adept", "Magician")


@frozen(kw_only=True)
class Wizard:
    """Make one with `wizard`. Resolvers give back new ones."""

    figure: Regiment
    """The wizard as a fighter. After a fight, put what is left of it here with `attrs.evolve`."""
    mastery: int
    constitution: int
    full_constitution: int
    life_energy: int | None = None
    """None ignores it, as a single battle does."""
    spells: tuple[str, ...] | None = None
    """None is every spell within its Mastery. One above that has to be listed."""
    untried: tuple[str, ...] = ()
    """Spells that it has never cast successfully in combat."""
    talismans: tuple[str, ...] | None = None
    """None is whatever it needs."""
    necromancer: bool = False
    evil: bool = False
    resting: int = 0
    """The movement phases that it must still rest."""
    cast_today: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.figure.name

    @property
    def level(self) -> int:
        """Its Mastery, with what its weapon does to that."""
        return max(self.mastery + self.figure.weapon.mastery, 0)

    @property
    def title(self) -> str:
        return _TITLES[min(self.mastery, len(_TITLES)) - 1]


def wizard(
    mastery: int,
    constitution: int,
    *,
    figure: RegimentLike = "Man",
    life_energy: int | None = None,
    spells: Iterable[str] | None = None,
    untried: Iterable[str] = (),
    talismans: Iterable[str] | None = None,
    necromancer: bool = False,
    evil: bool = False,
    rules: Ruleset | None = None,
) -> Wizard:
    """A rested wizard. Unless told otherwise it has every spell of its Mastery and every talisman."""
    constitution = _checks.whole("constitution", constitution, 1, MOST_ENERGY)
    held = None if talismans is None else _checks.several("talismans", talismans, 500)
    return Wizard(
        figure=lone_figure(figure, checked_rules(rules)),
        mastery=_checks.whole("mastery", mastery, 1, 20),
        constitution=constitution,
        full_constitution=constitution,
        life_energy=None if life_energy is None else _checks.whole("life_energy", life_energy, 1, MOST_ENERGY),
        spells=None if spells is None else _named("spells", spells),
        untried=_named("untried", untried),
        talismans=None if held is None else tuple(match("talisman", each, pack.known()) for each in held),
        necromancer=_checks.switch("necromancer", necromancer),
        evil=_checks.switch("evil", evil) or bool(necromancer),
    )


def rest(wizard: Wizard, *, phases: int = 0, hours: int = 0, sleeping: bool = False, new_day: bool = False) -> Wizard:
    """After its own movement `phases` standing still, or `hours` out of battle, which restore Constitution."""
    wizard, hours = checked_wizard("the wizard", wizard), _checks.whole("hours", hours, 0, 10_000)
    regained = hours * wizard.level * (2 if _checks.switch("sleeping", sleeping) else 1)
    still = max(wizard.resting - _checks.whole("phases", phases, 0, 10_000), 0)
    return evolve(
        wizard,
        resting=0 if hours else still,
        constitution=min(wizard.constitution + regained, wizard.full_constitution),
        cast_today=() if _checks.switch("new_day", new_day) or hours >= 24 else wizard.cast_today,
    )


def trance(wizard: Wizard, *, moves: int = 1) -> Wizard:
    """After so many moves in the Trance of Magical Awareness, which costs Constitution alone."""
    return spend(checked_wizard("the wizard", wizard), _checks.whole("moves", moves, 1, 10_000), life=0)


@overload
def wear_off(unit: Wizard, *, turns: int = 0, ending: Iterable[str] = (), rules: Ruleset | None = None) -> Wizard: ...
@overload
def wear_off(
    unit: RegimentLike, *, turns: int = 0, ending: Iterable[str] = (), rules: Ruleset | None = None
) -> Regiment: ...
def wear_off(
    unit: RegimentLike | Wizard, *, turns: int = 0, ending: Iterable[str] = (), rules: Ruleset | None = None
) -> Regiment | Wizard:
    """After so many players' `turns` out of combat, and without the spells or injuries that are named as `ending`."""
    if isinstance(unit, Wizard):
        return evolve(unit, figure=wear_off(unit.figure, turns=turns, ending=ending, rules=rules))
    unit = as_regiment("unit", unit, checked_rules(rules))
    borne = [charm.name for charm in unit.charms]
    ended = [match(f"spell or injury on {unit}", each, borne) for each in _checks.several("ending", ending, 100)]
    return charms.later(charms.without(unit, lambda it: it.name in ended), _checks.whole("turns", turns, 0, 10**6))


def spend(caster: Wizard, energy: int, life: int) -> Wizard:
    """A wizard whose Life Energy runs out dies."""
    if caster.figure.has("tireless"):
        return caster
    if energy > caster.constitution:
        raise RuleViolation("Constitution", f"{caster} has {caster.constitution} Constitution left, and needs {energy}")
    remaining = None if caster.life_energy is None else max(caster.life_energy - life, 0)
    figure = evolve(caster.figure, models=0, wounds_carried=0) if remaining == 0 else caster.figure
    return evolve(caster, constitution=caster.constitution - energy, life_energy=remaining, figure=figure)


def checked_wizard(what: str, given: object) -> Wizard:
    if not isinstance(given, Wizard):
        raise BadArgument(f"{what} must come from magic.wizard(), not be {shown(given)}")
    if not given.figure.models:
        raise RuleViolation("Wizards", f"{given} is dead")
    return given


def lone_figure(given: object, rules: Ruleset) -> Regiment:
    figure = as_regiment("figure", given, rules)
    if figure.models != 1:
        raise BadArgument(f"a wizard is one figure, not {figure.models}")
    return figure


def _named(what: str, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(spell(each).name for each in _checks.several(what, names, 500)))
