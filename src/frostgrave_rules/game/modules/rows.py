"""The rows of a module's own roll table."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def row_of(face: int, rows: Iterable[tuple[int, T]]) -> T:
    """Each row gives the highest roll that it is for."""
    return next(result for highest, result in rows if face <= highest)


def leaving(source: str, what: str) -> Callable[..., None]:
    """A row that is left to the players."""
    return lambda ref, *_: ref.list_unmodelled([f"{source}: {what}"])
