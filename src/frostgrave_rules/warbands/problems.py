"""One way in which a warband breaks the rules."""

from attrs import frozen


@frozen(kw_only=True)
class Problem:
    """One way in which a warband breaks the rules, or a part of it that was not understood."""

    kind: str
    """Stable, such as "too_many_specialists". Kinds are an open set."""
    rule: str
    """The section of the book."""
    message: str
    figure: str = ""
    """The id of the member in question, if it is about one."""
    about: str = ""
    """The item, spell or stat in question, if any."""
    by: int = 1
    """How far over the limit it is."""

    def __str__(self) -> str:
        return f"{self.message} (rule: {self.rule})"
