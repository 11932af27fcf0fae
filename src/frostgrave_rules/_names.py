"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from frostgrave_rules.errors import BadArgument, UnknownName

LONGEST_NAME = 200

_BRITISH = {
    "armor": "armour",
    "color": "colour",
    "defense": "defence",
    "draft": "draught",
    "favor": "favour",
    "gray": "grey",
    "philter": "philtre",
    "scepter": "sceptre",
    "specter": "spectre",
}
_AMERICAN = re.compile("|".join(_BRITISH))
# A minus sign is kept, so that "Bow (-1 Shoot)" never passes for "Bow (+1 Shoot)".
_KEPT = re.compile(r"[^\W_]+|(?<![^\W_])-(?=\d)")


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without its case, spacing, punctuation, accents or American spelling."""
    plain = unicodedata.normalize("NFKD", name.replace("\N{MINUS SIGN}", "-")).casefold()
    return _AMERICAN.sub(lambda word: _BRITISH[word[0]], "".join(_KEPT.findall(plain)))


def checked_key(what: str, name: object) -> str:
    """The key of a name that a user gave."""
    if not isinstance(name, str):
        raise BadArgument(f"{what} must be a name, not {shown(name)}")
    if len(name) > LONGEST_NAME:
        raise UnknownName(f"unknown {what} {shown(name)}: no name is longer than {LONGEST_NAME} characters")
    return key(name)


def match(what: str, name: object, known: Iterable[str]) -> str:
    """The one of `known` that `name` spells."""
    wanted, known = checked_key(what, name), tuple(known)
    for candidate in known:
        if key(candidate) == wanted:
            return candidate
    raise unknown(what, str(name), known)


def unknown(what: str, name: str, known: Iterable[str]) -> UnknownName:
    """The error for a name that matched nothing, with the nearest matches."""
    import difflib  # only ever needed on this path

    by_key = {key(candidate): candidate for candidate in known}
    wanted = key(name[:LONGEST_NAME])
    close = difflib.get_close_matches(wanted, by_key, n=3, cutoff=0.65)
    containing = [candidate for candidate in by_key if len(wanted) > 2 and wanted in candidate]
    nearest = tuple(by_key[candidate] for candidate in dict.fromkeys(close + containing))[:4]
    message = f"unknown {what} {shown(name)}"
    if nearest:
        message += f"; did you mean {' or '.join(map(repr, nearest))}?"
    elif 0 < len(by_key) <= 15:
        message += f"; choose from {', '.join(by_key.values())}"
    return UnknownName(message, suggestions=nearest)


def shown(value: object) -> str:
    """A value, short enough for an error message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # an integer too long to print, or a list too deep
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 60 else f"{text[:57]}..."
