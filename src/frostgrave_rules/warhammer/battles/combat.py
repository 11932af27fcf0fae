"""Hand-to-hand combat: one round, or a fight until one side is beaten."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.warhammer.battles import charms, turns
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
    return _result(combat, chance, fray, round_winner(fray), 1, turns_taken=1 - fray.follows_on)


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
    return _result(combat, chance, fray, fight_winner(fray), rounds, turns_taken=rounds)


def opened(combat: Combat) -> Fray:
    return Fray(tuple(map(Side.of, combat.units)))


def opening(combat: Combat, tested: object) -> list[Step]:
    return [] if _checks.switch("tested", tested) else list(turns.meeting(combat))


def all_rounds(combat: Combat) -> Iterator[list[Step]]:
    """The steps of each round that a fight may have."""
    endings = {charm.turns for unit in combat.units for charm in unit.charms if 0 < charm.turns < MOST_ROUNDS}
    now, turn_over = combat, turns.next_round(combat)
    steps, usual = list(turns.round_of_combat(now, first=True)), None
    for fought in range(1, max(endings, default=1) + 1):
        if fought in endings:
            attacker, defender = (charms.later(unit, fought) for unit in combat.units)
            before, now, usual = now, evolve(combat, units=(attacker, defender)), None
            steps = [*steps, *turns.spells_end(before, now)]
        yield [*steps, turn_over]
        steps = usual = usual or list(turns.round_of_combat(now, first=False))
    dangerous = any(not attack.blow.harmless for n in BOTH for _, attack in now.attacks(n, first=False))
    if dangerous or any("regenerates" in unit.body.traits for unit in now.units):
        yield from [[*steps, turn_over]] * (MOST_ROUNDS - max(endings, default=1))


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
    _check_charms(units, charges)
    return Combat(
        units=(charms.facing(units[0], units[1]), charms.facing(units[1], units[0])),
        rules=rules,
        charging=(charges[0] or units[0].flying, charges[1]),
        flanked=tuple(_checks.switch("flanked", each) for each in _pair("flanked", flanked)),
        contact=None
        if contact is None
        else tuple(_checks.whole("contact", each, 1, MOST_MODELS) for each in _pair("contact", contact)),
        daylight=lit,
    )


def _check_charms(units: tuple[Regiment, Regiment], charges: Pair) -> None:
    attacker, defender = units
    for unit, charging in zip(units, charges, strict=True):
        charms.check_acts(["striking"], None, unit)
        for charm in (each for each in unit.charms if charging and each.most_move == 0):
            raise RuleViolation("Spells", f"{charm.name} keeps {unit} from charging")
    for charm in defender.charms:
        if attacker.creature.is_any(charm.keeps_off) and attacker.leader == "none":
            raise RuleViolation("Spells", f"{charm.name} keeps {attacker} away from {defender}, unless it has a leader")


def unmodelled(units: Sequence[Regiment], rules: Ruleset) -> tuple[str, ...]:
    """What a combat between these leaves out."""
    left = [] if rules.attack_chart else [STAND_IN]
    for unit in units:
        left += [f"{each.name}: {each.left['combat']}" for each in (unit.creature, unit.body) if "combat" in each.left]
        left += [f"{unit.weapon.name}: {unit.weapon.left}"] * bool(unit.weapon.left)
        left += riders_left(unit)
    if any("follow_on" in unit.tactics for unit in units) and any(it.turns for unit in units for it in unit.charms):
        left.append("In a fight, a round of follow-on combat uses up a turn of each spell, although it takes none.")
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


def _result(combat: Combat, chance: Chance, fray: Fray, winner: int, rounds: int, turns_taken: int) -> CombatResult:
    attacker, defender = fray.sides
    return CombatResult(
        winner=WINNERS[winner],  # type: ignore[arg-type]
        attacker=charms.later(attacker.regiment(combat.units[0]), turns_taken),
        defender=charms.later(defender.regiment(combat.units[1]), turns_taken),
        attacker_fate=FATES[attacker.fate],
        defender_fate=FATES[defender.fate],
        rounds=rounds,
        follows_on=bool(fray.follows_on),
        events=tuple(chance.log),
        unmodelled=unmodelled(combat.units, combat.rules),
    )
