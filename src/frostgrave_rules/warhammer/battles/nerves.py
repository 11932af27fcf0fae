"""The tests of psychology and morale, one at a time."""

from typing import TypedDict, Unpack

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.warhammer.battles import psychology
from frostgrave_rules.warhammer.battles.charms import without
from frostgrave_rules.warhammer.battles.movement import move
from frostgrave_rules.warhammer.battles.regiments import Regiment, RegimentLike, as_regiment, wounds_each
from frostgrave_rules.warhammer.keywords import check_keywords
from frostgrave_rules.warhammer.results import Event, Outcome, Result
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_THINGS = ("fire", "sunlight")


@frozen(kw_only=True)
class UnitOutcome(Outcome):
    """A roll that can change a regiment."""

    unit: Regiment


@frozen(kw_only=True)
class Reactions(Result):
    """How a unit feels about an enemy."""

    hates: bool
    fears: bool
    terrified: bool
    must: str
    """ "charge", "advance" or nothing, through Hatred or Frenzy."""


class Surroundings(TypedDict, total=False):
    """What `morale_test` can be told. "Near" is within 15 inches."""

    afraid: bool
    """Something that it fears is near."""
    enemy_wizard: bool
    under_magic: bool
    """It is attacked by magic, or by summoned creatures."""
    routed: bool
    """It is trying to rally."""
    heroes: int
    """Friendly heroes and leaders who are near."""
    daylight: bool


def reactions(unit: RegimentLike, enemy: RegimentLike, *, distance: float, rules: Ruleset | None = None) -> Reactions:
    """What an enemy that is seen at this distance makes a unit feel and do. A distance of 0 is being attacked."""
    rules = checked_rules(rules)
    unit, enemy = as_regiment("unit", unit, rules), as_regiment("enemy", enemy, rules)
    inches = _checks.number("distance", distance, 0, 1000)
    fears, terrified = _dread(unit, enemy, inches, rules)
    hates = psychology.hates(unit, enemy)
    must = ""
    if (hates or unit.frenzied) and (reach := move(unit, charging=True, rules=rules).inches):
        must = "charge" if inches <= reach else "advance"
    felt = {"hates": hates, "fears": fears, "is terrified by": terrified, f"must {must} on": must}
    events = [Event(who="", what=f"{unit} {words} {enemy}") for words, holds in felt.items() if holds]
    return Reactions(hates=hates, fears=fears, terrified=terrified, must=must, events=tuple(events))


def fear_test(
    unit: RegimentLike,
    enemy: RegimentLike,
    *,
    dice: DiceLike,
    when: str = "charged",
    distance: float = 0,
    rules: Ruleset | None = None,
) -> Outcome:
    """The Fear test of a unit that is "charged", "shot_at" or "attacking". The enemy can be "fire" or "sunlight"."""
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    unit, when = as_regiment("unit", unit, rules), match("when", when, ("charged", "shot_at", "attacking"))
    inches = _checks.number("distance", distance, 0, 1000)
    if isinstance(enemy, str) and key(enemy) in _THINGS:
        fears, terrified = key(enemy) in unit.creature.fears and psychology.can_be_frightened(unit), False
    else:
        fears, terrified = _dread(unit, as_regiment("enemy", enemy, rules), inches, rules)
    if not fears:
        return _spared(unit, f"does not fear {enemy}")
    return Outcome(outcome=psychology.fear_roll(chance, unit.name, when, terrified), events=tuple(chance.log))


def terror_test(
    unit: RegimentLike, enemy: RegimentLike, *, dice: DiceLike, distance: float = 0, rules: Ruleset | None = None
) -> Outcome:
    """The test for first meeting a kind of enemy that terrifies a unit."""
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    unit, inches = as_regiment("unit", unit, rules), _checks.number("distance", distance, 0, 1000)
    if not _dread(unit, as_regiment("enemy", enemy, rules), inches, rules)[1] or inches > psychology.NEAR:
        return _spared(unit, f'is not terrified by {enemy} at {inches:g}"')
    return Outcome(outcome=psychology.terror_roll(chance, unit.name), events=tuple(chance.log))


def frenzy_test(unit: RegimentLike, *, dice: DiceLike, rules: Ruleset | None = None) -> UnitOutcome:
    """A try at going into a Frenzy with the enemy in sight, or at coming out of one."""
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    unit = as_regiment("unit", unit, rules)
    if not (unit.has("frenzy") or unit.frenzied):
        raise RuleViolation("Frenzy", f"{unit} is not subject to Frenzy")
    if unit.has("frenzy_at_will"):
        frenzied = not unit.frenzied
    else:
        frenzied = psychology.frenzy_roll(chance, unit.name, unit.frenzied) == "frenzied"
    after = evolve(unit, frenzied=frenzied, armour="None" if frenzied else unit.armour)
    after = without(after, lambda charm: charm.until_calm and not frenzied)
    if after.wounds_carried >= wounds_each(after, rules):
        chance.note(Event(who=unit.name, what="a model dies of the wound that it ignored"))
        after = evolve(after, models=after.models - 1, wounds_carried=0)
    return UnitOutcome(outcome="frenzied" if frenzied else "calm", unit=after, events=tuple(chance.log))


def stupidity_test(unit: RegimentLike, *, dice: DiceLike, rules: Ruleset | None = None) -> Outcome:
    """The test at the start of a Stupid unit's turn. One that is reacting to Fear or Terror takes none."""
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    unit = as_regiment("unit", unit, rules)
    if not psychology.is_stupid(unit):
        return _spared(unit, "takes no test for Stupidity")
    outcome = psychology.stupidity_roll(chance, unit.name, unit.creature.stupidity or 0, rules)
    return Outcome(outcome=outcome, turns=int(outcome != "passes"), events=tuple(chance.log))


def morale_test(
    unit: RegimentLike, *, dice: DiceLike, rules: Ruleset | None = None, **told: Unpack[Surroundings]
) -> Outcome:
    """A Morale check, or a routed unit's try at rallying."""
    check_keywords(morale_test, told)
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    unit = as_regiment("unit", unit, rules)
    for name, value in told.items():
        _checks.whole(name, value, 0, 100) if name == "heroes" else _checks.switch(name, value)
    checked: Surroundings = {name: int(value) for name, value in told.items()}  # type: ignore[assignment,call-overload]
    if not psychology.takes_morale_checks(unit):
        return _spared(unit, "takes no Morale checks")
    outcome = psychology.morale_roll(chance, unit.name, psychology.morale_modifiers(unit, **checked), rules)
    if told.get("routed"):
        outcome = "rallies" if outcome == "passes" else "routs"
        chance.log[-1] = evolve(chance.log[-1], outcome=outcome)
    turns = {"rallies": 1, "retreats": 2, "halts_or_retreats": 2}.get(outcome, 0)
    return Outcome(outcome=outcome, turns=turns, events=tuple(chance.log))


def _dread(unit: Regiment, enemy: Regiment, distance: float, rules: Ruleset) -> tuple[bool, bool]:
    felt = tuple(psychology.dreads(unit, enemy, distance))
    return bool(psychology.is_afraid(felt, unit.models, enemy.models, rules)), psychology.is_terrified(felt)


def _spared(unit: Regiment, why: str) -> Outcome:
    return Outcome(outcome="passes", events=(Event(who="", what=f"{unit} {why}"),))
