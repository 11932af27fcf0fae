"""A progress bar on standard error, for long runs at a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None] | None]:
    """A function of (done, total), or None away from a terminal. The bar is wiped at the end."""
    if not sys.stderr.isatty():
        yield None
        return
    bar: Any = None
    due = monotonic() + QUIET_SECONDS

    def progress(done: int, total: int) -> None:
        nonlocal bar, due
        if monotonic() < due:
            return
        if bar is None:
            bar = _new_bar(done, total, unit)
        bar.n, bar.total, due = done, total, monotonic() + _REDRAW_SECONDS
        bar.refresh()

    try:
        yield progress
    finally:
        if bar is not None:
            bar.close()


def _new_bar(done: int, total: int, unit: str) -> object:
    try:
        from tqdm import tqdm
    except ImportError:
        return _PlainBar(unit)
    return tqdm(initial=done, total=total, unit=f" {unit}", unit_scale=True, leave=False)


class _PlainBar:
    """As much of tqdm as is used here."""

    def __init__(self, unit: str) -> None:
        self.n, self.total, self._unit, self._width = 0, 1, unit, 0

    def refresh(self) -> None:
        line = f"{100 * self.n // self.total:3}%  {self.n:,} of {self.total:,} {self._unit}"
        self._width = max(self._width, len(line))
        print(f"\r{line:<{self._width}}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
