"""The warbands that a command reads and writes."""

from __future__ import annotations

import os
from argparse import Namespace
from pathlib import Path

import frostgrave_rules as fg
from frostgrave_rules._names import LONGEST_NAME, key, unknown
from frostgrave_rules.errors import BadArgument

FORMATS = ("json", "toml")
_USUAL_SCHOOLS, _USUAL_BRANCHES = ("Elementalist", "Necromancer"), ("Earth", "Wave")


def is_file(path: str) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises if the name is too long)


def read_warband(argument: str, rules: fg.Ruleset) -> fg.Warband:
    """A command's warband: a file, or else the name of a school, for its built-in warband."""
    if is_file(argument):
        return fg.load_warband(argument, rules=rules)
    schools = [school.name for school in rules.content.schools]
    if any(mark in argument for mark in "./\\") or len(argument) > LONGEST_NAME:
        return fg.load_warband(argument, rules=rules)  # which says why it cannot be read
    if key(argument) not in map(key, schools):
        raise unknown("file or school", argument, schools)
    return fg.warbands.builtin(argument, rules=rules)


def players(arguments: list[str], rules: fg.Ruleset, least: int | None = None) -> list[fg.Warband]:
    """The named warbands, and then built-in ones until there are enough for a game."""
    least = least or (1 if rules.options.solo else 2)
    usual = _USUAL_BRANCHES if rules.edition == "ghost" else _USUAL_SCHOOLS
    named = [read_warband(each, rules) for each in arguments]
    return named + [fg.warbands.builtin(school, rules=rules) for school in usual[len(named) : least]]


def refuse_to_replace(path: str, *, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise BadArgument(f"{path} already exists; give --force to replace it")


def converted(warband: fg.Warband, to: str, rules: fg.Ruleset) -> str:
    from frostgrave_rules.storage.typed_warbands import warband_text

    return warband_text(warband, rules) if to == "toml" else fg.dumps(warband)


def write_warband(warband: fg.Warband, args: Namespace, rules: fg.Ruleset) -> None:
    to = args.to or Path(args.output).suffix.lower().removeprefix(".")
    if to not in FORMATS:
        raise BadArgument(f"{args.output}: its name does not end in .json or .toml, so give --to json or --to toml")
    refuse_to_replace(args.output, force=args.force)
    from frostgrave_rules.storage.writing import write_atomically

    write_atomically(args.output, converted(warband, to, rules))
