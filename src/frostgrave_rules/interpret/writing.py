"""Writes values as a case file has them."""

from collections.abc import Mapping
from typing import Any

from frostgrave_rules.storage.toml_text import written as written
from frostgrave_rules.storage.toml_text import written_key

_WIDEST = 110


def case_text(case: Mapping[str, Any]) -> str:
    """One `[[case]]` table, with its steps."""
    return "\n".join([_block("case", case), *[_block("case.step", step) for step in case.get("step", ())]])


def _block(heading: str, table: Mapping[str, Any]) -> str:
    lines = [f"[[{heading}]]"]
    for name, value in table.items():
        line = f"{name} = {written(value)}"
        if isinstance(value, Mapping) and len(line) > _WIDEST:
            lines += [f"{name}.{written_key(part)} = {written(each)}" for part, each in value.items()]
        elif name != "step":
            lines.append(line)
    return "\n".join(lines) + "\n"
