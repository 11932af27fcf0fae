"""Public names that are imported on first use, so that a program pays only for what it asks."""

from collections.abc import Callable, Mapping
from importlib import import_module


def deferred(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    """A module's `__getattr__`. `homes` gives, for each module under the root, its names with spaces between."""
    home_of = {name: home for home, names in homes.items() for name in names.split()}

    def find(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        found = getattr(import_module(f"frostgrave_rules.{home_of[name]}"), name)
        setattr(import_module(package), name, found)
        return found

    return find
