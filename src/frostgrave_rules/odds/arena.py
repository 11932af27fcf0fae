"""Every state that each figure in a fight to the finish can reach, as integers, and the exchanges between them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from frostgrave_rules.chance.dice import Who
from frostgrave_rules.chance.enumeration import Enumerator, Weights
from frostgrave_rules.errors import LimitExceeded
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Sheet, body_of, sheet_of
from frostgrave_rules.odds.tables import table
from frostgrave_rules.resolve.changes import Change, apply
from frostgrave_rules.resolve.contests import Contest, Outcome
from frostgrave_rules.resolve.fights import engaging, finishes, melee, with_health
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.resolve.support import minds_support, support_bonuses
from frostgrave_rules.resolve.utilizing import NEW_TURN, attempts

FALLEN = -1
MOST_STATES = 20_000
MOST_DOSES = 40
MOST_STACKS = 150

Indices: TypeAlias = NDArray[np.intp]
Support: TypeAlias = tuple[int, int]

_applied = lru_cache(maxsize=8192)(apply)  # the duels of a matrix go through the same states again and again


class Fighter:
    """One figure's states. State 0 is the one that it starts in. Equal figures on a side share one."""

    def __init__(self, figure: Figure, rules: Ruleset, by_health: bool) -> None:
        self._rules, self._by_health = rules, by_health
        self.as_attacker, self.as_defender = (
            Who(name=figure.name, id=figure.id, role=role) for role in ("attacker", "defender")
        )
        self.states: list[Figure] = []
        self.by_sheet: dict[Sheet, list[int]] = {}
        self.after: dict[Sheet, dict[Change, list[int]]] = {}
        """What each change makes of each state in `by_sheet`."""
        self._bodies: dict[object, dict[int, int]] = {}
        self._siblings: list[dict[int, int]] = []
        """For each state, the states by Health that differ from it in nothing else."""
        self.stacks = 0
        """In how many ways, Health apart, it can have further doses of an effect."""
        self._state_of(apply(figure, engaging(figure, rules), rules))

    def may_suffer(self, sheet: Sheet, changes: Iterator[Change]) -> None:
        known = self.after[sheet]
        for change in changes:
            if change not in known:
                known[change] = []

    def grow(self) -> bool:
        """Apply every known change to every state. True if that brought a new sheet."""
        sheets, states = len(self.by_sheet), 0
        while states < len(self.states):
            states = len(self.states)
            for sheet, members in list(self.by_sheet.items()):
                for change, results in self.after[sheet].items():
                    if len(results) < len(members):
                        results += self._changed(members[len(results) :], change)
        return len(self.by_sheet) > sheets

    def _changed(self, states: list[int], change: Change) -> list[int]:
        if not change.only_damage:
            return [self._state_of(_applied(self.states[state], change, self._rules)) for state in states]
        # Most changes are bare damage, which mostly leads to a state that is already known.
        results, damage = [], change.damage
        for state in states:
            figure, siblings = self.states[state], self._siblings[state]
            left = figure.health - damage if figure.health > damage else 0
            if left not in siblings:
                siblings[left] = self._state_of(_applied(figure, change, self._rules))
            results.append(siblings[left])
        return results

    def _state_of(self, figure: Figure) -> int:
        if not figure.health:
            return FALLEN
        siblings = self._bodies.setdefault(body_of(figure), {})
        if not siblings and self.states and _repeats(figure) > _repeats(self.states[0]):
            self._count_stack(figure)
        if figure.health not in siblings:
            if len(self.states) == MOST_STATES:
                raise LimitExceeded(
                    f"{figure} can be in more than {MOST_STATES:,} states; give it fewer one-use effects"
                )
            siblings[figure.health] = len(self.states)
            sheet = sheet_of(figure, self._rules)
            sheet = with_health(sheet, figure.health) if self._by_health else sheet
            self.by_sheet.setdefault(sheet, []).append(len(self.states))
            self.after.setdefault(sheet, {})
            self.states.append(figure)
            self._siblings.append(siblings)
        return siblings[figure.health]

    def _count_stack(self, figure: Figure) -> None:
        self.stacks += 1
        if self.stacks > MOST_STACKS or _repeats(figure) >= _repeats(self.states[0]) + MOST_DOSES:
            ((name, _),) = Counter(effect.lasting.name for effect in figure.effects).most_common(1)
            raise LimitExceeded(
                f"effects can stack on {figure} to more than {MOST_DOSES} doses or in more than {MOST_STACKS} ways; "
                f"give {name} a lower `most`"
            )


