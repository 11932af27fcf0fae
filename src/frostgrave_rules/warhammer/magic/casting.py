"""Casting a spell."""

from typing import Unpack

from attrs import evolve, frozen

from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer.battles.regiments import Regiment, RegimentLike, regiment
from frostgrave_rules.warhammer.battles.volleys import loose
from frostgrave_rules.warhammer.keywords import check_keywords
from frostgrave_rules.warhammer.magic import effects
from frostgrave_rules.warhammer.magic.attempts import Attempt, Circumstances, attempt
from frostgrave_rules.warhammer.magic.fumbles import WORKS, left_by
from frostgrave_rules.warhammer.magic.wizards import Wizard
from frostgrave_rules.warhammer.magic.written import rolled
from frostgrave_rules.warhammer.results import Event, Outcome, Throw, happens, modifiers
from frostgrave_rules.warhammer.rules import Ruleset

_PHASES_IN_A_TURN = 2


@frozen(kw_only=True)
class CastResult(Outcome):
    """Its `outcome` is "works", "annihilated", "immune", "still_preparing", a fumble, or the spell's own failure."""

    wizard: Wizard
    energy: int
    target: Regiment | None = None
    defender: Wizard | None = None
    """The target, if it is another wizard."""
    wounds: int = 0
    killed: int = 0
    summoned: Regiment | None = None
    days: int = 0
    """In place of `turns`, for a spell that lasts so long."""


def cast(
    wizard: Wizard,
    spell: str,
    target: RegimentLike | Wizard | None = None,
    *,
    dice: DiceLike,
    rules: Ruleset | None = None,
    **told: Unpack[Circumstances],
) -> CastResult:
    """Pay for a spell, roll any fumble, and apply it. An area spell's target is the figures in the area."""
    check_keywords(cast, told)
    tried, chance = attempt(wizard, spell, target, rules, told), Chance.of(dice, None)
    who, name = str(wizard), tried.spell.name
    if tried.spell.ready_on > 1 and not Throw(who, "preparing", tried.spell.ready_on).passes(chance):
        return CastResult(outcome="still_preparing", wizard=wizard, energy=0, events=tuple(chance.log))
    chance.note(Event(who=who, what=name, outcome=f"{tried.energy} energy"))
    result = CastResult(
        outcome=tried.risk(chance),
        wizard=tried.wizard,
        energy=tried.energy,
        target=tried.target,
        defender=tried.defender,
    )
    if result.outcome != WORKS:
        result = evolve(result, unmodelled=left_by(result.outcome))
    elif tried.annihilated:
        result = evolve(result, outcome="annihilated")
    else:
        practised = evolve(tried.wizard, untried=tuple(each for each in wizard.untried if each != name))
        result = evolve(result, outcome=_reception(chance, tried), wizard=practised, unmodelled=tried.spell.unmodelled)
        if result.outcome == WORKS:
            result = _on_target(chance, tried, _conjured(chance, tried, result))
    chance.note(Event(who=who, what=name, outcome=result.outcome.replace("_", " ")))
    return evolve(result, events=tuple(chance.log))


def is_wasted(tried: Attempt) -> bool:
    proof = tried.target and not tried.on_self and effects.is_proof(tried.target, tried.spell)
    return bool(proof) or tried.sheltered


def _reception(chance: Chance, tried: Attempt) -> str:
    spell, target = tried.spell, tried.target
    if is_wasted(tried) and spell.on != "corpse":
        return "immune"
    hardy = modifiers((int(bool(target and target.body.is_any(spell.hardy))), "its kind"))
    if spell.fails_on and Throw(spell.name, spell.failure.replace("_", " "), spell.fails_on, hardy).passes(chance):
        return spell.failure
    if spell.summons and not happens(chance, spell.name, "one is near", spell.summons.percent):
        return "none_near"
    return WORKS


def _conjured(chance: Chance, tried: Attempt, result: CastResult) -> CastResult:
    """How long it lasts, and what it brings."""
    spell, wizard = tried.spell, result.wizard
    if takes := rolled(chance, spell.name, "turns that it takes", spell.takes):
        wizard = evolve(wizard, resting=takes * _PHASES_IN_A_TURN)
    times = {"casting": 1, "mastery": max(wizard.level, 1), "times": tried.times}[spell.lasts_per]
    lasts = rolled(chance, spell.name, "days" if spell.in_days else "turns", spell.lasts, times)
    if spell.steals:
        stolen = spell.steals * rolled(chance, spell.name, f"Life Energy, in {spell.steals}s", "1d6")
        wizard = evolve(wizard, life_energy=wizard.life_energy and wizard.life_energy + stolen)
    summoned = None
    if spell.summons:
        number = rolled(chance, spell.name, "number", spell.summons.number)
        summoned = regiment(spell.summons.creature, number, rules=tried.rules)
        kinds = tuple(dict.fromkeys([*summoned.creature.kinds, "summoned"]))
        summoned = evolve(summoned, creature=evolve(summoned.creature, kinds=kinds))
    turns, days = (0, lasts) if spell.in_days else (lasts, 0)
    return evolve(result, wizard=wizard, summoned=summoned, turns=turns, days=days)


def _on_target(chance: Chance, tried: Attempt, result: CastResult) -> CastResult:
    spell, target = tried.spell, tried.target
    if target is None:
        return result
    if spell.hits or spell.slays:
        struck = loose(chance, effects.volley(spell, target, tried.times, tried.rules))
        left = (*result.unmodelled, *struck.unmodelled)
        target, result = struck.target, evolve(result, wounds=struck.wounds, killed=struck.killed, unmodelled=left)
    target = effects.changed(target, spell, result.wizard.level, result.turns, tried.rules)
    return evolve(
        result,
        target=target,
        wizard=evolve(result.wizard, figure=target) if tried.on_self else result.wizard,
        defender=result.defender and evolve(result.defender, figure=target),
    )
