"""What surrounds a round of combat: the tests on meeting, Stupidity, morale, following on and regeneration."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen

from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer.battles import psychology
from frostgrave_rules.warhammer.battles.counting import Count, Flag, most, pick
from frostgrave_rules.warhammer.battles.fray import DESTROYED, ROUTED, STANDS, WITHDREW, Fray, Step
from frostgrave_rules.warhammer.battles.regiments import Regiment, stat, wounds_each
from frostgrave_rules.warhammer.battles.rounds import BOTH, Combat, can_fade, exchange
from frostgrave_rules.warhammer.battles.strikes import Passing
from frostgrave_rules.warhammer.results import Modifier, Throw, roll
from frostgrave_rules.warhammer.rules import Ruleset

_FATES = {"routs": ROUTED, "flees": ROUTED, "runs_away": WITHDREW, "retreats": WITHDREW}
"""Any other result of a test leaves a unit fighting; one that may halt or retreat halts."""
_QUICK = 5
"""The Initiative that following on takes."""


@frozen
class _Terror:
    who: str

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return (_FATES.get(psychology.terror_roll(chance, self.who), STANDS),)


@frozen
class _Charged:
    who: str
    terrified: bool

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return (_FATES.get(psychology.fear_roll(chance, self.who, "charged", self.terrified), STANDS),)


@frozen
class _Stupidity:
    who: str
    bonus: int
    rules: Ruleset

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return (int(psychology.stupidity_roll(chance, self.who, self.bonus, self.rules) == "confused"),)


@frozen
class _Morale:
    who: str
    added: tuple[Modifier, ...]
    rules: Ruleset

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return (_FATES.get(psychology.morale_roll(chance, self.who, self.added, self.rules), STANDS),)


@frozen
class _Fading:
    who: str

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return (int(roll(chance, self.who, "the spell wears off", read=lambda score: score == 1)),)


@frozen
class Regeneration:
    """Gives the models that die, and those that return."""

    who: str

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        outcome = roll(
            chance, self.who, "Regeneration", read=lambda n: ("dies", "still_trying", "returns")[(n - 1) // 2]
        )
        return int(outcome == "dies"), int(outcome == "returns")


def going_on(fray: Fray) -> Flag:
    return (fray.sides[0].fate == STANDS) & (fray.sides[1].fate == STANDS)


def meeting(combat: Combat) -> Iterator[Step]:
    """The Terror test of each side, and the Fear test of one that is charged."""
    for n in BOTH:
        if psychology.is_terrified(combat.dreads[n]):
            yield Step(partial(_befall, n), _Terror(combat.units[n].name))
    for n in BOTH:
        if combat.charging[1 - n] and combat.dreads[n]:
            test = _Charged(combat.units[n].name, psychology.is_terrified(combat.dreads[n]))
            yield Step(partial(_befall, n), test, partial(_frightened, combat, n))


def round_of_combat(combat: Combat, first: bool) -> Iterator[Step]:
    """One player's turn in the fight, or an extra round within it."""
    for n, unit in enumerate(combat.units):
        if can_fade(unit):
            yield Step(partial(_fade, n), _Fading(unit.name), partial(_may_fade, n))
        # Troops that have charged were not confused this turn.
        if psychology.is_stupid(unit) and not (first and combat.charging[n]):
            test = _Stupidity(unit.name, unit.creature.stupidity or 0, combat.rules)
            yield Step(partial(_confuse, n), test, partial(_begins_turn, n))
    yield from exchange(combat, first)
    for n in BOTH:
        yield from _morale(combat, n)
    yield Step(_stop_following)
    for n, unit in enumerate(combat.units):
        if "follow_on" in unit.tactics and (throw := follow_on_throw(unit, combat.rules)):
            yield Step(_follow_on, Passing(throw), partial(_may_follow_on, n))
    for n, unit in enumerate(combat.units):
        if "regenerates" in unit.body.traits:
            yield Step(partial(_regenerate, n), Regeneration(unit.name), partial(_regenerating, n))
    yield Step(_count_the_dead)


def next_round(combat: Combat) -> Step:
    # Whose turn it is matters to few, and forgetting it halves the states of the odds.
    alternates = any(psychology.is_stupid(unit) or can_fade(unit) for unit in combat.units)

    def turn_over(fray: Fray) -> None:
        fray.active = pick(fray.follows_on, fray.active, 1 - fray.active) if alternates else 0
        for side in fray.sides:
            confused = side.confused * fray.follows_on
            side.forget_round()
            side.confused = confused

    return Step(turn_over)


