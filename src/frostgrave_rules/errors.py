"""Everything that the library raises."""


class RulesError(Exception):
    """The base of every error that this library raises."""


class BadArgument(RulesError, ValueError):
    """An argument of the wrong type, or outside its range."""


class UnknownName(BadArgument):
    """A name that matches nothing. `suggestions` holds the nearest matches."""

    suggestions: tuple[str, ...]

    def __init__(self, message: str, *, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.suggestions = suggestions


class RuleViolation(RulesError):
    """Something that the rules forbid. `rule` names the section of the book that does."""

    rule: str

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} (rule: {self.rule})"


class DiceError(RulesError):
    """Dice ran out, or gave a number that the die does not have."""


class FormatError(RulesError):
    """A file that cannot be read. The message names the file and the place in it."""


class LimitExceeded(RulesError):
    """A question or a file that is bigger than a stated limit."""
