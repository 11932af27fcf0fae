"""The odds of a fumble, and of a spell's wounds."""

from functools import partial
from typing import Any, Unpack

from attrs import evolve, frozen

from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.chance.enumeration import Enumerator
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer.battles import volleys
from frostgrave_rules.warhammer.battles.counting import Count
from frostgrave_rules.warhammer.battles.fray import Fray, Step
from frostgrave_rules.warhammer.battles.regiments import RegimentLike
from frostgrave_rules.warhammer.magic import attempts, effects, fumbles
from frostgrave_rules.warhammer.magic.casting import is_wasted
from frostgrave_rules.warhammer.magic.wizards import Wizard
from frostgrave_rules.warhammer.odds.results import OutcomeOdds, VolleyOdds
from frostgrave_rules.warhammer.odds.shooting import of_volley
from frostgrave_rules.warhammer.odds.tallies import Method
from frostgrave_rules.warhammer.rules import Ruleset


class _Told(attempts.Circumstances, Method, total=False):
    pass


@frozen
class _Works:
    risk: fumbles.Risk

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return (int(self.risk(chance) == fumbles.WORKS),)


def fumble(*, wounds: int = 0, first_time: bool = False, levels_above: int = 0) -> OutcomeOdds:
    """The exact odds of `magic.fumble`."""
    risk = fumbles.risk("Wizard", wounds, first_time, levels_above)
    found = Enumerator().outcomes(risk)
    return OutcomeOdds(
        question=f"Casting a spell ({', '.join(map(str, risk.added)) or 'no risk'})",
        outcomes=Distribution.of(zip(found.outcomes, found.ways, strict=True)),
    )


def cast(
    wizard: Wizard, spell: str, target: RegimentLike | Wizard, *, rules: Ruleset | None = None, **told: Unpack[_Told]
) -> VolleyOdds:
    """The odds of the wounds from `magic.cast`. A fumble counts as none."""
    circumstances: Any = {name: value for name, value in told.items() if name not in Method.__annotations__}
    method: Any = {name: value for name, value in told.items() if name in Method.__annotations__}
    tried = attempts.attempt(wizard, spell, target, rules, circumstances)
    if not tried.target or not (tried.spell.hits or tried.spell.slays):
        raise BadArgument(f"these are the odds of wounds, and {tried.spell.name} has nobody to wound")
    volley = effects.volley(tried.spell, tried.target, tried.times, tried.rules)
    volley = evolve(
        volley,
        shots=() if tried.annihilated or is_wasted(tried) else volley.shots,
        left=(*tried.spell.unmodelled, *[fumbles.GAMESMASTER] * bool(tried.risk.added)),
    )
    steps = [step._replace(times=partial(_if_it_works, step)) for step in volleys.steps(volley)]
    question = f"{tried.spell.name} at {tried.target}"
    return of_volley(question, volley, method, [Step(_record, _Works(tried.risk)), *steps])


def _record(fray: Fray, works: Count) -> None:
    """A volley has no other use for `active`."""
    fray.active = works


def _if_it_works(step: Step, fray: Fray) -> Count:
    return step.times(fray) * fray.active
