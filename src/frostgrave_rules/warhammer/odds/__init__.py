"""The odds of Warhammer's resolvers. Each call is exact, or sampled if it is given `trials=` or `precision=`."""

from frostgrave_rules.warhammer.odds.fighting import combat_round, fight
from frostgrave_rules.warhammer.odds.outcomes import (
    fear_test,
    frenzy_test,
    morale_test,
    of,
    stupidity_test,
    terror_test,
)
from frostgrave_rules.warhammer.odds.results import CombatOdds, OutcomeOdds, VolleyOdds
from frostgrave_rules.warhammer.odds.shooting import free_blow, shoot
from frostgrave_rules.warhammer.odds.spells import cast, fumble

__all__ = [
    "CombatOdds",
    "OutcomeOdds",
    "VolleyOdds",
    "cast",
    "combat_round",
    "fear_test",
    "fight",
    "free_blow",
    "frenzy_test",
    "fumble",
    "morale_test",
    "of",
    "shoot",
    "stupidity_test",
    "terror_test",
]
