"""An unofficial rules engine for Frostgrave. Odds are in `frostgrave_rules.odds`."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
_PACKAGES = ("campaign", "game", "interpret", "odds", "play", "warbands", "warhammer")

# Nothing is imported until it is asked for: pytest loads our plugin in every project that has us installed.
if TYPE_CHECKING:
    from frostgrave_rules import campaign as campaign
    from frostgrave_rules import game as game
    from frostgrave_rules import interpret as interpret
    from frostgrave_rules import odds as odds
    from frostgrave_rules import play as play
    from frostgrave_rules import warbands as warbands
    from frostgrave_rules import warhammer as warhammer
    from frostgrave_rules._api import *  # noqa: F403
    from frostgrave_rules._api import __all__ as __all__
else:

    def __getattr__(name):
        if name in _PACKAGES:
            return import_module(f"{__name__}.{name}")
        # The import system asks for a submodule here before it loads one.
        if name == "__all__" or not name.startswith("_"):
            api = import_module(f"{__name__}._api")
            if name == "__all__" or name in api.__all__:
                globals()[name] = found = getattr(api, name)
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__getattr__("__all__"), *_PACKAGES})
