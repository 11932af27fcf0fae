"""What a spell does to its target: a volley of hits or deaths, and lasting changes."""

from collections.abc import Callable

from attrs import evolve, frozen

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.warhammer.battles.blows import Blow, blow, is_immune
from frostgrave_rules.warhammer.battles.charms import recharmed, with_lost_values
from frostgrave_rules.warhammer.battles.creatures import Charm, weapon_named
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
        wounds = 0
        for _ in range(rolled(chance, self.kill.who, "hits", self.hits)):
            wounds += (self.each.unwarded() if wounds else self.each)(chance)[0]
        return min(wounds, self.most), 0, 0

    def unwarded(self) -> Blow:
        return evolve(self, frail_ward=None, each=self.each.unwarded())

    def __str__(self) -> str:
        return f"{self.hits} hits on a figure, each: {self.each}"


def is_proof(target: Regiment, spell: Spell) -> bool:
    """Banishing names whom it works on, so it outranks a general immunity to magic."""
    body = target.body
    immune = is_immune(body, spell.nature) and not (spell.slays and "magic" in spell.nature)
    return immune or body.is_any(spell.unless) or bool({"harm", f"level_{spell.level}"} & {*body.immune})


def volley(spell: Spell, target: Regiment, times: int, rules: Ruleset) -> Volley:
    who, body, shots = spell.name, target.body, []
    if (hits := spell.hits) and (target.flying or not hits.only_flying):
        one = blow(who, target, rules, strength=hits.strength, nature=spell.nature)
        if hits.each_figure:
            most = wounds_each(target, rules) + target.auras
            one = _OnOneFigure(
                hit=None,
                kill=one.kill,
                save=None,
                frail_ward=one.frail_ward,
                each=one,
                hits=hits.each_figure,
                most=most,
            )
        shots.append(Shots(target.models if hits.each_figure else times, (one,)))
    for slaying in spell.slays:
        if (not slaying.of or body.is_any(slaying.of)) and not body.is_any(slaying.unless):
            strong = modifiers((int(body.stats.strength >= 4), "Strength"))
            save = Throw(target.name, "save", slaying.save, strong) if slaying.save else None
            shots.append(Shots(target.models, (_Fatal(None, Throw(who, "to destroy", slaying.score), save),)))
    return Volley(targets=(target,), shots=tuple(shots), rules=rules, nature=spell.nature)


def changed(target: Regiment, spell: Spell, mastery: int, turns: int, rules: Ruleset) -> Regiment:
    """A `change` is for good, and so is made beneath the charms. A second casting replaces the first."""
    charms = [] if spell.on == "corpse" else [each for each in target.charms if each.name != spell.name]
    if spell.cures:
        charms = _cured(charms, spell, mastery)
    bare = with_lost_values(recharmed(target, ()), rules)
    if spell.change:
        bare = CHANGES[spell.change](bare, mastery)
    if spell.charm:
        both = 2 if rules.option("spell_turns") == "both_players" and not spell.charm.unopposed else 1
        charms.append(evolve(spell.charm, turns=turns * both, mastery=mastery))
    return recharmed(bare, charms)


def _cured(charms: list[Charm], spell: Spell, mastery: int) -> list[Charm]:
    """Without the latest that it can lift."""
    ills = [n for n, each in enumerate(charms) if each.severity == spell.cures and each.mastery <= mastery]
    return [each for n, each in enumerate(charms) if n not in ills[-1:]]


def _bless(unit: Regiment, _: int) -> Regiment:
    if unit.weapon.kind == "none":
        raise RuleViolation("Spells", f"{unit} has no weapon to bless")
    nature = tuple("blessed" if each == "mundane" else each for each in unit.weapon.nature)
    return evolve(unit, weapon=evolve(unit.weapon, nature=nature))


def _aura(unit: Regiment, mastery: int) -> Regiment:
    if unit.auras >= mastery:
        raise RuleViolation("Spells", f"{unit} already has an aura for each level of Mastery")
    return evolve(unit, auras=unit.auras + 1)


def _droop(unit: Regiment, _: int) -> Regiment:
    return evolve(unit, weapon=unit.weapon if unit.has_enchanted_weapon else weapon_named("Unarmed"), missile=None)


def _reanimate(unit: Regiment, _: int) -> Regiment:
    kind = evolve(unit.creature, kinds=(*unit.creature.kinds, "undead", "zombie"), stupidity=None)
    return evolve(unit, creature=kind, wounds_carried=0, drained=0, auras=0, frenzied=False)


CHANGES: dict[str, Callable[[Regiment, int], Regiment]] = {
    "aura": _aura,
    "bless": _bless,
    "cure": lambda unit, mastery: evolve(unit, wounds_carried=max(unit.wounds_carried - mastery, 0)),
    "droop": _droop,
    "frenzy": lambda unit, _: evolve(unit, frenzied=True, armour="None"),
    "ground": lambda unit, _: evolve(unit, flying=False),
    "reanimate": _reanimate,
}
