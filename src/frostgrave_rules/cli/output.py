"""Text, JSON and CSV on standard output."""

import csv
import json
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules.cli import flags
from frostgrave_rules.cli.progress import progress_bar

if TYPE_CHECKING:
    from frostgrave_rules.odds import Odds

_FORMULA_STARTS = ("=", "+", "-", "@")


def emit(args: Namespace, data: Mapping[str, object], text: str) -> None:
    """Print `data` if `--json` was given, and otherwise `text`."""
    print(json.dumps(data, indent=2) if args.json else text)


def ask(args: Namespace, call: Callable[..., "Odds"], rules: fg.Ruleset, *, unit: str = "trials") -> "Odds":
    """Put a question with the flags of `flags.add_odds`."""
    sampling = {"trials": args.trials, "seed": args.seed, "precision": args.precision}
    with progress_bar(unit) as progress:
        return call(rules=rules, choices=flags.choices(args), progress=progress, **sampling)


def report(args: Namespace, answer: "Odds", rules: fg.Ruleset, *, notes: Iterable[str] = ()) -> None:
    """Print an answer, with what the command assumed and the rules that it used."""
    answer = evolve(answer, notes=(*notes, *answer.notes))
    emit(args, answer.to_dict() | {"rules": rules_record(rules)}, answer.explain() + options_line(rules.changed))


def rules_record(rules: fg.Ruleset) -> dict[str, object]:
    return {"edition": rules.edition, "books": list(rules.books), "options": rules.changed}


def options_line(changed: Mapping[str, object]) -> str:
    """What ends an answer that was not under the default options."""
    listed = ", ".join(f"{name}={flags.option_text(value)}" for name, value in changed.items())
    return f"\nOptions: {listed}" if listed else ""


def printable(text: str) -> str:
    """A name from a file must not break a line or steer the terminal."""
    return "".join(" " if unicodedata.category(letter) in ("Cc", "Zl", "Zp") else letter for letter in text)


def printable_lines(text: str) -> list[str]:
    return [printable(line) for line in text.split("\n")]


def table(rows: Iterable[Sequence[object]], *, widest: int = 1000) -> str:
    """Rows in columns that line up, but for a cell that is over `widest`, which juts out."""
    texts = [[str(cell) for cell in row] for row in rows]
    widths = [min(max(map(len, column)), widest) for column in zip(*texts, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in texts)


def print_csv(rows: Iterable[Sequence[object]]) -> None:
    """Print rows in which no text can be taken for a spreadsheet formula."""
    csv.writer(sys.stdout, lineterminator="\n").writerows([_inert(cell) for cell in row] for row in rows)


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = " ".join(cell.split())  # a tab or a carriage return could start another cell
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
