"""Reads the TOML files of one folder of `books/`."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

BOOKS = Path(__file__).parent / "books"
Table: TypeAlias = dict[str, Any]
Tables: TypeAlias = dict[str, list[Table]]
"""Entries as they are written, by kind."""


def tables_in(folder: str) -> Tables:
    tables: Tables = {}
    for text in texts_in(folder):
        for kind, listed in tomllib.loads(text).items():
            tables.setdefault(kind, []).extend(listed)
    return tables


def texts_in(folder: str) -> Iterator[str]:
    root = BOOKS / folder
    return (path.read_text("utf-8") for path in (_toml_files(root) if root.is_dir() else ()))


def _toml_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.is_dir():
            yield from _toml_files(path)
        elif path.name.endswith(".toml"):
            yield path
