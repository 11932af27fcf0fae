"""All that a clause can name: the core book's words, and those that the supplements add, by subject."""

from enum import StrEnum

from frostgrave_rules.model.clauses import Ending, Fact, Flag, Offer, Quantity
from frostgrave_rules.model.words import (
    blows,
    bodies,
    campaign,
    casting,
    conclave,
    creatures,
    feats,
    hardships,
    heritors,
    mutations,
    shots,
    spells,
    supplies,
    table,
    wilderness,
)

_SUBJECTS = (
    heritors,
    mutations,
    bodies,
    feats,
    blows,
    shots,
    casting,
    spells,
    creatures,
    table,
    campaign,
    supplies,
    hardships,
    wilderness,
    conclave,
)


def _words(core: type[StrEnum]) -> dict[str, None]:
    """A subject adds words of a sort in a class whose name ends as the core's does."""
    more = [each for subject in _SUBJECTS for name, each in vars(subject).items() if name.endswith(core.__name__)]
    return dict.fromkeys(word.value for words in (core, *more) for word in words)


QUANTITIES, FLAGS, FACTS, OFFERS, ENDINGS = map(_words, (Quantity, Flag, Fact, Offer, Ending))
