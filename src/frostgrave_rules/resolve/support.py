"""Supporting figures in a fight."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.options import Options
from frostgrave_rules.model.sheets import Sheet, View
from frostgrave_rules.model.words.blows import BlowFact, BlowQuantity

MOST_SUPPORTERS = 100
_WORDS = (
    BlowQuantity.SUPPORTERS,
    BlowQuantity.FOE_SUPPORTERS,
    BlowQuantity.SUPPORT,
    BlowQuantity.FOE_SUPPORT,
    BlowQuantity.SUPPORT_EACH,
    BlowQuantity.FOE_SUPPORT_EACH,
    BlowQuantity.FOE_FIRST_SUPPORT,
)
_FACTS = frozenset([BlowFact.SUPPORTED, BlowFact.BACKED, BlowFact.OUTNUMBERED])


class Backing(NamedTuple):
    """What support comes to for the attacker and for the defender."""

    bonuses: tuple[int, int]
    facts: tuple[tuple[str, ...], tuple[str, ...]] = (), ()


def checked_support(support: Sequence[int]) -> tuple[int, int]:
    if not isinstance(support, tuple | list) or len(support) != 2:
        raise BadArgument(f"support must be a pair (attacker's supporters, defender's), not {shown(support)}")
    ours, theirs = (_checks.whole("support", count, 0, MOST_SUPPORTERS) for count in support)
    return ours, theirs


@lru_cache(maxsize=4096)
def minds_support(sheet: Sheet) -> bool:
    """Whether the numbers of supporters can matter to a figure, beyond the bonus that they usually come to."""
    if any(word in sheet.clauses for word in _WORDS) or any(_FACTS.intersection(it.left_in) for it in sheet.gaps):
        return True
    parts = [each.clause for listed in sheet.clauses.values() for each in listed], [it.trigger for it in sheet.triggers]
    return any(not _FACTS.isdisjoint(each.when + each.unless) for listed in parts for each in listed)


def backing(attacker: Sheet, defender: Sheet, support: tuple[int, int]) -> Backing:
    options = attacker.rules.options
    if not (minds_support(attacker) or minds_support(defender)):
        return Backing(support_bonuses(support, options))
    ours, theirs = attacker.fighting(defender), defender.fighting(attacker)
    bonuses = _cancelled(_worth(support[0], ours, theirs), _worth(support[1], theirs, ours), options)
    return Backing(bonuses, (_facts(*support, bonuses[0]), _facts(*support[::-1], bonuses[1])))


def _worth(supporters: int, view: View, foe: View) -> int:
    """What one side's supporters add, before the two sides cancel."""
    count = max(foe.changed(BlowQuantity.FOE_SUPPORTERS, view.changed(BlowQuantity.SUPPORTERS, supporters)), 0)
    each = view.changed(BlowQuantity.SUPPORT_EACH, view.sheet.rules.options.support_bonus)
    each = foe.changed(BlowQuantity.FOE_SUPPORT_EACH, each)
    worth = foe.changed(BlowQuantity.FOE_FIRST_SUPPORT, each) + (count - 1) * each if count else 0
    if count and not foe.ceiling(BlowQuantity.FOE_SUPPORT_EACH):  # that holds down a better supporter too
        worth = view.changed(BlowQuantity.SUPPORT, worth)
    return foe.changed(BlowQuantity.FOE_SUPPORT, worth)


def _facts(ours: int, theirs: int, bonus: int) -> tuple[str, ...]:
    holds = {BlowFact.SUPPORTED: ours, BlowFact.OUTNUMBERED: theirs, BlowFact.BACKED: bonus}
    return tuple([fact for fact, so in holds.items() if so])


def support_bonuses(support: tuple[int, int], options: Options) -> tuple[int, int]:
    return _cancelled(support[0] * options.support_bonus, support[1] * options.support_bonus, options)


def _cancelled(ours: int, theirs: int, options: Options) -> tuple[int, int]:
    """Support usually cancels, so that only one side has any."""
    most = ours + theirs if options.support_most is None else options.support_most
    if not options.support_cancels:
        return min(ours, most), min(theirs, most)
    if options.support_cap == "before_cancelling":
        ours, theirs = min(ours, most), min(theirs, most)
    return min(max(ours - theirs, 0), most), min(max(theirs - ours, 0), most)
