"""Where players' decisions come from."""

from collections.abc import Iterable
from typing import Protocol, TypeAlias, runtime_checkable

from attrs import frozen

from frostgrave_rules._checks import several
from frostgrave_rules._names import key, shown
from frostgrave_rules.chance.dice import MOST_SCRIPTED, Who
from frostgrave_rules.errors import BadArgument

Answer: TypeAlias = bool | int | str


@frozen(kw_only=True)
class Decision:
    """A question for a player. Kinds are an open set: answer one that you do not know with its `default`."""

    kind: str
    who: Who
    question: str
    answers: tuple[Answer, ...]
    """Every legal answer."""
    default: Answer
    """What happens when nobody is asked. It spends nothing optional."""
    advice: Answer
    """What a sensible player who looks no further than this roll would answer."""
    source: str = ""
    """The item or spell that offers the choice."""
    die: int | None = None
    """The natural roll so far, if there is one."""
    total: int | None = None
    against: int | None = None
    """The target number, or the other side's total."""
    player: int | None = None
    """In a game, whose decision it is."""

    def __str__(self) -> str:
        return f"{self.who}: {self.question}"

    def legal(self, answer: object) -> Answer:
        """The listed answer that `answer` stands for."""
        for listed in self.answers:
            if isinstance(listed, str):
                if isinstance(answer, str) and key(answer) == key(listed):
                    return listed
            elif isinstance(listed, bool) == (type(answer).__name__ in ("bool", "bool_")) and answer == listed:
                return listed
        raise BadArgument(f'{shown(answer)} does not answer "{self}"; the legal answers are {list(self.answers)}')


@runtime_checkable
class Choices(Protocol):
    """Anything that answers decisions."""

    def choose(self, decision: Decision, /) -> Answer:
        """One of `decision.answers`."""


@frozen
class Advised:
    """Choices that take each decision's `advice`: items and Health are spent whenever that helps the roll in hand."""

    def choose(self, decision: Decision, /) -> Answer:
        """The decision's advice."""
        return decision.advice


class ScriptedChoices:
    """Choices from a list of `(kind, answer)` pairs. A decision of another kind than the next gets its default."""

    def __init__(self, answers: Iterable[tuple[str, Answer]]) -> None:
        self._answers = several("scripted choices", answers, MOST_SCRIPTED)
        self._used = 0
        for pair in self._answers:
            if not (isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[0], str)):
                raise BadArgument(f"a scripted choice must be a (kind, answer) pair, not {shown(pair)}")

    @property
    def remaining(self) -> int:
        """The number of unused answers."""
        return len(self._answers) - self._used

    def choose(self, decision: Decision, /) -> Answer:
        """The next answer in the script, if it is for this kind of decision."""
        if not self.remaining or key(self._answers[self._used][0]) != key(decision.kind):
            return decision.default
        self._used += 1
        return self._answers[self._used - 1][1]


def as_choices(choices: object) -> Choices | None:
    if choices is None or (callable(getattr(choices, "choose", None)) and not isinstance(choices, type)):
        return choices  # type: ignore[return-value]
    raise BadArgument(f"choices must be an object with choose(decision), such as Advised(), not {shown(choices)}")
