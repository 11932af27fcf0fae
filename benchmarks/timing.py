"""What the benchmarks share: a clock, empty caches, and a figure with its target."""

import gc
import sys
import time
from collections.abc import Callable
from typing import NamedTuple


class Measure(NamedTuple):
    """One figure, and the bounds that it must keep to."""

    what: str
    value: float
    detail: str
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "x"

    @property
    def met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )

    def __str__(self) -> str:
        target = f">= {self.at_least:g}" if self.at_most is None else f"<= {self.at_most:g}"
        verdict = "ok" if self.met else "MISSED"
        return f"{self.what:<46}{self.value:>7.1f}{self.unit:<4}{target + self.unit:<11}{verdict:<8}{self.detail}"


def best(*rivals: Callable[[], object], runs: int, before: Callable[[], object] = lambda: None) -> list[float]:
    """Each rival's least CPU time in seconds. They take turns, so that a busy spell slows all of them alike."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(runs):
        for rival, taken in zip(rivals, times, strict=True):
            before()
            start = time.process_time()
            rival()
            taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def empty_caches() -> None:
    """Forget everything that the package has worked out, apart from the catalog and its index of names."""
    for name, module in list(sys.modules.items()):
        if name.startswith("frostgrave_rules."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and not value.__module__.startswith("frostgrave_rules.catalog"):
                    value.cache_clear()
    gc.collect()


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms"
