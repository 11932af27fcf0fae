"""The odds of a fumble, and of a spell's wounds."""

from functools import partial
from typing import Unpack

from attrs import evolve, frozen

from frostgrave_rules.chance.enumeration import Enumerator
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer.battles import volleys
from frostgrave_rules.warhammer.battles.counting import Count
from frostgrave_rules.warhammer.battles.fray import Fray, Step
from frostgrave_rules.warhammer.battles.regiments import RegimentLike
from frostgrave_rules.warhammer.keywords import check_keywords
from frostgrave_rules.warhammer.magic import attempts, effects, fumbles
from frostgrave_rules.warhammer.magic.casting import is_wasted
from frostgrave_rules.warhammer.magic.wizards import Wizard
from frostgrave_rules.warhammer.odds.outcomes import of_weights
from frostgrave_rules.warhammer.odds.results import OutcomeOdds, VolleyOdds
from frostgrave_rules.warhammer.odds.shooting import of_volley
from frostgrave_rules.warhammer.odds.tallies import Method, split
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules


class _Told(attempts.Circumstances, Method, total=False):
    pass


@frozen
class _Works:
    risk: fumbles.Risk

    def __call__(self, chance: Chance) -> tuple[int, ...]:
        return (int(self.risk(chance) == fumbles.WORKS),)


def fumble(
    *,
    wounds: int = 0,
    first_time: bool = False,
    levels_above: int = 0,
    rules: Ruleset | None = None,
    **method: Unpack[Method],
) -> OutcomeOdds:
    """The odds of `magic.fumble`."""
    check_keywords(fumble, method)
    checked_rules(rules)
    risk = fumbles.risk("Wizard", wounds, first_time, levels_above)
    question = f"Casting a spell ({', '.join(map(str, risk.added)) or 'no risk'})"
    return of_weights(question, Enumerator().outcomes(risk), method)


def cast(
    wizard: Wizard, spell: str, target: RegimentLike | Wizard, *, rules: Ruleset | None = None, **told: Unpack[_Told]
) -> VolleyOdds:
    """The odds of the wounds from `magic.cast`. A fumble counts as none."""
    check_keywords(cast, told)
    circumstances, method = split(told)
    tried = attempts.attempt(wizard, spell, target, rules, circumstances)
    if not tried.target or not (tried.spell.hits or tried.spell.slays):
        raise BadArgument(
            f"these are the odds of wounds, and {tried.spell.name} has nobody to wound; "
            "magic.cast, or the command roll-cast, casts it"
        )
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
