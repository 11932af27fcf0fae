"""The odds of a round of combat, and of a fight."""

from collections.abc import Iterator
from typing import Unpack

from frostgrave_rules.warhammer.battles import combat as resolving
from frostgrave_rules.warhammer.battles import turns
from frostgrave_rules.warhammer.battles.combat import Pair
from frostgrave_rules.warhammer.battles.counting import Count, most
from frostgrave_rules.warhammer.battles.fray import ROUTED, Fray
from frostgrave_rules.warhammer.battles.regiments import RegimentLike
from frostgrave_rules.warhammer.battles.rounds import BOTH, Combat
from frostgrave_rules.warhammer.keywords import check_keywords
from frostgrave_rules.warhammer.odds.crowds import Crowd
from frostgrave_rules.warhammer.odds.results import CombatOdds
from frostgrave_rules.warhammer.odds.tallies import Method, Run, Tally, counted, sampling_of
from frostgrave_rules.warhammer.rules import Ruleset

_NEGLIGIBLE = 1e-15
"""A state of a fight that is less likely than this is not followed."""
_MEASURES = ("winner", "attacker_fate", "defender_fate", "attacker_losses", "defender_losses", "rounds")


def combat_round(
    attacker: RegimentLike,
    defender: RegimentLike,
    *,
    charging: bool = False,
    countercharging: bool = False,
    flanked: Pair = (False, False),
    contact: tuple[int, int] | None = None,
    daylight: bool = True,
    rules: Ruleset | None = None,
    **method: Unpack[Method],
) -> CombatOdds:
    """The odds of `warhammer.combat_round`."""
    check_keywords(combat_round, method)
    combat = resolving.checked_combat(attacker, defender, charging, countercharging, flanked, contact, daylight, rules)
    steps = list(turns.round_of_combat(combat, first=True))

    def run(crowd: Crowd, tally: Tally) -> None:
        crowd.take(steps)
        tally.add(crowd, _measured(combat, crowd.fray, resolving.round_winner(crowd.fray), 1))

    return _answer(
        combat, "A round of ", run, method, ["Tests for Fear and Terror are not counted."] * any(combat.dreads)
    )


def fight(
    attacker: RegimentLike,
    defender: RegimentLike,
    *,
    charging: bool = False,
    countercharging: bool = False,
    flanked: Pair = (False, False),
    contact: tuple[int, int] | None = None,
    daylight: bool = True,
    tested: bool = False,
    rules: Ruleset | None = None,
    **method: Unpack[Method],
) -> CombatOdds:
    """The odds of `warhammer.fight`."""
    check_keywords(fight, method)
    combat = resolving.checked_combat(attacker, defender, charging, countercharging, flanked, contact, daylight, rules)
    opening, rounds = resolving.opening(combat, tested), list(resolving.all_rounds(combat))

    def run(crowd: Crowd, tally: Tally) -> None:
        for fought, steps in enumerate([opening, *rounds]):
            crowd.take(steps)
            going_on = turns.going_on(crowd.fray) & (fought < len(rounds))
            tally.add(crowd, _measured(combat, crowd.fray, resolving.fight_winner(crowd.fray), fought), going_on == 0)
            crowd.keep(going_on & (crowd.weights > _NEGLIGIBLE))
            if not len(crowd.weights):
                return

    notes = ["Nobody breaks off by choice, and losses are counted before any pursuit."]
    if combat.charging[0] and combat.dreads[0]:
        notes.append("The attacker has passed any Fear test that its charge took.")
    return _answer(combat, "", run, method, notes)


def _measured(combat: Combat, fray: Fray, winner: Count, rounds: int) -> dict[str, Count]:
    losses = [most(unit.models - side.models, 0) for unit, side in zip(combat.units, fray.sides, strict=True)]
    return dict(zip(_MEASURES, [winner, *[side.fate for side in fray.sides], *losses, rounds], strict=True))


def _answer(combat: Combat, what: str, run: Run, method: Method, notes: list[str]) -> CombatOdds:
    found, trials, seed = counted(resolving.opened(combat), run, _MEASURES, sampling_of(method))
    attacker, defender = combat.units
    draw, attacker_wins, defender_wins = (found["winner"].probability(n) for n in range(len(resolving.WINNERS)))
    return CombatOdds(
        question=f"{what}{attacker} ({attacker.models}) against {defender} ({defender.models})",
        attacker_wins=attacker_wins,
        defender_wins=defender_wins,
        draw=draw,
        attacker_routs=found["attacker_fate"].probability(ROUTED),
        defender_routs=found["defender_fate"].probability(ROUTED),
        attacker_losses=found["attacker_losses"],
        defender_losses=found["defender_losses"],
        rounds=found["rounds"],
        trials=trials,
        seed=seed,
        working=tuple(_working(combat)),
        notes=(_contact(combat), *notes),
        unmodelled=resolving.unmodelled(combat.units, combat.rules),
    )


def _working(combat: Combat) -> Iterator[str]:
    for n in BOTH:
        for stance, attack in combat.attacks(n, first=True):
            if not (stance.drained or stance.wounded or any(stance.faded)) and stance.flanked == combat.flanked[n]:
                yield str(attack)
        if combat.dreads[n] and combat.afraid(resolving.opened(combat), n):
            yield f"{combat.units[n]} fears {combat.units[1 - n]}, and routs if pushed back."


def _contact(combat: Combat) -> str:
    if combat.contact:
        return f"Up to {combat.contact[0]} attackers and {combat.contact[1]} defenders are in contact."
    front = min(min(unit.models, unit.frontage or unit.models) for unit in combat.units)
    return f"Model faces model along the shorter front, {front} a side at first; contact= says otherwise."
