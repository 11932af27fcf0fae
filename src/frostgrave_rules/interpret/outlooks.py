"""What a change of rules does to a whole campaign."""

from frostgrave_rules import warbands
from frostgrave_rules.interpret.differences import Shift
from frostgrave_rules.interpret.pairs import Pair
from frostgrave_rules.play import campaigning, prospects, seeds

POOL, RUNS, GAMES, SEED = 3, 12, 10, 0
SEARCHED = (
    f"{RUNS} two-player campaigns of {GAMES} games under each ruleset, with the same seeds, "
    f"their reports drawn from {POOL} games between starting warbands under the first"
)


def shifts(pair: Pair) -> tuple[Shift, ...]:
    """A player's mean level, gold and deaths. It is empty if none of them moves."""
    schools = pair.first.content.schools[:2]
    first = campaigning.opening(
        [warbands.builtin(it, rules=pair.first) for it in schools], SEED, "Standard", pair.first
    )
    pool = prospects.first_games(first, POOL, "greedy")
    means = []
    for rules in (pair.first, pair.second):
        bands = [warbands.builtin(each, rules=rules) for each in schools]
        runs = [campaigning.opening(bands, seeds.job_seed(SEED, n), "Standard", rules) for n in range(RUNS)]
        ends = [prospects.measured(it) for run in runs for it in prospects.drawn(run, pool, GAMES).careers]
        means.append({what: round(sum(end[what] for end in ends) / len(ends), 2) for what in prospects.MEASURES})
    found = tuple(Shift(what=what, first=means[0][what], second=means[1][what]) for what in prospects.MEASURES)
    return found if means[0] != means[1] else ()
