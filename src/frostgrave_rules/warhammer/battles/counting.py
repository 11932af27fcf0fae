"""Arithmetic that reads the same on one number as on a numpy array of them, so that a rule is written once."""

from typing import Any, TypeAlias

Count: TypeAlias = Any
"""A whole number in a resolver; in the odds, an array with one for each trial or state."""
Flag: TypeAlias = Any
"""A truth, or an array of them. Join them with `&` and `|`, and negate one with `== 0`."""


def pick(flag: Flag, then: Count, otherwise: Count) -> Count:
    return otherwise + (then - otherwise) * flag


def least(one: Count, other: Count) -> Count:
    return pick(one < other, one, other)


def most(one: Count, other: Count) -> Count:
    return pick(one > other, one, other)
