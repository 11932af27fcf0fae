"""Refusing a misspelt keyword, which `**keywords` would otherwise swallow."""

import inspect
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import get_args

from frostgrave_rules._names import unknown


def check_keywords(call: Callable[..., object], given: Iterable[str], also: tuple[str, ...] = ()) -> None:
    """Each that is `given` must be in the call's signature, or in the `TypedDict` that it unpacks."""
    for name in given:
        if name not in also and (known := _keywords(call)) is not None and name not in known:
            raise unknown(f"keyword for {getattr(call, '__name__', 'this call')}", name, [*known, *also])


@lru_cache(maxsize=64)
def _keywords(call: Callable[..., object]) -> tuple[str, ...] | None:
    """None if it takes any at all."""
    found: list[str] = []
    for name, each in inspect.signature(call).parameters.items():
        if each.kind is not each.VAR_KEYWORD:
            found.append(name)
        elif unpacked := get_args(each.annotation):
            found += unpacked[0].__annotations__
        else:
            return None
    return tuple(found)
