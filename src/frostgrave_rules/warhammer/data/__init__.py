"""The book's names and numbers, as TOML that is read on first use."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read(name: str) -> dict[str, Any]:
    """One file of this folder. It is shared, so never change it."""
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8"))
