"""Reads text files as people save them, within stated limits."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from frostgrave_rules._names import shown
from frostgrave_rules.errors import BadArgument, FormatError, LimitExceeded

PathLike: TypeAlias = str | os.PathLike[str]

MOST_TOML_BYTES = 2_000_000
MOST_DEPTH = 40

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_HINTS = (
    ("[\u201c\u201d\u2018\u2019]", "use straight quotes"),
    ("[\u00a0\u202f]", "the line has a non-breaking space; type a plain one"),
    (r"^\s*```", "take out the lines of backticks"),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o|[Oo]n|[Oo]ff)\b", "a switch is true or false, in lower case"),
    (r"=\s*(?!true\b|false\b)\d*[A-Za-z][\w -]*$", "put words in quotes"),
)
# The TOML parser takes quadratic time over a long dotted key, so one is refused before it gets there.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MOST_DEPTH}}}", re.MULTILINE)


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise BadArgument(f"a path must be a string or a Path, not {shown(path)}")
    return Path(path)


def read_text(path: PathLike, most_bytes: int) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, or failing those Windows-1252, with any line ends."""
    try:
        with as_path(path).open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        if isinstance(error, BadArgument):
            raise
        raise FormatError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > most_bytes:
        raise LimitExceeded(f"{path}: a file of this kind can be at most {most_bytes:,} bytes")
    return _decoded(data, str(path)).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes, source: str) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:  # UTF-16 without its mark
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Text with any real UTF-8 in it is damaged, not in an old encoding, and guessing would garble its names.
        if encoding == "utf-8" and data.decode("utf-8", "ignore").isascii():
            try:
                return data.decode("cp1252")
            except UnicodeDecodeError:
                pass
        raise FormatError(f"{source}: byte {error.start} is not {encoding} text; save the file as UTF-8") from None


def read_toml(path: PathLike) -> dict[str, Any]:
    return parse_toml(read_text(path, MOST_TOML_BYTES), str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    if len(text) > MOST_TOML_BYTES:
        raise LimitExceeded(f"{source}: a TOML file can be at most {MOST_TOML_BYTES:,} bytes")
    if _LONG_KEY.search(text):
        raise too_deep(source)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep(source) from None
    except ValueError as error:
        if not isinstance(error, tomllib.TOMLDecodeError):
            raise FormatError(f"{source}: it holds a number that is far too long") from None
        line = _line_at(text, str(error))
        hint = next((f"; {advice}" for pattern, advice in _HINTS if re.search(pattern, line)), "")
        raise FormatError(f"{source}: not valid TOML: {error}{hint}") from None
    check_depth(data, source)
    return data


def _line_at(text: str, message: str) -> str:
    found = re.search(r"at line (\d+)", message)
    return text.split("\n")[int(found[1]) - 1] if found else ""


def check_depth(data: object, source: str) -> None:
    level = [data]
    for _ in range(MOST_DEPTH):
        nested = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        level = [value for values in nested for value in values if isinstance(value, dict | list)]
        if not level:
            return
    raise too_deep(source)


def too_deep(source: str) -> LimitExceeded:
    return LimitExceeded(f"{source}: values can be nested at most {MOST_DEPTH} deep")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Report a bad value as a fault in a file, at this place."""
    try:
        yield
    except (BadArgument, FormatError) as error:
        raise FormatError(f"{place}: {error}") from None
    except LimitExceeded as error:
        if str(error).startswith(place):
            raise
        raise LimitExceeded(f"{place}: {error}") from None
