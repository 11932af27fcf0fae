"""Spells and injuries that lie on a regiment: what they make of it, what they forbid, and how they end."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from attrs import asdict, evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.warhammer.battles.creatures import GRADES, Charm, weapon_named
from frostgrave_rules.warhammer.battles.regiments import Kit, Regiment, stat
from frostgrave_rules.warhammer.rules import Ruleset

_NO_VALUES = Ruleset()
"""A lost value that a change needs is on the line already, by `with_lost_values`, or else is asked for."""


def recharmed(unit: Regiment, charms: Iterable[Charm]) -> Regiment:
    """As it is under these charms, in place of those that it has."""
    if unit.bare:
        unit = evolve(unit, **asdict(unit.bare, recurse=False))
    bare, charms = Kit.of(unit), tuple(charms)
    for charm in charms:
        unit = _under(unit, charm)
    return evolve(unit, charms=charms, bare=None if Kit.of(unit) == bare else bare)


def without(unit: Regiment, ends: Callable[[Charm], object]) -> Regiment:
    """With some of its charms ended."""
    ended = [charm for charm in unit.charms if ends(charm)]
    if not ended:
        return unit
    unit = recharmed(unit, [charm for charm in unit.charms if not ends(charm)])
    dies = any(charm.ends_in_death for charm in ended)
    return evolve(unit, models=0, regenerating=0, wounds_carried=0) if dies else unit


def later(unit: Regiment, turns: int) -> Regiment:
    """After so many players' turns."""
    if not unit.charms:
        return unit
    unit = without(unit, lambda charm: 0 < charm.turns <= turns)
    return evolve(unit, charms=tuple(evolve(each, turns=max(each.turns - turns, 0)) for each in unit.charms))


def facing(unit: Regiment, enemy: Regiment) -> Regiment:
    """Without what the enemy's weapon dispels."""
    return without(unit, lambda charm: charm.until_enchanted_weapon and enemy.has_enchanted_weapon)


def forbidden(unit: Regiment, act: str) -> bool:
    return any(act in charm.forbids for charm in unit.charms)


def check_acts(acts: Collection[str], unit: Regiment | None, target: Regiment | None) -> None:
    """That no charm keeps a unit from doing these, nor a target from having them done to it."""
    for charm in unit.charms if unit else ():
        for act in (each for each in charm.forbids if each in acts):
            raise RuleViolation("Spells", f"{charm.name} keeps {unit} from {act}")
    for charm in target.charms if target else ():
        for act in (each for each in charm.bars if each in acts):
            raise RuleViolation("Spells", f"{charm.name} keeps anyone from {act} at {target}")


def with_lost_values(unit: Regiment, rules: Ruleset) -> Regiment:
    """With those that were supplied written into its line, where a charm can change them."""
    kind, supplied = unit.creature, dict(rules.values)
    lost = [name for name, value in asdict(kind.stats).items() if value is None]
    found = {name: supplied.get(f"{kind.name} {name.removeprefix('armoured_').capitalize()}") for name in lost}
    heads = [evolve(it, strength=it.strength or supplied.get(f"{kind.name} {it.name} Strength")) for it in kind.heads]
    return with_stats(evolve(unit, creature=evolve(kind, heads=tuple(heads))), **found)


def with_stats(unit: Regiment, **stats: Any) -> Regiment:
    return evolve(unit, creature=evolve(unit.creature, stats=evolve(unit.creature.stats, **stats)))


def _under(unit: Regiment, charm: Charm) -> Regiment:
    for change in charm.changes:
        unit = _CHANGES[change](unit)
    kind = unit.creature
    kind = evolve(
        kind,
        immune=(*kind.immune, *charm.immune),
        causes=(*kind.causes, *charm.causes),
        at_home_in=(*kind.at_home_in, *charm.at_home_in),
        night_vision=max(kind.night_vision, charm.night_vision),
    )
    return evolve(unit, creature=kind)


def _restated(unit: Regiment, change: Callable[[Any], Any], *names: str) -> Regiment:
    return with_stats(unit, **{name: change(stat(unit.creature, name, _NO_VALUES)) for name in names})


def _halved(unit: Regiment) -> Regiment:
    """The charts have no Strength below 1, and no Toughness below A."""

    def weaker(strength: int) -> int:
        return max(strength // 2, 1)

    unit = _restated(unit, lambda value: value // 2, "move", "armoured_move", "attacks")
    unit = _restated(unit, lambda grade: GRADES[weaker(GRADES.index(grade) + 1) - 1], "toughness")
    kind = _restated(unit, weaker, "strength").creature
    heads = [
        evolve(
            head,
            attacks=head.attacks // 2,
            strength=weaker(head.strength or _NO_VALUES.value(f"{kind.name} {head.name} Strength")),
        )
        for head in kind.heads
    ]
    missiles = [evolve(each, strength=weaker(each.strength)) for each in kind.missiles]
    held = dict(zip(kind.missiles, missiles, strict=True)).get(unit.missile, unit.missile) if unit.missile else None
    return evolve(unit, creature=evolve(kind, heads=tuple(heads), missiles=tuple(missiles)), missile=held)


def _small(unit: Regiment) -> Regiment:
    kinds = tuple(each for each in unit.creature.kinds if each not in ("big", "large"))
    return evolve(unit, creature=evolve(unit.creature, kinds=kinds))


def _one_handed(unit: Regiment) -> Regiment:
    bow = unit.missile and unit.missile.name.lower().endswith("bow")
    weapon = weapon_named("Hand Weapon") if unit.weapon.two_handed else unit.weapon
    return evolve(unit, weapon=weapon, missile=None if bow else unit.missile)


_CHANGES: dict[str, Callable[[Regiment], Regiment]] = {
    "halved": _halved,
    "no_shield": lambda unit: evolve(unit, shield=False),
    "one_handed": _one_handed,
    "slowed": lambda unit: _restated(unit, lambda move: move * 2 / 3, "move", "armoured_move"),
    "small": _small,
    # The charts begin at 1.
    "weakened": lambda unit: _restated(
        unit, lambda n: n - (n > 1), "initiative", "weaponskill", "bowskill", "strength"
    ),
}
