"""Odds of fights to the finish."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from math import sqrt

import numpy as np
from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.distribution import share
from frostgrave_rules.chance.enumeration import Enumerator
from frostgrave_rules.chance.sampling import Progress, Sampling
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.model.triggers import Moment
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.odds import remarks, samplers
from frostgrave_rules.odds.arena import Arena, Bout
from frostgrave_rules.odds.results import DuelOdds, MatrixOdds
from frostgrave_rules.odds.solver import Endings, Solver
from frostgrave_rules.odds.tables import enumerator_for
from frostgrave_rules.resolve.aiming import Sight, check_aim
from frostgrave_rules.resolve.events import cast_list
from frostgrave_rules.resolve.fights import check_in_combat, melee
from frostgrave_rules.resolve.support import checked_support

MOST_BRAWLERS = 50
MOST_IN_MATRIX = 300

_DUEL = "They take turns to attack. Nobody pushes back, loses a turn or shakes off a spell."
_BRAWL = (
    "Sides take turns; each figure attacks the first standing enemy, supported by all of its standing friends. "
    "Unless it is many against one, that stands in for positions."
)


def duel(
    attacker: FigureLike,
    defender: FigureLike,
    *,
    support: Sequence[int] = (0, 0),
    charging: bool = False,
    rules: Ruleset | None = None,
    choices: Choices | None = None,
    trials: int | None = None,
    seed: int | None = None,
    precision: float | None = None,
    progress: Progress | None = None,
) -> DuelOdds:
    """Exchanges until one falls. `support` holds throughout, and `charging` counts for the first exchange only."""
    rules, sampling = as_rules(rules), Sampling.checked(trials, seed, precision, progress)
    ours, theirs = _side("attacker", [attacker], rules), _side("defender", [defender], rules)
    arena = Arena(
        ours, theirs, rules, enumerator_for(choices), checked_support(support), _checks.switch("charging", charging)
    )
    return _answer(arena, ours, theirs, sampling, (_DUEL, *remarks.unspent(ours + theirs, choices)), rules)


def brawl(
    attackers: Iterable[FigureLike],
    defenders: Iterable[FigureLike],
    *,
    charging: bool = False,
    rules: Ruleset | None = None,
    choices: Choices | None = None,
    trials: int | None = None,
    seed: int | None = None,
    precision: float | None = None,
    progress: Progress | None = None,
) -> DuelOdds:
    """Two sides fight until one is down.

    On its side's turn each standing figure, in the order listed, makes one exchange with the first standing enemy.
    Its supporters are its other standing friends. `charging` counts for the very first exchange only.
    """
    rules, sampling = as_rules(rules), Sampling.checked(trials, seed, precision, progress)
    ours, theirs = _side("attackers", attackers, rules), _side("defenders", defenders, rules)
    arena = Arena(ours, theirs, rules, enumerator_for(choices), charging=_checks.switch("charging", charging))
    return _answer(arena, ours, theirs, sampling, (_BRAWL, *remarks.unspent(ours + theirs, choices)), rules)


def matrix(
    figures: Iterable[FigureLike] | None = None,
    *,
    rules: Ruleset | None = None,
    choices: Choices | None = None,
    trials: int | None = None,
    seed: int | None = None,
    precision: float | None = None,
    progress: Progress | None = None,
) -> MatrixOdds:
    """Every duel among the figures, by default all soldiers and creatures. `progress` counts duels."""
    rules, sampling = as_rules(rules), Sampling.checked(trials, seed, precision, progress)
    if figures is None:
        figures = [
            each
            for kind in (FigureKind.SOLDIER, FigureKind.CREATURE)
            for each in rules.content.figures
            if each.kind is kind
        ]
    listed = _side("figures", figures, rules, MOST_IN_MATRIX)
    duels = _Duels(listed, rules, enumerator_for(choices), sampling)
    for done, (row, column) in enumerate(product(range(len(listed)), repeat=2), 1):
        duels.play(row, column)
        if progress:
            progress(done, len(listed) ** 2)
    played = duels.played.values()
    return MatrixOdds(
        question="The chance that the row beats the column in a duel",
        trials=sampling and min(each.trials or 0 for each in played),
        seed=sampling and sampling.seed,
        notes=(_DUEL, *remarks.unspent(listed, choices)),
        unmodelled=tuple(dict.fromkeys(rule for each in played for rule in each.unmodelled)),
        names=tuple(figure.name for figure in listed),
        duels=tuple(tuple(duels.played[row, column] for column in range(len(listed))) for row in range(len(listed))),
    )


class _Duels:
    """The duels of a matrix."""

    def __init__(
        self, figures: list[Figure], rules: Ruleset, enumerator: Enumerator, sampling: Sampling | None
    ) -> None:
        self._figures, self._rules, self._enumerator, self._sampling = figures, rules, enumerator, sampling
        self.played: dict[tuple[int, int], DuelOdds] = {}

    def play(self, row: int, column: int) -> None:
        if (row, column) in self.played:
            return
        ours, theirs, sampling = [self._figures[row]], [self._figures[column]], self._sampling
        if sampling:  # each duel has its own dice, so that no two cells err alike
            seed = np.random.SeedSequence([sampling.seed, row, column]).generate_state(1)[0]
            sampling = sampling._replace(seed=int(seed), progress=None)
        arena = Arena(ours, theirs, self._rules, self._enumerator, (0, 0))
        found = self.played[row, column] = _answer(arena, ours, theirs, sampling, (_DUEL,), self._rules)
        if not sampling and row != column and arena.is_even_handed():
            self.played[column, row] = evolve(
                found,
                attacker_wins=found.defender_wins,
                defender_wins=found.attacker_wins,
                sides=(found.sides[1], found.sides[0]),
                question=" against ".join(reversed(found.sides)),
                working=found.working[::-1],
            )


def _side(what: str, given: Iterable[FigureLike], rules: Ruleset, most: int = MOST_BRAWLERS) -> list[Figure]:
    figures = [as_figure(each, rules, what.removesuffix("s")) for each in _checks.several(what, given, most)]
    if not figures:
        raise BadArgument(f"{what} must hold at least one figure")
    for figure in figures:
        check_in_combat(figure, rules)
    return figures


def _answer(
    arena: Arena,
    ours: list[Figure],
    theirs: list[Figure],
    sampling: Sampling | None,
    notes: tuple[str, ...],
    rules: Ruleset,
) -> DuelOdds:
    if arena.opening:
        check_aim(ours[0], theirs[0], Sight(), rules)
    endings, trials = samplers.sample(arena, sampling) if sampling else (Solver(arena).solve(), None)
    ways = endings[:4]
    attacker_wins, defender_wins, both_fall, stalemate = (
        share(way, sum(ways[:n] + ways[n + 1 :])) for n, way in enumerate(ways)
    )
    mean, deviation = _length(endings)
    sides = _names(ours, theirs)
    return DuelOdds(
        question=" against ".join(sides),
        trials=trials,
        seed=sampling and sampling.seed,
        working=_first_exchange(arena, ours, theirs),
        notes=notes,
        unmodelled=(*arena.unmodelled, *_overridden(ours + theirs, rules), *_timeless(arena)),
        attacker_wins=attacker_wins,
        defender_wins=defender_wins,
        both_fall=both_fall,
        stalemate=stalemate,
        mean_exchanges=mean,
        exchanges_deviation=deviation,
        sides=sides,
    )


def _first_exchange(arena: Arena, ours: list[Figure], theirs: list[Figure]) -> tuple[str, ...]:
    first, foe = arena.sides[0][0], arena.sides[1][0]
    bout = arena.opening or Bout(first, foe, arena.support(0, len(ours), len(theirs)))
    attacker, defender = cast_list(("attacker", ours[0]), ("defender", theirs[0]))
    sheets = next(iter(first.by_sheet)), next(iter(foe.by_sheet))
    lines = remarks.working(melee(attacker, sheets[0], defender, sheets[1], bout.support, bout.charging))
    return ("In the first exchange:", *lines) if arena.opening or len(ours + theirs) > 2 else lines


def _length(endings: Endings) -> tuple[float | None, float]:
    if not (ended := sum(endings[:3])):
        return None, 0.0
    mean = endings.exchanges / ended
    return mean, sqrt(max(endings.squares / ended - mean**2, 0))


def _names(ours: list[Figure], theirs: list[Figure]) -> tuple[str, str]:
    first, second = (
        " + ".join([name if n == 1 else f"{n} x {name}" for name, n in Counter(each.name for each in side).items()])
        for side in (ours, theirs)
    )
    return (first, second) if first != second else (f"{first} (attacker)", f"{second} (defender)")


def _timeless(arena: Arena) -> list[str]:
    sheets = [sheet for each in arena.sides[0] + arena.sides[1] for sheet in each.by_sheet]
    sources = [active.source for sheet in sheets for active in sheet.clauses.get(BlowFlag.EXPIRING, ())]
    crowded = arena.has_heritors and len(arena.sides[0] + arena.sides[1]) > 2
    afresh = ["Blood Burn: in a brawl, Utilization Rolls are counted afresh in each exchange."] * crowded
    return [f"{source}: no turns pass, so it does not run out." for source in dict.fromkeys(sources)] + afresh


def _overridden(figures: list[Figure], rules: Ruleset) -> list[str]:
    """What the convention that everyone takes every turn sets aside."""
    found = []
    for figure in dict.fromkeys(figures):
        found += [f"{each}: {figure} never rolls to shake it off." for each in figure.effects if each.lasting.shake_off]
        if barred := sheet_of(figure, rules).view().flagged(Flag.CANNOT_ATTACK):
            found.append(f"{barred.source}: {figure} attacks in its turn, though it may not.")
        for trigger, source, *_ in sheet_of(figure, rules).triggers:
            if trigger.then.table or trigger.then.hurts_supporter or (trigger.on is Moment.KILLS and len(figures) > 2):
                found.append(f"{source}: what it sets off for {figure} beyond the exchange is not played out.")
    return found
