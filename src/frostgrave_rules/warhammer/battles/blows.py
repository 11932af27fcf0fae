"""One blow or shot: the throws to hit, to kill and to save, and then any poison."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import evolve, frozen

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.creatures import GRADES, Bane, Creature
from frostgrave_rules.warhammer.battles.psychology import FEAR_PASSED, TERROR_PASSED, can_be_frightened
from frostgrave_rules.warhammer.battles.regiments import Regiment, wounds_each
from frostgrave_rules.warhammer.results import TWO_D6, Modifier, Throw, happens, modifiers
from frostgrave_rules.warhammer.rules import Ruleset

_KILL_CHART = ("4556?N", "445566", "344556", "K23445", "KK?344", "KKKK34")
"""By Strength, then Toughness. The two printed charts differ at "?"."""
_DISPUTED = {1: ("weak_against_e", 6, 5), 5: ("powerful_against_c", 2, 3)}
_WORDS = {"two": 2, "three": 3, "five": 5, "six": 6}
_NEVER = 99


class Venom(NamedTuple):
    """A bane, as it works on one victim."""

    kind: str
    percent: int
    save: Throw | None


@frozen
class Blow:
    """Called with dice, it gives the wounds that it does, the models slain outright, and the Strength drained."""

    hit: Throw | None
    kill: Throw
    save: Throw | None
    venoms: tuple[Venom, ...] = ()
    venom_needs_wound: bool = False
    critical_dice: int = 0
    """If it is a Critical Hit, the kill dice that must all succeed."""
    one_wound_kills: bool = True
    wards: tuple[Throw, ...] = ()
    frail_ward: Throw | None = None
    """The last save of all, which is gone once it fails."""

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        if self.hit and not self.hit.passes(chance):
            return 0, 0, 0
        wounded = all(self.kill.passes(chance) for _ in range(self.critical_dice or 1))
        wounded = wounded and not (self.save and self.save.passes(chance))
        wounded = wounded and not any(ward.passes(chance) for ward in self.wards)
        wounded = wounded and not (self.frail_ward and self.frail_ward.passes(chance))
        if wounded and self.critical_dice:
            return 0, 1, 0
        if (wounded and self.one_wound_kills) or (self.venom_needs_wound and not wounded):
            return int(wounded), 0, 0
        drains = 0
        for kind, percent, save in self.venoms:
            if happens(chance, self.kill.who, kind, percent):
                if save and not save.passes(chance):
                    return 0, 1, 0
                drains |= not save
        return int(wounded), 0, drains

    def unwarded(self) -> "Blow":
        return evolve(self, frail_ward=None)

    @property
    def harmless(self) -> bool:
        wounds = self.kill.possible and not (self.save and self.save.needs <= 1)
        taints = any(not save or save.needs > save.die.number for _, _, save in self.venoms)
        return bool(self.hit and not self.hit.possible) or not (wounds or (taints and not self.venom_needs_wound))

    def __str__(self) -> str:
        banes = [
            f"{kind}{f' ({percent}%)' * (percent < 100)}{f', {save}' if save else ''}"
            for kind, percent, save in self.venoms
        ]
        critical = [f"a Critical Hit, with {self.critical_dice} kill dice"] * bool(self.critical_dice)
        throws = [self.hit, self.kill, self.save, *self.wards, self.frail_ward]
        return "; ".join(map(str, filter(None, [*throws, *critical, *banes])))


def blow(
    who: str,
    target: Regiment,
    rules: Ruleset,
    *,
    strength: int,
    hit: Throw | None = None,
    melee: bool = False,
    to_kill: tuple[Modifier, ...] = (),
    nature: Iterable[str] = ("mundane",),
    banes: Iterable[Bane] = (),
    critical_dice: int = 0,
    from_behind: bool = False,
) -> Blow:
    """A blow of this Strength on a target. With no throw to `hit`, it hits."""
    strength = min(max(strength, 1), 6)
    if is_immune(target.body, nature):
        return Blow(None, Throw(who, f"to kill (the {target.body.name} is immune)", _NEVER), None)
    return Blow(
        hit,
        kill_throw(who, strength, target.body.stats.toughness, rules, melee, to_kill),
        armour_save(target, strength, rules, melee, from_behind),
        tuple(_venoms(banes, target, rules)),
        rules.option("poison_needs") == "wound",
        critical_dice,
        wounds_each(target, rules) == 1 and not target.auras,
        tuple(_wards(target, nature)),
        next(_charmed_wards(target, nature, frail=True), None),
    )


def _wards(target: Regiment, nature: Iterable[str]) -> Iterator[Throw]:
    for score in target.weapon.wards if target.body is target.creature else ():
        yield Throw(target.name, f"save by {target.weapon.name}", score)
    yield from _charmed_wards(target, nature, frail=False)


def _charmed_wards(target: Regiment, nature: Iterable[str], frail: bool) -> Iterator[Throw]:
    for charm in target.charms if target.body is target.creature else ():
        applies = not charm.ward_against or {*nature} & {*charm.ward_against}
        if charm.ward and applies and charm.until_ward_fails == frail:
            yield Throw(target.name, f"save by {charm.name}", charm.ward)


def is_immune(creature: Creature, nature: Iterable[str]) -> bool:
    proof = bool({*nature} & {*creature.immune}) and not {*nature} & {*creature.vulnerable}
    return proof or "harm" in creature.immune


def kill_throw(
    who: str, strength: int, toughness: str, rules: Ruleset, melee: bool, added: tuple[Modifier, ...] = ()
) -> Throw:
    cell = _KILL_CHART[strength - 1][GRADES.index(toughness)]
    if cell in "KN":
        return Throw(who, "to kill", 1 if cell == "K" else _NEVER)
    if cell != "?":
        return Throw(who, "to kill", int(cell), added)
    option, shooting, combat = _DISPUTED[strength]
    return Throw(who, "to kill", _WORDS.get(str(rules.option(option)), combat if melee else shooting), added)


def armour_save(target: Regiment, strength: int, rules: Ruleset, melee: bool, from_behind: bool) -> Throw | None:
    armour, worn = data.read("arms")["armour"], target.body is target.creature and not target.frenzied
    score = min(armour[target.armour if worn else "None"], armour[target.body.hide or "None"])
    score -= worn and target.shield and not from_behind and not target.weapon.two_handed
    mounted = int(target.cavalry)
    if mounted and score == armour["None"]:
        mounted = score - _WORDS.get(str(rules.option("mounted_save")), 5 if melee else 6)
    added = modifiers(
        (mounted, "mounted"),
        (target.cavalry and target.barding, "barding"),
        (min(3 - strength, 0), f"Strength {strength}"),
    )
    save = Throw(target.name, "save", score, added)
    return save if save.possible else None


def poison_save(victim: Regiment, what: str = "save against poison") -> Throw:
    metal = victim.armoured and victim.body is victim.creature
    return Throw(victim.name, what, 7 - victim.body.stats.strength, modifiers((int(metal), "metal armour")))


def _venoms(banes: Iterable[Bane], victim: Regiment, rules: Ruleset) -> Iterator[Venom]:
    body = victim.body
    for bane in banes:
        if bane.kind in body.immune or not body.is_prey_to(bane):
            continue
        save = None
        if bane.kind in ("poison", "paralysis"):
            save = poison_save(victim, f"save against {bane.kind}")
        elif bane.kind == "swallow":
            save = Throw(victim.name, "save against being swallowed", 6, modifiers((body.stats.strength, "Strength")))
        elif bane.kind == "terror":
            if not can_be_frightened(victim):
                continue
            save = Throw(victim.name, "save against Terror", TERROR_PASSED, die=TWO_D6)
            if rules.option("terror_save") == "fear_roll":
                save = Throw(victim.name, "save against Terror", FEAR_PASSED, modifiers((-1, "Terror")))
        yield Venom(bane.kind, bane.percent, save)
