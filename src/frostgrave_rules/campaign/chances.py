"""The exact odds of a Survival Roll."""

from attrs import evolve

from frostgrave_rules.campaign import (
    fates,
    mutants,
    prosthetics,
    survival,
)
from frostgrave_rules.campaign.ledgers import Clerk
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import Dice, RollRequest, SeededDice
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.warbands.members import rules_of, with_member


def survival_odds(
    warband: Warband, who: str | Figure, *, choices: Choices | None = None, rules: Ruleset | None = None
) -> Distribution:
    """The exact chance of each fate for a member who falls, before any treatment, spell or potion."""
    from frostgrave_rules import odds

    rules, figure = rules_of(warband, rules), warband.member(who)
    if not figure.permanent:
        raise RuleViolation("Creatures in Warbands", f"{figure} leaves after the game, whatever happens to it")
    # Which injury it is goes unenumerated, so a prosthetic must not be let change the fate.
    figure = evolve(figure, effects=tuple(it for it in figure.effects if it.lasting not in prosthetics.listed(rules)))
    warband = with_member(warband, figure, rules) if figure != warband.member(who) else warband

    def clerk(dice: Dice) -> Clerk:
        return Clerk(warband, rules, _SurvivalRolls(dice), choices)

    found = odds.of(lambda dice: survival.fate_of(clerk(dice), figure, rebirths=0))
    if not (found.probability(fates.DEAD) and mutants.is_reborn(clerk(SeededDice(0)), figure)):
        return found
    return _without_death(found, odds.of(lambda dice: survival.rolled(clerk(dice), figure)))


def _without_death(first: Distribution, again: Distribution) -> Distribution:
    """Deaths that are re-rolled without end come to the other fates, in the proportions of a re-roll."""
    kept, others = (dict(zip(each.values, each.weights, strict=True)) for each in (first, again))
    deaths, _ = kept.pop(fates.DEAD), others.pop(fates.DEAD, 0)
    scale = sum(others.values())
    weighted = [(fate, it * scale) for fate, it in kept.items()] + [(fate, it * deaths) for fate, it in others.items()]
    return Distribution.of(weighted) if scale else first


class _SurvivalRolls:
    """Only rolls on a survival table decide a fate. Injuries can be re-rolled without end, so are not enumerated."""

    def __init__(self, dice: Dice) -> None:
        self._dice, self._others = dice, SeededDice(0)

    def roll(self, request: RollRequest, /) -> int:
        decides = survival.SOLDIERS in request.why or survival.SPELLCASTERS in request.why
        return (self._dice if decides else self._others).roll(request)
