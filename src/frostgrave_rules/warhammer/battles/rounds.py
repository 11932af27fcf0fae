"""The steps of a round of combat, from who is in contact to who is pushed back."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import groupby, product

from attrs import frozen

from frostgrave_rules.warhammer.battles import psychology
from frostgrave_rules.warhammer.battles.attacks import Attack, Stance, attacks
from frostgrave_rules.warhammer.battles.charms import without
from frostgrave_rules.warhammer.battles.counting import Count, Flag, least, most, pick
from frostgrave_rules.warhammer.battles.creatures import Dread
from frostgrave_rules.warhammer.battles.fray import ROUTED, STANDS, WITHDREW, Fray, Step, casualties
from frostgrave_rules.warhammer.battles.regiments import Regiment
from frostgrave_rules.warhammer.battles.strikes import halved_strikes, strikes
from frostgrave_rules.warhammer.rules import Ruleset

BOTH = (0, 1)
_MOST_LAPPING = 4


@frozen(kw_only=True, slots=False)
class Combat:
    """Two regiments in contact, attackers first, and what the players say about them."""

    units: tuple[Regiment, Regiment]
    rules: Ruleset
    charging: tuple[bool, ...] = (False, False)
    flanked: tuple[bool, ...] = (False, False)
    contact: tuple[int, ...] | None = None
    daylight: bool = True

    @cached_property
    def dreads(self) -> tuple[tuple[Dread, ...], ...]:
        return tuple(tuple(psychology.dreads(self.units[n], self.units[1 - n], 0)) for n in BOTH)

    def afraid(self, fray: Fray, n: int) -> Flag:
        return psychology.is_afraid(self.dreads[n], fray.sides[n].models, fray.sides[1 - n].models, self.rules)

    def can_lap(self, n: int) -> bool:
        return "lap_round" in self.units[n].tactics

    def attacks(self, n: int, first: bool) -> Iterator[tuple[Stance, Attack]]:
        """For each stance in which one of a side's models may find itself."""
        unit, enemy = self.units[n], self.units[1 - n]
        flanks = [True] if self.flanked[n] else [False, True] if self.can_lap(1 - n) else [False]
        drains = range(unit.body.stats.strength if unit.drained or _drains(enemy) else 1)
        for faded in product(_either(can_fade(unit)), _either(can_fade(enemy))):
            one, other = (_faded(each) if gone else each for each, gone in zip((unit, enemy), faded, strict=True))
            for flanked, drained, wounded in product(flanks, drains, _either(_fragile(unit))):
                stance = Stance(first and self.charging[n], flanked, drained, wounded=wounded, faded=faded)
                yield from ((stance, each) for each in attacks(one, other, stance, self.rules))


def _either(can_be: bool) -> tuple[bool, ...]:
    return (False, True) if can_be else (False,)


def can_fade(unit: Regiment) -> bool:
    return any(charm.wears_off for charm in unit.charms)


def _faded(unit: Regiment) -> Regiment:
    return without(unit, lambda charm: charm.wears_off)


def _fragile(unit: Regiment) -> bool:
    """Whether a wound will change its blows."""
    return any(charm.until_wounded for charm in unit.charms)


def _drains(unit: Regiment) -> bool:
    return any(bane.kind == "drain" for bane in (*unit.creature.banes, *unit.weapon.banes))


def exchange(combat: Combat, first: bool) -> Iterator[Step]:
    """Blows are struck a level of Initiative at a time, and its casualties are removed before the next."""
    yield Step(partial(_close, combat))
    struck = [
        (attack.initiative - later, n, stance, attack.blow)
        for n in BOTH
        for stance, attack in combat.attacks(n, first)
        for later in range(attack.number)
        if not attack.blow.harmless
    ]
    for _, level in groupby(sorted(struck, key=lambda each: -each[0]), key=lambda each: each[0]):
        together = list(level)
        for _, n, stance, blow in together:
            strikers = partial(_strikers, n, combat.units[n], stance)
            if any(charm.halves_hits for unit in combat.units for charm in unit.charms):
                yield from halved_strikes(1 - n, blow, strikers, combat.rules.option("halved_hits") == "rounded_up")
            else:
                yield from strikes(1 - n, blow, strikers)
        for n in sorted({1 - n for _, n, _, _ in together}):
            yield casualties(n, combat.units[n], combat.rules)
    yield Step(partial(_decide, combat), tell=partial(_tell, combat))


def _close(combat: Combat, fray: Fray) -> None:
    """Model faces model along the shorter front. Spare ones lap round, and the enemy's spare ones turn to face them."""
    sides = fray.sides
    if combat.contact:
        front = [least(side.models, told) for side, told in zip(sides, combat.contact, strict=True)]
    else:
        ranks = [
            least(side.models, unit.frontage or side.models) for side, unit in zip(sides, combat.units, strict=True)
        ]
        front = [least(*ranks)] * 2
    spare = [side.models - each for side, each in zip(sides, front, strict=True)]
    lapping = [least(sides[n].lapping, spare[n]) if combat.can_lap(n) else 0 for n in BOTH]
    for n, side in enumerate(sides):
        turning = least(lapping[1 - n], spare[n] - lapping[n])
        side.began = side.models
        side.fighting = front[n] + lapping[n] + turning
        side.flanked = (turning < lapping[1 - n]) | combat.flanked[n]


def _strikers(n: int, unit: Regiment, stance: Stance, fray: Fray) -> Count:
    side = fray.sides[n]
    weakened = (side.drained > 0) & (side.fighting > 0)
    alike = weakened * (side.drained == stance.drained) if stance.drained else side.fighting - weakened
    if _fragile(unit):
        alike = alike * ((side.wounds_carried > unit.wounds_carried) == stance.wounded)
    alike = alike * ((side.faded == stance.faded[0]) & (fray.sides[1 - n].faded == stance.faded[1]))
    return alike * ((side.flanked == stance.flanked) & (side.confused == 0) & (fray.sides[1 - n].models > 0))


def _decide(combat: Combat, fray: Fray) -> None:
    standing = (fray.sides[0].models > 0) & (fray.sides[1].models > 0)
    for n, side in enumerate(fray.sides):
        unit, enemy = combat.units[n], fray.sides[1 - n]
        side.won = (enemy.suffered > side.suffered) & (side.models > 0)
        lost = standing & (side.suffered > enemy.suffered)
        unbroken = 0 if combat.rules.option("draw_ends_push_backs") else side.pushed_back * (side.won == 0)
        side.pushed_back = pick(lost, side.pushed_back + 1, unbroken)
        side.lapping = pick(side.won, _MOST_LAPPING, side.lapping * (lost == 0)) if combat.can_lap(n) else 0
        mauled = 3 * (side.began - side.models) >= side.began
        breaks = (side.pushed_back >= unit.creature.push_backs) | combat.afraid(fray, n) | mauled
        can_rout = psychology.has_feelings(unit) or bool(combat.rules.option("undead_rout"))
        # Flyers that are pushed back take to the air.
        side.fate = most(side.fate, lost * pick(breaks & can_rout, ROUTED, WITHDREW if unit.flying else STANDS))


def _tell(combat: Combat, fray: Fray) -> str:
    told = []
    for unit, side in zip(combat.units, fray.sides, strict=True):
        pushed = side.pushed_back and side.suffered > min(each.suffered for each in fray.sides)
        told.append(
            f"{unit} suffers {side.suffered} and has {side.models} standing"
            + f", pushed back ({side.pushed_back} in a row)" * bool(pushed)
            + {ROUTED: ", and routs", WITHDREW: ", and takes to the air"}.get(side.fate, "")
        )
    return "; ".join(told)
