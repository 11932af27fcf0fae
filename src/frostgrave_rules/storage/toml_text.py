"""Writes values as TOML."""

import json
import re
from collections.abc import Mapping

from frostgrave_rules._names import shown


def written(value: object) -> str:
    """One value, as TOML."""
    if value is None:
        return '"none"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, float):
        return repr(round(value, 7))
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{written_key(name)} = {written(each)}' for name, each in value.items())} }}"
    # Python refuses to print a huge integer.
    return shown(value) if isinstance(value, int) and value.bit_length() > 1000 else str(value)


def written_key(name: str) -> str:
    """Dotted paths are quoted, as one can be the start of another, which bare keys would not allow."""
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else written(name)
