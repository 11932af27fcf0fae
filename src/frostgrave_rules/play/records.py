"""A game as its start, its actions and their tapes."""

from collections.abc import Iterator
from importlib import import_module

from attrs import evolve, field, frozen

from frostgrave_rules._names import shown
from frostgrave_rules.chance.choices import Choices, as_choices
from frostgrave_rules.chance.dice import DiceLike, as_dice
from frostgrave_rules.chance.tape import Answered, Recorder, Waiting
from frostgrave_rules.errors import BadArgument, DiceError, RuleViolation
from frostgrave_rules.game import ASK, Action, Outcome, State, apply
from frostgrave_rules.game.state import COLOURS

# By name, since the top package imports every layer for type checkers.
_RULES_VERSION: str = import_module("frostgrave_rules").__version__


@frozen(kw_only=True)
class Step:
    """One action, with the rolls and answers that it took."""

    action: Action
    tape: tuple[Answered, ...] = ()


def taken(state: State, action: Action, dice: DiceLike, choices: Choices | None) -> tuple[State, Step]:
    recorder = Recorder(as_dice(dice), as_choices(choices))
    return apply(state, action, dice=recorder, choices=recorder), Step(action=action, tape=tuple(recorder.tape))


@frozen(kw_only=True, repr=False)
class Record:
    """A game, finished or not. It replays with no seed and no bots."""

    rules_version: str
    """The version of the library that played it."""
    start: State
    steps: tuple[Step, ...] = ()
    outcome: Outcome | None = None
    """How it ended when it was played. A replay that ends otherwise raises."""
    _final: State | None = field(default=None, init=False, eq=False)

    @classmethod
    def of(cls, state: State) -> "Record":
        """An empty record that starts from a state, for `then` to add to."""
        if not isinstance(state, State):
            raise BadArgument(f"a record starts from a State, not {shown(state)}")
        return recorded(state, (), state)

    def then(self, action: Action, *, dice: DiceLike, choices: Choices | None = None) -> "Record":
        """The record with one more action applied."""
        state, step = taken(self.final, action, dice, choices)
        return evolve(self, steps=(*self.steps, step), outcome=state.outcome)._ending_in(state)

    def _ending_in(self, state: State) -> "Record":
        object.__setattr__(self, "_final", state)  # a cache, and no part of the value
        return self

    @property
    def final(self) -> State:
        """The state after the last action. A loaded record is replayed for it, once."""
        if self._final is None:
            for _ in self.states():
                pass
        assert self._final
        return self._final

    def states(self) -> Iterator[State]:
        """Replay it: the start, and then the state after each step.

        Raises:
            DiceError: If the game asks for anything but what is on the tape, or leaves some of it unused.
            RuleViolation: If an action is not legal.
        """
        state = self.start
        yield state
        for number, step in enumerate(self.steps, 1):
            try:
                state = _replayed(state, step)
            except RuleViolation as error:
                raise RuleViolation(error.rule, self._fault(f"step {number} ({step.action})", error.reason)) from None
            except (DiceError, BadArgument) as error:
                raise DiceError(self._fault(f"step {number} ({step.action})", str(error))) from None
            yield state
        if _result(state.outcome) != _result(self.outcome):
            raise DiceError(self._fault("the end", "the replay does not give the outcome that was recorded"))
        self._ending_in(state)

    def _fault(self, place: str, why: str) -> str:
        versions = f" (it was played by version {self.rules_version}, and this is {_RULES_VERSION})"
        return f"{place}: {why}{versions * (self.rules_version != _RULES_VERSION)}"

    def log(self) -> str:
        """Everything that happened, a line each."""
        lines = [f"{COLOURS[player]}: {warband}" for player, warband in enumerate(self.start.warbands)]
        states = self.states()
        next(states)
        for state in states:
            for event in state.events:
                lines.append({"turn": "\n", "activation": "  ", "end": ""}.get(event.kind, "    ") + str(event))
        return "\n".join(lines)

    def __repr__(self) -> str:
        steps = f"{len(self.steps)} step{'s' * (len(self.steps) != 1)}"
        return f"<Record {self.start.scenario}: {steps}{'' if self.outcome else ', unfinished'}>"


def recorded(first: State, steps: tuple[Step, ...], last: State) -> Record:
    return Record(rules_version=_RULES_VERSION, start=first, steps=steps, outcome=last.outcome)._ending_in(last)


def _result(outcome: Outcome | None) -> Outcome | None:
    return outcome and evolve(outcome, why="")  # a record outlives a change of wording


def _replayed(state: State, step: Step) -> State:
    recorder = Recorder(ASK, ASK, step.tape)
    try:
        state = apply(state, step.action, dice=recorder, choices=recorder)
    except Waiting as waiting:
        raise DiceError(f"the tape has run out, but the game asks: {waiting.question}") from None
    if left := len(step.tape) - len(recorder.tape):
        raise DiceError(f"the tape has {left} left over")
    return state
