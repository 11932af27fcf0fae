"""Players that are programs."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import Protocol, TypeVar, runtime_checkable

from frostgrave_rules._names import match
from frostgrave_rules.chance.choices import Answer, Decision
from frostgrave_rules.chance.dice import MOST_SIDES, RollRequest, SeededDice
from frostgrave_rules.game import Action, ActionKind, State
from frostgrave_rules.play.greedy import GreedyBot

T = TypeVar("T")


@runtime_checkable
class Bot(Protocol):
    """Anything that can play one side of a game."""

    def act(self, state: State, actions: Sequence[Action], /) -> Action:
        """One of `actions`, which is never empty, or any other legal action."""

    def choose(self, state: State, decision: Decision, /) -> Answer:
        """One of `decision.answers`. `state` is as it was before the action that raised the question."""


_DRAW = RollRequest(sides=MOST_SIDES, why="bot's choice")
_USUAL_WEIGHT = 10
_WEIGHTS = {
    ActionKind.PICK_UP: 200,
    ActionKind.FIGHT: 60,
    ActionKind.MOVE: 40,
    ActionKind.CAST: 40,
    ActionKind.SHOOT: 40,
    ActionKind.ACTIVATE: 30,
    ActionKind.USE: 20,
    ActionKind.WAIT: 3,
    ActionKind.DROP: 2,
    ActionKind.LEAVE: 1,
}
_CARRYING_OFF = 150


class RandomBot:
    """Picks a kind of action at random, and then one of that kind. It leans to taking treasure, so that games end."""

    def __init__(self, seed: int) -> None:
        self._dice = SeededDice(seed)

    def act(self, state: State, actions: Sequence[Action], /) -> Action:
        """Any of the actions."""
        kinds: dict[ActionKind, list[Action]] = {}
        for action in actions:
            kinds.setdefault(action.kind, []).append(action)
        totals = list(accumulate([_weight(state, each[0]) for each in kinds.values()]))
        alike = list(kinds.values())[bisect_right(totals, self._pick(range(totals[-1])))]
        # A spell with many targets is to be no likelier than a spell with one.
        what = self._pick(list(dict.fromkeys([action.what for action in alike])))
        return self._pick([action for action in alike if action.what == what])

    def choose(self, state: State, decision: Decision, /) -> Answer:
        """The advice half of the time, and otherwise any answer."""
        return self._pick([decision.advice, self._pick(decision.answers)])

    def _pick(self, among: Sequence[T]) -> T:
        return among[(self._dice.roll(_DRAW) - 1) * len(among) // MOST_SIDES] if len(among) > 1 else among[0]


def _weight(state: State, action: Action) -> int:
    if action.kind is ActionKind.LEAVE and any(token.carrier == action.figure for token in state.tokens):
        return _CARRYING_OFF
    return _WEIGHTS.get(action.kind, _USUAL_WEIGHT)


BOTS: Mapping[str, Callable[[int], Bot]] = {"greedy": GreedyBot, "random": RandomBot}


def bot(name: str, seed: int) -> Bot:
    """A built-in bot, by its name."""
    return BOTS[match("bot", name, BOTS)](seed)
