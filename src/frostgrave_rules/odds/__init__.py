"""Exact and Monte Carlo answers to players' questions.

Each call takes its resolver's arguments without `dice`, and is exact. These make it Monte Carlo instead:

- `trials`: how many to play.
- `precision`: play until every chance's 95% interval is within this much either way, or until `trials`.
- `seed`: repeats an answer. Without one a fresh seed is taken, and the answer records it.
- `progress`: called with (done, total) as the trials go by.

`choices` must answer the same decision in the same way every time.
"""

from typing import TYPE_CHECKING

from frostgrave_rules._lazy import deferred
from frostgrave_rules.chance.answers import Odds
from frostgrave_rules.chance.distribution import Distribution
from frostgrave_rules.odds.duels import brawl, duel, matrix
from frostgrave_rules.odds.results import (
    CastOdds,
    DuelOdds,
    EmpowermentOdds,
    FightOdds,
    MatrixOdds,
    ShotOdds,
    TargetOdds,
    VolleyOdds,
)

if TYPE_CHECKING:
    from frostgrave_rules.odds.anything import of
    from frostgrave_rules.odds.attacks import fight, shoot, volley
    from frostgrave_rules.odds.spells import cast, empowerment
else:
    __getattr__ = deferred(
        __name__, {"odds.anything": "of", "odds.attacks": "fight shoot volley", "odds.spells": "cast empowerment"}
    )

    def __dir__():
        return __all__


__all__ = [
    "CastOdds",
    "Distribution",
    "DuelOdds",
    "EmpowermentOdds",
    "FightOdds",
    "MatrixOdds",
    "Odds",
    "ShotOdds",
    "TargetOdds",
    "VolleyOdds",
    "brawl",
    "cast",
    "duel",
    "empowerment",
    "fight",
    "matrix",
    "of",
    "shoot",
    "volley",
]
