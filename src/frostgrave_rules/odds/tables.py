"""The weighted outcomes of one contest, from the resolver's own functions."""

from functools import lru_cache

from frostgrave_rules.chance.choices import Choices, ScriptedChoices, as_choices
from frostgrave_rules.chance.dice import totals
from frostgrave_rules.chance.enumeration import Enumerator, Weights
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.resolve.contests import Contest, outcome, stages, strikes, winner
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.rolls import Roll

_BUDGET = 200_000


def enumerator_for(choices: object) -> Enumerator:
    if isinstance(choices, ScriptedChoices):
        raise BadArgument("odds need choices that answer the same question the same way, which a script does not")
    return Enumerator(as_choices(choices), _shortcut, _BUDGET)


def table(contest: Contest, enumerator: Enumerator) -> Weights:
    if contest.foregone:
        return Weights((contest.foregone,), (1,), 1)
    return enumerator.through(stages(contest), contest)


def _shortcut(start: object, choices: Choices | None) -> Weights | None:
    """Two rolls decide a contest unless something can be spent on them, and only `choices` spends anything."""
    if isinstance(start, Contest) and (choices is None or not start.offers_choices):
        return _by_two_rolls(start)
    return None


@lru_cache(maxsize=8192)
def _by_two_rolls(contest: Contest) -> Weights:
    ours, theirs = (
        [(roller.showing(natural), ways) for natural, ways in totals(roller.die)]
        for roller in (contest.attacker, contest.defender)
    )
    # A lone winner's strike does not depend on the loser's roll, so each is worked out once.
    lost: dict[int, tuple[Roll, int]] = {}
    counted: list[tuple[Winner, Roll, Roll, int]] = []
    for attack, ways in ours:
        beaten = 0
        for place, (defence, more) in enumerate(theirs):
            won = winner(contest, attack, defence)
            if won is Winner.ATTACKER:
                beaten, loser = beaten + more, defence
            elif won is Winner.DEFENDER:
                lost[place] = attack, lost[place][1] + ways if place in lost else ways
            else:
                counted.append((won, attack, defence, ways * more))
        if beaten:
            counted.append((Winner.ATTACKER, attack, loser, ways * beaten))
    counted += [(Winner.DEFENDER, attack, theirs[n][0], ways * theirs[n][1]) for n, (attack, ways) in lost.items()]
    total = sum([ways for *_, ways in counted])
    return Weights.of(
        [(outcome(won, *strikes(contest, won, attack, defence)), ways, total) for won, attack, defence, ways in counted]
    )
