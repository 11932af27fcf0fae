"""One record of every roll and answer, in the order that they were asked for."""

from collections.abc import Sequence

from attrs import frozen

from frostgrave_rules.chance.choices import Answer, Choices, Decision
from frostgrave_rules.chance.dice import Dice, RollRequest, checked_face
from frostgrave_rules.errors import DiceError, RulesError


@frozen(kw_only=True)
class Answered:
    """One question and its answer. Its wording is not kept, so that a tape outlives any change to that."""

    kind: str
    """The kind of a decision, or the die of a roll, such as "d20"."""
    who: str = ""
    answer: Answer

    @property
    def is_roll(self) -> bool:
        """Whether it is a roll, rather than a decision."""
        return self.kind[:1] == "d" and self.kind[1:].isdigit()


def answered(question: RollRequest | Decision, answer: Answer) -> Answered:
    kind = question.kind if isinstance(question, Decision) else f"d{question.sides}"
    return Answered(kind=kind, who=question.who.id or question.who.name, answer=answer)


class Waiting(RulesError):
    """Raised by dice or choices that have no answer yet."""

    def __init__(self, question: RollRequest | Decision) -> None:
        super().__init__(f"there is no answer yet to: {question}; use attempt, which can pause")
        self.question = question


class Recorder:
    """Dice and choices that play back an earlier tape, then pass each question on, and keep every answer."""

    def __init__(self, dice: Dice, choices: Choices | None, earlier: Sequence[Answered] = ()) -> None:
        self._dice, self._choices, self._earlier = dice, choices, earlier
        self.tape: list[Answered] = []
        self.chose = False
        """Whether any answer was not the default."""

    def roll(self, request: RollRequest, /) -> int:
        known = self._played_back(request)
        face = checked_face(self._dice.roll(request) if known is None else known, request)
        self.tape.append(answered(request, face))
        return face

    def choose(self, decision: Decision, /) -> Answer:
        answer = self._played_back(decision)
        if answer is None:
            answer = self._choices.choose(decision) if self._choices else decision.default
        answer = decision.legal(answer)
        self.tape.append(answered(decision, answer))
        self.chose |= answer != decision.default
        return answer

    def _played_back(self, question: RollRequest | Decision) -> Answer | None:
        if len(self.tape) >= len(self._earlier):
            return None
        entry = self._earlier[len(self.tape)]
        if answered(question, entry.answer) != entry:
            raise DiceError(f"the tape has a {entry.kind} for {entry.who} next, but the game asks: {question}")
        return entry.answer
