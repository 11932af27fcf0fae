"""JSON text in and out, within stated limits."""

import json
import math
import re
from typing import Any

from frostgrave_rules._names import shown
from frostgrave_rules._reading import check_depth, too_deep
from frostgrave_rules.errors import FormatError, LimitExceeded

MOST_JSON_BYTES = 16_000_000
MOST_JSON_PARTS = 500_000
MOST_DIGITS = 400

_WIDEST = 100
_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_json(text: str, source: str) -> Any:
    """Strict JSON: no NaN, no key given twice, no number that is too long to use."""
    check_size(text, source)
    if not text or text.isspace():
        raise FormatError(f"{source}: it is empty")
    try:
        data = json.loads(
            text.removeprefix("\ufeff"),
            object_pairs_hook=_object,
            parse_int=_whole,
            parse_float=_finite,
            parse_constant=_finite,
        )
    except RecursionError:
        raise too_deep(source) from None
    except json.JSONDecodeError as error:
        cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut off" if cut else error.msg.removesuffix(" at")
        raise FormatError(f"{source}: not valid JSON at line {error.lineno}, column {error.colno}: {cause}") from None
    check_depth(data, source)
    _find_faults(data, f"{source}: $")
    return data


def check_size(text: str, source: str) -> None:
    if len(text) > MOST_JSON_BYTES:
        raise LimitExceeded(f"{source}: a JSON file can be at most {MOST_JSON_BYTES:,} bytes")
    # An empty list takes three bytes in a file and some sixty in memory, so they are counted before they are made.
    if sum(map(text.count, ",[{")) > MOST_JSON_PARTS:
        if re.search(r"[\[{]{100}", text[:10_000]):
            raise too_deep(source)
        raise LimitExceeded(f"{source}: a JSON file can hold at most {MOST_JSON_PARTS:,} values")


def path_step(step: str | int) -> str:
    """A key or an index as part of a JSON path."""
    return f".{step}" if isinstance(step, str) and step.isidentifier() and len(step) < 60 else f"[{shown(step)}]"


class _Fault(str):
    """Stands in for a value that is refused, since the parser cannot say where in the file it is."""


def _find_faults(data: Any, path: str) -> None:
    if isinstance(data, _Fault):
        raise FormatError(f"{path}: {data}")
    for step, each in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        if isinstance(each, _Fault | dict | list):
            _find_faults(each, path + path_step(step))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any] | _Fault:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            return _Fault(f"the key {shown(name)} is given twice")
        found[name] = value
    return found


def _whole(digits: str) -> int | _Fault:
    return int(digits) if len(digits) <= MOST_DIGITS else _Fault(f"a number can have at most {MOST_DIGITS} digits")


def _finite(digits: str) -> float | _Fault:
    return number if math.isfinite(number := float(digits)) else _Fault(f"{shown(digits)} is not a finite number")


def is_text(text: str) -> bool:
    """Whether it can be printed and written: JSON's escapes can spell half of a character, which cannot."""
    return not _SURROGATE.search(text)


def one_line(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, allow_nan=False)


def laid_out(data: object, indent: str = "", lead: int = 0) -> str:
    """JSON in which whatever fits on a line is on one."""
    line, inner = one_line(data), indent + "  "
    if (indent and len(indent) + lead + len(line) <= _WIDEST) or not data or not isinstance(data, dict | list):
        return line
    if isinstance(data, dict):
        parts = [f"{one_line(name)}: {laid_out(each, inner, len(name) + 4)}" for name, each in data.items()]
    elif all(isinstance(each, int | float) for each in data):
        return line
    else:
        parts = [laid_out(each, inner) for each in data]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(parts) + f"\n{indent}{line[-1]}"
