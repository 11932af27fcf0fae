"""The odds of a volley, and of a free blow."""

from typing import Unpack

from frostgrave_rules.warhammer.battles import shooting, volleys
from frostgrave_rules.warhammer.battles.fray import Step
from frostgrave_rules.warhammer.battles.free_blows import free_blows
from frostgrave_rules.warhammer.battles.regiments import RegimentLike
from frostgrave_rules.warhammer.battles.volleys import Volley
from frostgrave_rules.warhammer.keywords import check_keywords
from frostgrave_rules.warhammer.odds.crowds import Crowd
from frostgrave_rules.warhammer.odds.results import VolleyOdds
from frostgrave_rules.warhammer.odds.tallies import Method, Tally, counted, sampling_of, split
from frostgrave_rules.warhammer.rules import Ruleset


class _Told(shooting.Circumstances, Method, total=False):
    pass


def shoot(
    shooter: RegimentLike, target: RegimentLike, *, distance: float, rules: Ruleset | None = None, **told: Unpack[_Told]
) -> VolleyOdds:
    """The odds of `warhammer.shoot`."""
    check_keywords(shoot, told)
    circumstances, method = split(told)
    volley = shooting.volley(shooter, target, distance, rules, circumstances)
    return of_volley(f'{shooter} shooting at {volley.targets[0]} from {distance:g}"', volley, method)


def free_blow(
    attacker: RegimentLike,
    target: RegimentLike,
    *,
    contact: int | None = None,
    charging: bool = False,
    rules: Ruleset | None = None,
    **method: Unpack[Method],
) -> VolleyOdds:
    """The odds of `warhammer.free_blow`."""
    check_keywords(free_blow, method)
    return of_volley(
        f"{attacker}'s free blow at {target}", free_blows(attacker, target, contact, charging, rules), method
    )


def of_volley(question: str, volley: Volley, method: Method, instead: list[Step] | None = None) -> VolleyOdds:
    steps, models = instead or list(volleys.steps(volley)), volley.targets[0].models

    def run(crowd: Crowd, tally: Tally) -> None:
        crowd.take(steps)
        tally.add(crowd, {"wounds": crowd.fray.sides[0].suffered, "killed": models - crowd.fray.sides[0].models})

    found, trials, seed = counted(volleys.opened(volley), run, ("wounds", "killed"), sampling_of(method))
    return VolleyOdds(
        question=question,
        mean_wounds=found["wounds"].mean,
        any_killed=found["killed"].at_least(1),
        all_killed=found["killed"].at_least(models),
        wounds=found["wounds"],
        killed=found["killed"],
        trials=trials,
        seed=seed,
        working=tuple(f"{number} x {blows[0]}" for number, blows in volley.shots),
        notes=(f"The target has {models} {'model' if models == 1 else 'models'}.",),
        unmodelled=volley.unmodelled,
    )
