"""One record of every roll and answer, in the order that they were asked for."""

from attrs import frozen

from frostgrave_rules.chance.choices import Answer, Choices, Decision
from frostgrave_rules.chance.dice import Dice, RollRequest, checked_face


@frozen(kw_only=True)
class Entry:
    kind: str
    """The kind of a decision, or the die of a roll, such as "d20"."""
    answer: Answer

    @property
    def is_roll(self) -> bool:
        return self.kind[0] == "d" and self.kind[1:].isdigit()


class Recorder:
    """Dice and choices that pass each question on, and keep the answers."""

    def __init__(self, dice: Dice, choices: Choices | None) -> None:
        self._dice, self._choices = dice, choices
        self.tape: list[Entry] = []
        self.chose = False
        """Whether any answer was not the default."""

    def roll(self, request: RollRequest, /) -> int:
        face = checked_face(self._dice.roll(request), request)
        self.tape.append(Entry(kind=f"d{request.sides}", answer=face))
        return face

    def choose(self, decision: Decision, /) -> Answer:
        answer = decision.legal(self._choices.choose(decision)) if self._choices else decision.default
        self.tape.append(Entry(kind=decision.kind, answer=answer))
        self.chose |= answer != decision.default
        return answer
