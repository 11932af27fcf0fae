"""The warband command, and what other commands need to read and print a warband."""

from __future__ import annotations

import io
import os
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from attrs import asdict

import frostgrave_rules as fg
from frostgrave_rules._names import LONGEST_NAME, key, unknown
from frostgrave_rules.cli import flags, output, records
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.errors import BadArgument

_FORMATS = ("json", "toml")


def add_commands(subparsers: Subparsers) -> None:
    parser = command(subparsers, "warband", _warband, "show, check or convert a warband")
    parser.add_argument("file", nargs="?", metavar="FILE", help="TOML, JSON or Warband Keeper's; or a school's name")
    parser.add_argument(
        "--random", type=flags.whole, metavar="SEED", help="a random one, of that school if one is named"
    )
    parser.add_argument("--check", action="store_true", help="exit with 1 if it has problems")
    parser.add_argument("--output", metavar="FILE", help="write it to this file")
    parser.add_argument("--to", type=str.lower, choices=_FORMATS, help="the format; without --output, print the file")
    parser.add_argument("--force", action="store_true", help="let --output replace a file")
    flags.add_rules(parser)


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


def warband_record(warband: fg.Warband, rules: fg.Ruleset) -> dict[str, Any]:
    """A warband as `--json` prints it. `stats` are actual; `effective` adds injuries and carried items."""
    away = {absence.figure: absence.why.value for absence in warband.absences}

    def member(figure: fg.Figure) -> dict[str, Any]:
        head = {"id": figure.id, "type": figure.type.name, "permanent": figure.permanent, "away": away.get(figure.id)}
        return head | {name: value for name, value in records.figure(figure, rules).items() if name != "kind"}

    return {
        **{name: getattr(warband, name) for name in ("name", "edition", "books", "gold", "games")},
        "wizard": member(warband.wizard) | {"level": warband.level, "experience": warband.experience},
        "apprentice": warband.apprentice and member(warband.apprentice),
        "soldiers": [member(each) for each in warband.soldiers],
        "dead": [{"name": each.name, "type": each.type.name} for each in warband.dead],
        "vault": [item.name for item in warband.vault],
        "base": warband.base and warband.base.name,
        "resources": [each.name for each in warband.resources],
        "supplies": warband.supplies,
        "transport": [each.name for each in warband.transport],
        "notes": warband.notes,
        "problems": [asdict(problem) for problem in fg.warbands.check(warband, rules=rules)],
    }


def _warband(args: Namespace) -> int:
    if args.file is None and args.random is None:
        raise BadArgument("name a warband file or a school, or give --random SEED")
    if args.force and args.output is None:
        raise BadArgument("--force goes with --output")
    if args.json and args.to and args.output is None:
        raise BadArgument("--json prints the sheet and --to prints the file: give one, or add --output")
    rules = flags.rules(args)
    if args.random is None:
        warband = read_warband(args.file, rules)
    else:
        warband = fg.warbands.random(dice=fg.SeededDice(args.random), school=args.file, rules=rules)
    record = warband_record(warband, rules)
    if args.output is not None:
        _write(warband, args, rules)
    if args.to and args.output is None:
        _print_file(_converted(warband, args.to, rules))
    else:
        output.emit(args, record, "\n".join(_sheet(record)) + (f"\nWrote {args.output}" if args.output else ""))
    return int(args.check and bool(record["problems"]))


def _print_file(text: str) -> None:
    """Always in UTF-8: a console's own encoding could lose a name's letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)


def _converted(warband: fg.Warband, to: str, rules: fg.Ruleset) -> str:
    from frostgrave_rules.storage.typed_warbands import warband_text

    return warband_text(warband, rules) if to == "toml" else fg.dumps(warband)


def _write(warband: fg.Warband, args: Namespace, rules: fg.Ruleset) -> None:
    to = args.to or Path(args.output).suffix.lower().removeprefix(".")
    if to not in _FORMATS:
        raise BadArgument(f"{args.output}: its name does not end in .json or .toml, so give --to json or --to toml")
    if os.path.lexists(args.output) and not args.force:
        raise BadArgument(f"{args.output} already exists; give --force to replace it")
    from frostgrave_rules.storage.saving import write_atomically

    write_atomically(args.output, _converted(warband, to, rules))


def _sheet(record: dict[str, Any]) -> Iterator[str]:
    wizard, problems = record["wizard"], record["problems"]
    standing = f"level {wizard['level']} {wizard['school'] or 'wizard'}, {wizard['experience']} experience"
    yield printable(f"{record['name']}: {standing}, {record['gold']}gc")
    everyone = filter(None, (wizard, record["apprentice"], *record["soldiers"]))
    yield f"\n{output.table([('', 'M', 'F', 'S', 'A', 'W', 'H', ''), *map(_row, everyone)])}\n"
    lists = {
        "Spells": [f"{name} {number}" for name, number in wizard["spells"].items()],
        "Vault": record["vault"],
        "Base": list(filter(None, (record["base"], *record["resources"]))),
        "Supplies": [] if record["supplies"] is None else [f"{record['supplies']}sp", *record["transport"]],
        "Dead": [each["name"] for each in record["dead"]],
    }
    yield from (printable(f"{label}: {', '.join(names)}") for label, names in lists.items() if names)
    yield from (printable(f"Note: {line}") for line in record["notes"].splitlines() if line.strip())
    yield f"\n{len(problems)} problem{'s' * (len(problems) > 1)}:" if problems else "\nNo problems."
    yield from (printable(f"  {each['message']} (rule: {each['rule']})") for each in problems)


def _row(member: dict[str, Any]) -> tuple[str, ...]:
    def split(stat: str) -> str:
        form = "+g" if stat in ("fight", "shoot", "will") else "g"
        return "/".join(dict.fromkeys(format(member[line][stat], form) for line in ("stats", "effective")))

    name = member["name"] if member["name"].startswith(member["type"]) else f"{member['name']} ({member['type']})"
    marks = {
        "Unarmed": member["weapon"] == "Unarmed",
        "temporary": not member["permanent"],
        "poisoned": member["poisoned"],
        "treasure": member["treasure"],
        f"current Health {member['current_health']}": member["current_health"] != member["effective"]["health"],
        f"away ({member['away']})".replace("_", " "): member["away"],
    }
    notes = [each for part in ("gear", "items", "traits", "injuries", "mutations", "effects") for each in member[part]]
    notes = [each for each in notes if each != "Spellcaster" or member["type"] not in ("Wizard", "Apprentice")]
    notes += [mark for mark, holds in marks.items() if holds]
    return (printable(name), *map(split, fg.Stat), ", ".join(notes))


def printable(text: str) -> str:
    """A name from a file must not break a line or steer the terminal."""
    return "".join(" " if unicodedata.category(letter) in ("Cc", "Zl", "Zp") else letter for letter in text)
