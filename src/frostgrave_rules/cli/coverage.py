"""The command that says how much of the books the engine applies."""

import textwrap
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import frostgrave_rules as fg
from frostgrave_rules.catalog.rulesets import shelves
from frostgrave_rules.catalog.titles import CORE, EVERY_BOOK, GHOST, SUPPLEMENTS
from frostgrave_rules.cli import flags, output
from frostgrave_rules.cli.parsing import Subparsers, command

if TYPE_CHECKING:
    from frostgrave_rules.catalog.sections import Section


def add_commands(subparsers: Subparsers) -> None:
    parser = command(subparsers, "coverage", _coverage, "how much of each entry and section the engine applies")
    parser.add_argument("--sections", action="store_true", help="list each section of the source, with what is left")
    flags.add_rules(parser)


def _coverage(args: Namespace) -> None:
    from frostgrave_rules.catalog.sections import STATUSES, sections

    rules = flags.rules(args)
    entries, parts = _entries(rules), sections()
    tally = ", ".join(f"{sum(each.status == status for each in parts)} {status}" for status in STATUSES)
    tally = f"The {len(parts)} sections of the source: {tally}.".replace(" no rules", " with no rules")
    if args.sections:
        summary = "\n".join(_section_lines(parts))
    else:
        summary, tally = _counts(entries, rules), f"{tally} --sections lists them."
    more = "frostgrave show NAME, or frostgrave warhammer show NAME, says what is left to the players."
    data = {"entries": entries, "sections": [each._asdict() for each in parts]}
    output.emit(args, data, f"{summary}\n\n{tally}\n{more}")


def _entries(rules: fg.Ruleset) -> list[dict[str, Any]]:
    from frostgrave_rules.warhammer import listing

    counted = [fg.ruleset(rules.edition, books=[EVERY_BOOK, *rules.books])]
    counted += [fg.ruleset(GHOST.id)] if rules.edition != GHOST.id else []
    entries = [
        {"book": each.book, "kind": kind, "name": each.name, "status": each.status, "left": each.left}
        for each_rules in counted
        for kind, shelf in shelves(each_rules, mutated=True).items()
        for each in shelf
    ]
    entries += [
        {"book": listing.BOOK, "kind": it.kind, "name": it.name, "status": fg.Status(it.status), "left": it.left}
        for it in listing.entries(fg.warhammer.ruleset())
    ]
    return entries


def _counts(entries: list[dict[str, Any]], rules: fg.Ruleset) -> str:
    from frostgrave_rules.warhammer import listing

    counts = Counter((each["book"], each["kind"], each["status"]) for each in entries)
    rows = [
        (book, kind, *[counts[book, kind, status] for status in fg.Status])
        for book in dict.fromkeys(
            [CORE.title, *[it.title for it in SUPPLEMENTS], GHOST.title, *rules.books, listing.BOOK]
        )
        for kind in dict.fromkeys(place[1] for place in counts if place[0] == book)
    ]
    totals = ("All", "", *[sum(each["status"] is status for each in entries) for status in fg.Status])
    return output.table([("Book", "Kind", *[status.title() for status in fg.Status]), *rows, totals])


def _section_lines(parts: "list[Section]") -> Iterator[str]:
    for book in dict.fromkeys(each.book for each in parts):
        yield book
        for each in (each for each in parts if each.book == book):
            yield f"  {each.status:<8}  {each.name}"
            yield from textwrap.wrap(each.left, 100, initial_indent=" " * 14, subsequent_indent=" " * 14)
