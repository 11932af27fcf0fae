"""A user's own book."""

from typing import Any, Self


class Pack(str):
    """A homebrew pack, from `load_pack`. It goes wherever a book's title does, and as a string it is its title."""

    __slots__ = ("_source",)
    _source: str

    def __new__(cls, title: str, source: str) -> Self:
        pack = super().__new__(cls, title)
        pack._source = source
        return pack

    @property
    def source(self) -> str:
        """All that it says, as JSON."""
        return self._source

    def __eq__(self, other: object) -> bool:
        return self._source == other._source if isinstance(other, Pack) else str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Pack, (str(self), self._source)
