"""Reads the TOML files of one folder of `books/`."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeAlias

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
    root = files("frostgrave_rules.catalog") / "books" / folder
    return (path.read_text("utf-8") for path in (_toml_files(root) if root.is_dir() else ()))


def _toml_files(folder: Traversable) -> Iterator[Traversable]:
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.is_dir():
            yield from _toml_files(path)
        elif path.name.endswith(".toml"):
            yield path
