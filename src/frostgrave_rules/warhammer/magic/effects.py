"""What a spell does to its target: a volley of hits or deaths, and lasting changes."""

from collections.abc import Callable

from attrs import evolve, frozen

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.warhammer.battles.blows import Blow, blow, is_immune
from frostgrave_rules.warhammer.battles.creatures import GRADES, Creature, weapon_named
from frostgrave_rules.warhammer.battles.regiments import Regiment, wounds_each
from frostgrave_rules.warhammer.battles.volleys import Shots, Volley
from frostgrave_rules.warhammer.magic.spells import Spell
from frostgrave_rules.warhammer.magic.written import rolled
from frostgrave_rules.warhammer.results import Throw, modifiers
from frostgrave_rules.warhammer.rules import Ruleset


@frozen
class _Fatal(Blow):
    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return 0, int(self.kill.passes(chance) and not (self.save and self.save.passes(chance))), 0


@frozen(kw_only=True)
class _OnOneFigure(Blow):
    """Several hits, which cannot spill over to the next figure."""

    each: Blow
    hits: str
    most: int

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        wounds = sum(self.each(chance)[0] for _ in range(rolled(chance, self.kill.who, "hits", self.hits)))
        return min(wounds, self.most), 0, 0

    def __str__(self) -> str:
        return f"{self.hits} hits on a figure, each: {self.each}"


def is_proof(target: Regiment, spell: Spell) -> bool:
    """Banishing names whom it works on, so it outranks a general immunity to magic."""
    body = target.body
    immune = is_immune(body, spell.nature) and not (spell.slays and "magic" in spell.nature)
    return immune or body.is_any(spell.unless) or f"level_{spell.level}" in body.immune


def volley(spell: Spell, target: Regiment, times: int, rules: Ruleset) -> Volley:
    who, body, shots = spell.name, target.body, []
    if (hits := spell.hits) and (target.flying or not hits.only_flying):
        one = blow(who, target, rules, strength=hits.strength, nature=spell.nature)
        if hits.each_figure:
            most = wounds_each(target, rules) + target.auras
            one = _OnOneFigure(None, one.kill, None, each=one, hits=hits.each_figure, most=most)
        shots.append(Shots(target.models if hits.each_figure else times, (one,)))
    for slaying in spell.slays:
        if (not slaying.of or _is(body, slaying.of)) and not _is(body, slaying.unless):
            strong = modifiers((int(body.stats.strength >= 4), "Strength"))
            save = Throw(target.name, "save", slaying.save, strong) if slaying.save else None
            shots.append(Shots(target.models, (_Fatal(None, Throw(who, "to destroy", slaying.score), save),)))
    return Volley(targets=(target,), shots=tuple(shots), rules=rules, nature=spell.nature)


def changed(target: Regiment, spell: Spell, mastery: int) -> Regiment:
    if spell.change:
        target = CHANGES[spell.change](target, mastery)
    kind = target.creature
    kind = evolve(
        kind,
        immune=tuple(dict.fromkeys([*kind.immune, *spell.immune])),
        causes=tuple(dict.fromkeys([*kind.causes, *spell.causes])),
        night_vision=max(kind.night_vision, spell.night_vision),
    )
    charms = dict.fromkeys(filter(None, [*target.charms, spell.charm]))
    return evolve(target, creature=kind, charms=tuple(charms))


def _is(creature: Creature, named: tuple[str, ...]) -> bool:
    return creature.name in named or creature.is_any(named)


def _bless(unit: Regiment, _: int) -> Regiment:
    nature = tuple("blessed" if each == "mundane" else each for each in unit.weapon.nature)
    return evolve(unit, weapon=evolve(unit.weapon, nature=nature))


def _aura(unit: Regiment, mastery: int) -> Regiment:
    if unit.auras >= mastery:
        raise RuleViolation("Spells", f"{unit} already has an aura for each level of Mastery")
    return evolve(unit, auras=unit.auras + 1)


def _droop(unit: Regiment, _: int) -> Regiment:
    spared = "enchanted" in unit.weapon.nature or unit.has("magical")
    return evolve(unit, weapon=unit.weapon if spared else weapon_named("Unarmed"), missile=None)


def _restated(unit: Regiment, **stats: object) -> Regiment:
    return evolve(unit, creature=evolve(unit.creature, stats=evolve(unit.creature.stats, **stats)))  # type: ignore[arg-type]


def _shrink(unit: Regiment, _: int) -> Regiment:
    line = unit.creature.stats
    halved = {name: (was := getattr(line, name)) and was // 2 for name in ("move", "armoured_move", "attacks")}
    grade = GRADES[max((GRADES.index(line.toughness) + 1) // 2 - 1, 0)]
    return _restated(unit, strength=max(line.strength // 2, 1), toughness=grade, **halved)


def _reanimate(unit: Regiment, _: int) -> Regiment:
    kind = evolve(unit.creature, kinds=(*unit.creature.kinds, "undead"), stupidity=None)
    return evolve(unit, creature=kind, wounds_carried=0, charms=(), auras=0)


CHANGES: dict[str, Callable[[Regiment, int], Regiment]] = {
    "aura": _aura,
    "bless": _bless,
    "cure": lambda unit, mastery: evolve(unit, wounds_carried=max(unit.wounds_carried - mastery, 0)),
    "droop": _droop,
    "frenzy": lambda unit, _: evolve(unit, frenzied=True),
    "reanimate": _reanimate,
    "root": lambda unit, _: _restated(unit, move=0, armoured_move=0),
    "shrink": _shrink,
}