def _repeats(figure: Figure) -> int:
    return len(figure.effects) - len({effect.lasting.id for effect in figure.effects})


class Bout(NamedTuple):
    """One figure's attack on another, whatever states they are in."""

    attacker: Fighter
    defender: Fighter
    support: Support
    charging: bool = False


class Block(NamedTuple):
    """The part of a bout in which both figures' sheets, and so the table, are the same."""

    weights: Weights
    attackers: Indices
    defenders: Indices
    attackers_after: Indices
    """A row for each of `attackers`, and a column for each outcome."""
    defenders_after: Indices


class Arena:
    """Two sides that fight until one is down."""

    def __init__(
        self,
        attackers: Sequence[Figure],
        defenders: Sequence[Figure],
        rules: Ruleset,
        enumerator: Enumerator,
        support: tuple[int, int] | None = None,
        charging: bool = False,
    ) -> None:
        """`support` is fixed in a duel. Without it, a figure's supporters are its standing friends."""
        self._rules, self._enumerator, self._support = rules, enumerator, support
        self._tables: dict[tuple[Bout, Sheet, Sheet], Weights] = {}
        self.unmodelled: dict[str, None] = {}
        self.sides = (_fighters(attackers, defenders, rules), _fighters(defenders, attackers, rules))
        self._minded = any(minds_support(sheet) for each in self.sides[0] + self.sides[1] for sheet in each.by_sheet)
        everyone = [sheet_of(each, rules) for each in (*attackers, *defenders)]
        self.has_heritors = any(each.trigger.utilization for sheet in everyone for each in sheet.triggers)
        self._alike: dict[tuple[int, int], Support] = {}
        first, foe = self.sides[0][0], self.sides[1][0]
        self.opening = Bout(first, foe, self.support(0, len(attackers), len(defenders)), True) if charging else None
        self._explore([*self._bouts(), *([self.opening] if self.opening else [])])

    def support(self, side: int, friends: int, foes: int) -> Support:
        """The supporters in an attack by a side that has so many standing, against so many."""
        counts = (friends - 1, foes - 1) if self._support is None else (self._support[side], self._support[1 - side])
        # Numbers that come to the same bonuses share their tables.
        return counts if self._minded else self._alike.setdefault(support_bonuses(counts, self._rules.options), counts)

    def contest(self, bout: Bout, attacker: Sheet, defender: Sheet) -> Contest:
        first, second = bout.attacker.as_attacker, bout.defender.as_defender
        return melee(first, attacker, second, defender, bout.support, bout.charging)

    def table(self, bout: Bout, attacker: Sheet, defender: Sheet) -> Weights:
        if (bout, attacker, defender) not in self._tables:
            contest = self.contest(bout, attacker, defender)
            weights = self._in_turns(bout, contest, attacker, defender) if self.has_heritors else None
            weights = self._tables[bout, attacker, defender] = weights or table(contest, self._enumerator)
            bout.attacker.may_suffer(attacker, (outcome.attacker for outcome in weights.outcomes))
            bout.defender.may_suffer(defender, (outcome.defender for outcome in weights.outcomes))
            self.unmodelled.update(dict.fromkeys(contest.unmodelled))
        return self._tables[bout, attacker, defender]

    def _in_turns(self, bout: Bout, contest: Contest, attacker: Sheet, defender: Sheet) -> Weights | None:
        """Utilization Rolls are counted by the turn: in a duel an attack by each, and in a brawl one exchange."""
        if len(self.sides[0] + self.sides[1]) == 2 and bout.attacker is self.sides[0][0]:
            pairs = (attacker, bout.attacker), (defender, bout.defender)
            # No turn opens with more attempts than the first, so those tables need not be worked out.
            unreached = any(attempts(sheet.figure) > attempts(each.states[0]) for sheet, each in pairs)
            return Weights((Outcome(Winner.BOTH, NEW_TURN, NEW_TURN),), (1,), 1) if unreached else None
        usual = table(contest, self._enumerator)
        ended = [Outcome(won, ours.plus(NEW_TURN), theirs.plus(NEW_TURN)) for won, ours, theirs in usual.outcomes]
        return Weights(tuple(ended), usual.ways, usual.total)

    def blocks(self, bout: Bout) -> Iterator[Block]:
        ours, theirs = bout.attacker, bout.defender
        for attacker, defender in product(ours.by_sheet, theirs.by_sheet):
            weights = self.table(bout, attacker, defender)
            yield Block(
                weights,
                np.array(ours.by_sheet[attacker]),
                np.array(theirs.by_sheet[defender]),
                np.array([ours.after[attacker][outcome.attacker] for outcome in weights.outcomes]).T,
                np.array([theirs.after[defender][outcome.defender] for outcome in weights.outcomes]).T,
            )

    def is_even_handed(self) -> bool:
        """Whether it never matters which of two figures is the attacker."""

        def shares(weights: Weights, order: int) -> dict[tuple[Change, ...], int]:
            merged: dict[tuple[Change, ...], int] = {}
            for (_, *changes), ways in zip(weights.outcomes, weights.ways, strict=True):
                pair = tuple(changes[::order])
                merged[pair] = merged.get(pair, 0) + ways
            return merged

        return all(
            shares(weights, 1) == shares(self.table(Bout(bout.defender, bout.attacker, bout.support), theirs, ours), -1)
            for (bout, ours, theirs), weights in self._tables.items()
            if bout.attacker is self.sides[0][0]
        )

    def _bouts(self) -> Iterator[Bout]:
        for side in (0, 1):
            ours, theirs = self.sides[side], self.sides[1 - side]
            counts = product(range(1, len(ours) + 1), range(1, len(theirs) + 1))
            supports = dict.fromkeys([self.support(side, friends, foes) for friends, foes in counts])
            yield from (Bout(*parts) for parts in product(dict.fromkeys(ours), dict.fromkeys(theirs), supports))

    def _explore(self, bouts: list[Bout]) -> None:
        fighters = dict.fromkeys(self.sides[0] + self.sides[1])
        growing, stacking = True, False
        while growing:
            for bout in bouts:
                ours, theirs = list(bout.attacker.by_sheet), list(bout.defender.by_sheet)
                # A stack is first followed against a fresh foe only, so that an endless one is soon found out.
                edges = chain(product(ours, theirs[:1]), product(ours[:1], theirs)) if stacking else None
                for attacker, defender in edges or product(ours, theirs):
                    self.table(bout, attacker, defender)
            stacks = sum([each.stacks for each in fighters])
            growing = sum([each.grow() for each in fighters]) > 0 or stacking
            stacking = sum([each.stacks for each in fighters]) > stacks


def _fighters(figures: Sequence[Figure], foes: Sequence[Figure], rules: Ruleset) -> tuple[Fighter, ...]:
    by_health = bool(rules.books) and any(finishes(sheet_of(each, rules)) for each in foes)
    shared = {figure: Fighter(figure, rules, by_health) for figure in dict.fromkeys(figures)}
    return tuple([shared[figure] for figure in figures])