def spells_end(before: Combat, after: Combat) -> Iterator[Step]:
    """One that a spell kept alive dies, and one that it made harmless may now terrify."""
    for n in BOTH:
        if not after.units[n].models + after.units[n].regenerating:
            yield Step(partial(_crumble, n))
        elif psychology.is_terrified(after.dreads[n]) and not psychology.is_terrified(before.dreads[n]):
            yield Step(partial(_befall, n), _Terror(after.units[n].name), going_on)
    yield Step(_count_the_dead)


def follow_on_throw(unit: Regiment, rules: Ruleset) -> Throw | None:
    """None for those who are too slow to try."""
    initiative = stat(unit.creature, "initiative", rules) + unit.weapon.initiative + 4 * unit.frenzied
    return Throw(unit.name, "follow on", 4) if initiative >= _QUICK else None


def _morale(combat: Combat, n: int) -> Iterator[Step]:
    """A unit checks as it falls below half strength, and an individual whenever it is wounded."""
    unit, enemy = combat.units[n], combat.units[1 - n]
    if not psychology.takes_morale_checks(unit):
        return
    alone = unit.full_strength == 1
    for wounds in range(1, wounds_each(unit, combat.rules)) if alone else (0,):
        shaken = evolve(unit, wounds_carried=wounds, models=int(alone))
        for afraid in (False, True) if combat.dreads[n] else (False,):
            summoned = "summoned" in enemy.creature.kinds
            added = psychology.morale_modifiers(shaken, afraid=afraid, under_magic=summoned, daylight=combat.daylight)
            due = partial(_must_check, combat, n, wounds, afraid)
            yield Step(partial(_befall, n), _Morale(unit.name, added, combat.rules), due)


def _must_check(combat: Combat, n: int, wounds: int, afraid: bool, fray: Fray) -> Flag:
    side, full = fray.sides[n], combat.units[n].full_strength
    if wounds:
        due = (side.suffered > 0) & (side.wounds_carried == wounds)
    else:
        due = (2 * side.began >= full) & (2 * side.models < full)
    return due & (side.fate != ROUTED) & (side.models > 0) & (combat.afraid(fray, n) == afraid)


def _befall(n: int, fray: Fray, fate: Count) -> None:
    fray.sides[n].fate = most(fray.sides[n].fate, fate)


def _frightened(combat: Combat, n: int, fray: Fray) -> Flag:
    return going_on(fray) & combat.afraid(fray, n)


def _begins_turn(n: int, fray: Fray) -> Flag:
    return (fray.active == n) & (fray.follows_on == 0) & (fray.sides[n].models > 0)


def _may_fade(n: int, fray: Fray) -> Flag:
    return _begins_turn(n, fray) & (fray.sides[n].faded == 0)


def _fade(n: int, fray: Fray, faded: Count) -> None:
    fray.sides[n].faded = fray.sides[n].faded + faded


def _crumble(n: int, fray: Fray) -> None:
    side, over = fray.sides[n], going_on(fray) == 0
    side.models, side.regenerating = side.models * over, side.regenerating * over


def _confuse(n: int, fray: Fray, confused: Count) -> None:
    fray.sides[n].confused = fray.sides[n].confused + confused


def _stop_following(fray: Fray) -> None:
    fray.follows_on = 0


def _may_follow_on(n: int, fray: Fray) -> Flag:
    return fray.sides[n].won & going_on(fray) & (fray.sides[1 - n].models > 0)


def _follow_on(fray: Fray, passed: Count) -> None:
    fray.follows_on = fray.follows_on + passed


def _regenerating(n: int, fray: Fray) -> Count:
    return fray.sides[n].regenerating * (fray.follows_on == 0)


def _regenerate(n: int, fray: Fray, dead: Count, back: Count) -> None:
    side = fray.sides[n]
    side.regenerating, side.models = side.regenerating - dead - back, side.models + back


def _count_the_dead(fray: Fray) -> None:
    for side in fray.sides:
        side.fate = pick(side.models + side.regenerating == 0, DESTROYED, side.fate)
