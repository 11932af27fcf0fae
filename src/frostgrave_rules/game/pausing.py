"""Waiting for a person's decision or a physical die, in the middle of an action."""

from attrs import frozen

from frostgrave_rules._names import shown
from frostgrave_rules.chance.choices import Answer, Choices, Decision, as_choices
from frostgrave_rules.chance.dice import DiceLike, RollRequest, as_dice, checked_face
from frostgrave_rules.chance.tape import Answered, Recorder, Waiting, answered
from frostgrave_rules.errors import BadArgument, DiceError
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.machine import apply
from frostgrave_rules.game.state import State


class _Ask:
    """Dice and choices that stop the game to ask. Your own can pass a question on to it, to stop for that one alone."""

    def roll(self, request: RollRequest, /) -> int:
        raise Waiting(request)

    def choose(self, decision: Decision, /) -> Answer:
        raise Waiting(decision)


ASK = _Ask()


@frozen(kw_only=True)
class Paused:
    """An action that is waiting for an answer. It can be saved, and resumed in another process."""

    state: State
    """As it was before the action."""
    action: Action
    tape: tuple[Answered, ...]
    """The rolls and answers so far."""
    question: RollRequest | Decision


def attempt(state: State, action: Action, *, dice: DiceLike, choices: Choices | None = None) -> State | Paused:
    """As `apply`, but `ASK` may be the dice or the choices, and the action then pauses at its first question."""
    return _run(state, action, (), dice, choices)


def resume(paused: Paused, answer: Answer, *, dice: DiceLike, choices: Choices | None = None) -> State | Paused:
    """Go on with the roll or the decision that was being waited for."""
    if not isinstance(paused, Paused):
        raise BadArgument(f"only a Paused game can be resumed, not {shown(paused)}")
    question = paused.question
    answer = question.legal(answer) if isinstance(question, Decision) else checked_face(answer, question)
    return _run(paused.state, paused.action, (*paused.tape, answered(question, answer)), dice, choices)


def replayed(paused: Paused) -> State | Paused:
    """What its action and its tape lead to, which for a sound one is itself."""
    return _run(paused.state, paused.action, paused.tape, ASK, ASK)


def _run(
    state: State, action: Action, tape: tuple[Answered, ...], dice: DiceLike, choices: Choices | None
) -> State | Paused:
    recorder = Recorder(as_dice(dice), as_choices(choices), tape)
    try:
        after = apply(state, action, dice=recorder, choices=recorder)
    except Waiting as waiting:
        return Paused(state=state, action=action, tape=tuple(recorder.tape), question=waiting.question)
    if len(recorder.tape) < len(tape):
        raise DiceError(f"the tape has {len(tape) - len(recorder.tape)} left over")
    return after
