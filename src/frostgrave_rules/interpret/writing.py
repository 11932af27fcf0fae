"""Writes values as a case file has them."""

import json
import re
from collections.abc import Mapping
from typing import Any

from frostgrave_rules._names import shown

_WIDEST = 110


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
        return f"{{ {', '.join(f'{_key(name)} = {written(each)}' for name, each in value.items())} }}"
    # Python refuses to print a huge integer.
    return shown(value) if isinstance(value, int) and value.bit_length() > 1000 else str(value)


def _key(name: str) -> str:
    """Dotted paths are quoted, as one can be the start of another, which bare keys would not allow."""
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else written(name)


def case_text(case: Mapping[str, Any]) -> str:
    """One `[[case]]` table, with its steps."""
    return "\n".join([_block("case", case), *[_block("case.step", step) for step in case.get("step", ())]])


def _block(heading: str, table: Mapping[str, Any]) -> str:
    lines = [f"[[{heading}]]"]
    for name, value in table.items():
        line = f"{name} = {written(value)}"
        if isinstance(value, Mapping) and len(line) > _WIDEST:
            lines += [f"{name}.{_key(part)} = {written(each)}" for part, each in value.items()]
        elif name != "step":
            lines.append(line)
    return "\n".join(lines) + "\n"
