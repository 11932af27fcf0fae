"""Whole games between bots, from one seed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from frostgrave_rules import _checks
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.dice import SeededDice
from frostgrave_rules.errors import LimitExceeded
from frostgrave_rules.game import Action, State, Table, apply, legal_actions, random_scenario, ruins, start
from frostgrave_rules.game.machine import referee
from frostgrave_rules.game.rulebook import scenario_named
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.play.records import Record, Step, recorded, taken
from frostgrave_rules.play.seating import USUAL_BOT, Bots, Seats, seated
from frostgrave_rules.play.seeds import derived
from frostgrave_rules.warbands.members import rules_of

MOST_STEPS_IN_A_TURN = 20_000
"""The turn limit ends a game only if each turn ends, and some actions are free."""


def game(
    warbands: Iterable[Warband],
    *,
    seed: int,
    bots: Bots = USUAL_BOT,
    scenario: str = "Standard",
    table: Table | None = None,
    corners: bool = False,
    rules: Ruleset | None = None,
) -> Record:
    """Play a whole game, and keep its record.

    Args:
        seed: It decides the dice, the table unless one is given, and the choices of bots that are given by name.
        bots: A bot or its name for each player, or one for them all.
        scenario: Its name, or "random" for one that the seed decides.
    """
    first = _opening(warbands, seed, scenario, table, corners, rules)
    steps: list[Step] = []
    last = _play(first, bots, seed, steps)
    return recorded(first, tuple(steps), last)


def final_state(
    warbands: Iterable[Warband],
    *,
    seed: int,
    bots: Bots = USUAL_BOT,
    scenario: str = "Standard",
    table: Table | None = None,
    corners: bool = False,
    rules: Ruleset | None = None,
) -> State:
    """The end of the same game as `game` plays, without keeping a record."""
    return finish(_opening(warbands, seed, scenario, table, corners, rules), seed=seed, bots=bots)


def finish(state: State, *, seed: int, bots: Bots = USUAL_BOT) -> State:
    """Play on from any state to the end of the game, without keeping a record."""
    referee(state)  # which refuses anything else
    return _play(state, bots, seed, None)


def _opening(
    warbands: Iterable[Warband], seed: int, scenario: str, table: Table | None, corners: bool, rules: Ruleset | None
) -> State:
    if scenario == "random":
        scenario = random_scenario(dice=SeededDice(derived(seed, "scenario")), rules=rules)
    if table is None:
        warbands = _checks.several("warbands", warbands, 100)
        books = rules_of(warbands[0], rules) if warbands else as_rules(rules)
        table = ruins(derived(seed, "table"), density=scenario_named(scenario, books).density)
    return start(warbands, table, scenario=scenario, corners=corners, rules=rules)


class _Listing(Sequence[Action]):
    """The legal actions, listed only if they are looked at: a bot that builds its own need not pay for them."""

    def __init__(self, state: State) -> None:
        self._state = state

    @cached_property
    def _actions(self) -> tuple[Action, ...]:
        return legal_actions(self._state)

    def __len__(self) -> int:
        return len(self._actions)

    def __getitem__(self, index: Any) -> Any:
        return self._actions[index]

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions)

    def __repr__(self) -> str:
        return repr(self._actions)


def _play(state: State, given: Bots, seed: int, steps: list[Step] | None) -> State:
    bots, dice = seated(given, len(state.warbands), seed), SeededDice(derived(seed, "dice"))
    turn, count = state.turn, 0
    while not state.over:
        action = legal_actions(state)[0] if state.player is None else bots[state.player].act(state, _Listing(state))
        if steps is None:
            state = apply(state, action, dice=dice, choices=Seats(bots, state))
        else:
            state, step = taken(state, action, dice, Seats(bots, state))
            steps.append(step)
        turn, count = state.turn, count + 1 if state.turn == turn else 0
        if count > MOST_STEPS_IN_A_TURN:
            raise LimitExceeded(f"a turn can take at most {MOST_STEPS_IN_A_TURN:,} steps; the last was {action}")
    return state
