"""Hand-to-hand combat: one round, or a fight until one side is beaten."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.warhammer.battles import turns
from frostgrave_rules.warhammer.battles.attacks import STAND_IN
from frostgrave_rules.warhammer.battles.counting import Count
from frostgrave_rules.warhammer.battles.fray import DESTROYED, FATES, STANDS, Fray, Side, Step, play
from frostgrave_rules.warhammer.battles.regiments import MOST_MODELS, Regiment, RegimentLike, as_regiment
from frostgrave_rules.warhammer.battles.rounds import BOTH, Combat
from frostgrave_rules.warhammer.results import Event, Result
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

MOST_ROUNDS = 500
WINNERS = ("neither", "attacker", "defender")
Pair: TypeAlias = tuple[bool, bool]


@frozen(kw_only=True)
class CombatResult(Result):
    """A round of combat, or a whole fight."""

    winner: Literal["attacker", "defender", "neither"]
    """Of a round, who caused more wounds; of a fight, who is left in the field."""
    attacker: Regiment
    defender: Regiment
    attacker_fate: str
    """One of "stands", "withdrew", "routed" and "destroyed"."""
    defender_fate: str
    rounds: int
    follows_on: bool
    """Whether the round's winner has earned another at once."""


def combat_round(
    attacker: RegimentLike,
    defender: RegimentLike,
    *,
    dice: DiceLike,
    charging: bool = False,
    countercharging: bool = False,
    flanked: Pair = (False, False),
    contact: tuple[int, int] | None = None,
    daylight: bool = True,
    rules: Ruleset | None = None,
) -> CombatResult:
    """One round in the attacker's turn, with Stupidity, morale and regeneration, but no Fear or Terror test."""
    combat = checked_combat(attacker, defender, charging, countercharging, flanked, contact, daylight, rules)
    chance, fray = Chance.of(dice, None), opened(combat)
    play(chance, fray, turns.round_of_combat(combat, first=True))
    return _result(combat, chance, fray, round_winner(fray), 1)


def fight(
    attacker: RegimentLike,
    defender: RegimentLike,
    *,
    dice: DiceLike,
    charging: bool = False,
    countercharging: bool = False,
    flanked: Pair = (False, False),
    contact: tuple[int, int] | None = None,
    daylight: bool = True,
    tested: bool = False,
    rules: Ruleset | None = None,
) -> CombatResult:
    """Rounds until a side routs, withdraws or is destroyed. It opens with Terror and Fear, unless `tested`."""
    combat = checked_combat(attacker, defender, charging, countercharging, flanked, contact, daylight, rules)
    chance, fray, rounds = Chance.of(dice, None), opened(combat), 0
    play(chance, fray, opening(combat, tested))
    for steps in all_rounds(combat):
        if not turns.going_on(fray):
            break
        rounds += 1
        chance.note(Event(who="", what=f"Round {rounds}"))
        play(chance, fray, steps)
    return _result(combat, chance, fray, fight_winner(fray), rounds)


def opened(combat: Combat) -> Fray:
    return Fray(tuple(map(Side.of, combat.units)))


def opening(combat: Combat, tested: object) -> list[Step]:
    return [] if _checks.switch("tested", tested) else list(turns.meeting(combat))


def all_rounds(combat: Combat) -> Iterator[list[Step]]:
    """The steps of each round that a fight may have."""
    yield [*turns.round_of_combat(combat, first=True), turns.next_round(combat)]
    later = [*turns.round_of_combat(combat, first=False), turns.next_round(combat)]
    dangerous = any(not attack.blow.harmless for n in BOTH for _, attack in combat.attacks(n, first=False))
    if dangerous or any("regenerates" in unit.body.traits for unit in combat.units):
        yield from [later] * (MOST_ROUNDS - 1)


def round_winner(fray: Fray) -> Count:
    """As an index of `WINNERS`."""
    return 1 * fray.sides[0].won + 2 * fray.sides[1].won


def fight_winner(fray: Fray) -> Count:
    """To stand is better than to leave the field, and to leave it better than to be destroyed."""
    attacker, defender = (1 * (side.fate != STANDS) + (side.fate == DESTROYED) for side in fray.sides)
    return 1 * (attacker < defender) + 2 * (defender < attacker)


def checked_combat(
    attacker: object,
    defender: object,
    charging: object,
    countercharging: object,
    flanked: object,
    contact: object,
    daylight: object,
    rules: object,
) -> Combat:
    rules = checked_rules(rules)
    units = as_regiment("attacker", attacker, rules), as_regiment("defender", defender, rules)
    charges = _checks.switch("charging", charging), _checks.switch("countercharging", countercharging)
    if charges[1] and not charges[0]:
        raise RuleViolation("The Countercharge", "only troops that are charged can countercharge")
    if charges[1] and (units[0].flying or (units[0].mount and not units[1].mount)):
        raise RuleViolation("The Countercharge", "nobody can countercharge flyers, nor infantry mounted troops")
    lit = _checks.switch("daylight", daylight)
    if lit and (dispersed := [unit for unit in units if unit.has("dispersed_by_daylight")]):
        raise RuleViolation("Undead", f"{dispersed[0]} is powerless in daylight; say that it is not daylight")
    return Combat(
        units=units,
        rules=rules,
        charging=(charges[0] or units[0].flying, charges[1]),
        flanked=tuple(_checks.switch("flanked", each) for each in _pair("flanked", flanked)),
        contact=None
        if contact is None
        else tuple(_checks.whole("contact", each, 1, MOST_MODELS) for each in _pair("contact", contact)),
        daylight=lit,
    )


def unmodelled(units: Iterable[Regiment], rules: Ruleset) -> tuple[str, ...]:
    """What a combat between these leaves out."""
    left = [] if rules.attack_chart else [STAND_IN]
    for unit in units:
        left += [f"{each.name}: {each.left['combat']}" for each in (unit.creature, unit.body) if "combat" in each.left]
        left += [f"{unit.weapon.name}: {unit.weapon.left}"] * bool(unit.weapon.left)
        left += riders_left(unit)
    return tuple(dict.fromkeys(left))


def riders_left(unit: Regiment) -> list[str]:
    """What is left out whenever it is struck at: a fallen mount's rider, and parts of the spells on it."""
    spells = [f"{charm.name}: {charm.left}" for charm in unit.charms if charm.left]
    return spells + [f"{unit}: a rider whose {unit.body.name} is killed fights on, as a new regiment."] * (
        unit.body is not unit.creature
    )


def _pair(what: str, given: object) -> tuple[object, ...]:
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise BadArgument(f"{what} must be a pair, for the attacker and the defender, not {shown(given)}")
    return tuple(given)


def _result(combat: Combat, chance: Chance, fray: Fray, winner: int, rounds: int) -> CombatResult:
    attacker, defender = fray.sides
    return CombatResult(
        winner=WINNERS[winner],  # type: ignore[arg-type]
        attacker=attacker.regiment(combat.units[0]),
        defender=defender.regiment(combat.units[1]),
        attacker_fate=FATES[attacker.fate],
        defender_fate=FATES[defender.fate],
        rounds=rounds,
        follows_on=bool(fray.follows_on),
        events=tuple(chance.log),
        unmodelled=unmodelled(combat.units, combat.rules),
    )
