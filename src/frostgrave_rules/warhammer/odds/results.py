"""What the odds calls give back."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen

from frostgrave_rules.chance.answers import Odds
from frostgrave_rules.chance.distribution import Distribution


@frozen(kw_only=True)
class VolleyOdds(Odds):
    """Shots or free blows."""

    mean_wounds: float
    any_killed: float
    all_killed: float
    wounds: Distribution
    """All that are caused, even if fewer would kill everyone."""
    killed: Distribution

    _CHANCES: ClassVar = {"any_killed": "Any killed", "all_killed": "All killed"}
    _DISTRIBUTIONS: ClassVar = {"wounds": "Wounds", "killed": "Killed"}


@frozen(kw_only=True)
class CombatOdds(Odds):
    """A round of combat, or a whole fight. The first three chances add up to 1."""

    attacker_wins: float
    """Of a round, by causing more wounds; of a fight, by being left in the field."""
    defender_wins: float
    draw: float
    """Of a fight: both are beaten at once, or neither ever is."""
    attacker_routs: float
    defender_routs: float
    attacker_losses: Distribution
    """Models, among which are any that are still regenerating."""
    defender_losses: Distribution
    rounds: Distribution

    _CHANCES: ClassVar = {
        "attacker_wins": "Attacker wins",
        "defender_wins": "Defender wins",
        "draw": "Draw",
        "attacker_routs": "Attacker routs",
        "defender_routs": "Defender routs",
    }
    _DISTRIBUTIONS: ClassVar = {"attacker_losses": "Attacker's losses", "defender_losses": "Defender's losses"}

    def _figures(self) -> list[str]:
        return [*super()._figures(), *[f"{self.rounds.mean:.1f} rounds on average"] * (self.rounds.values != (1,))]


@frozen(kw_only=True)
class OutcomeOdds(Odds):
    """A test, a fumble or any other roll on a chart."""

    outcomes: Distribution

    def probability(self, outcome: str) -> float:
        """The chance of an outcome such as "routs"."""
        return self.outcomes.probability(outcome)

    def _measures(self) -> Iterator[tuple[str, float, float, float]]:
        for outcome, chance in zip(self.outcomes.values, self.outcomes.chances, strict=True):
            yield str(outcome), chance, *self.outcomes.interval(outcome)

    def _figures(self) -> list[str]:
        return self._lines([(name, chance) for name, chance, _, _ in self._measures()])
