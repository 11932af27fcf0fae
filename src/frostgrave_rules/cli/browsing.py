"""The commands that look things up: list, show and coverage."""

import textwrap
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import frostgrave_rules as fg
from frostgrave_rules._names import checked_key, key, unknown
from frostgrave_rules.catalog import mutations, naming
from frostgrave_rules.catalog.rulesets import is_mutation, shelves
from frostgrave_rules.catalog.titles import CORE, EVERY_BOOK, GHOST, SUPPLEMENTS
from frostgrave_rules.cli import figures, flags, output, records
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.options import OPTIONS

if TYPE_CHECKING:
    from frostgrave_rules.catalog.sections import Section


def add_commands(subparsers: Subparsers) -> None:
    listing = command(subparsers, "list", _list, "list the entries of a kind, or the options")
    listing.add_argument("kind", nargs="?", metavar="KIND", help="such as soldiers, spells, items, effects or options")
    show = command(subparsers, "show", _show, "show an entry, option, table or figure with extras", more=figures.HELP)
    show.add_argument("name", nargs="+", metavar="NAME")
    coverage = command(subparsers, "coverage", _coverage, "how much of each entry and section the engine applies")
    coverage.add_argument("--sections", action="store_true", help="list each section of the source, with what is left")
    for parser in (listing, show, coverage):
        flags.add_rules(parser)


def _list(args: Namespace) -> None:
    rules = flags.rules(args)
    mutated = args.kind is None or is_mutation(args.kind)
    by_kind = shelves(rules, mutated=mutated) | {"effect": naming.lastings(rules.content)}
    counts = {kind: len(entries) for kind, entries in by_kind.items()} | {"option": len(OPTIONS)}
    if args.kind is None:
        output.emit(args, {"kinds": counts}, f"{output.table(counts.items())}\n\nTry: frostgrave list soldiers")
    elif (kind := kind_named(args.kind, list(counts))) == "option":
        options = [records.option(name, rules) for name in OPTIONS]
        rows = [(each["name"], flags.option_text(each["value"]), each["question"]) for each in options]
        output.emit(args, {"entries": options}, output.table(rows))
    else:
        entries = [records.entry(kind, each) for each in by_kind[kind]]
        output.emit(args, {"entries": entries}, output.table(map(records.row, by_kind[kind])))


def kind_named(name: str, kinds: list[str]) -> str:
    wanted = checked_key("kind of entry", name)
    for kind in kinds:
        if wanted in (key(kind), key(f"{kind}s"), key(f"{kind.removesuffix('y')}ies")):
            return kind
    raise unknown("kind of entry", name, kinds)


def _show(args: Namespace) -> None:
    rules, name = flags.rules(args), " ".join(args.name)
    recipe = figures.recipe(name, rules)
    found = [records.figure(figures.build(recipe, rules), rules)] if recipe.extras else _named(name, rules)
    output.emit(args, {"entries": found}, "\n\n".join(map(records.text, found)))


def _named(name: str, rules: fg.Ruleset) -> list[dict[str, Any]]:
    """Everything of this name: Shield is both a spell and an item."""
    wanted, by_kind = checked_key("name", name), shelves(rules)
    found = [records.option(option, rules) for option in OPTIONS if key(option) == wanted]
    del by_kind["mutation"]
    for kind, entries in by_kind.items():
        try:
            found.append(records.entry(kind, fg.entry(kind, name, rules=rules)))
        except BadArgument:
            # "Bounty" is asked about without the number that it would need on a figure.
            found += [records.entry(kind, each) for each in entries if key(each.name.partition(" (")[0]) == wanted]
    if mutated := [records.entry("mutation", each) for each in mutations.called(name, rules.content)]:
        found = [each for each in found if not each.get("id", "").endswith("_part")] + mutated
    effects = naming.lastings(rules.content)
    found = found or [records.entry("effect", each) for each in effects if wanted in naming.keys_of(each)]
    found = found or [records.roll_table(each) for each in rules.content.tables if key(each.name) == wanted]
    if not found:
        raise unknown("name", name, [*[each.name for entries in by_kind.values() for each in entries], *OPTIONS])
    return found


def _coverage(args: Namespace) -> None:
    from frostgrave_rules.catalog.sections import STATUSES, sections
    from frostgrave_rules.warhammer import listing

    rules = flags.rules(args)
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
    counts = Counter((each["book"], each["kind"], each["status"]) for each in entries)
    rows = [
        (book, kind, *[counts[book, kind, status] for status in fg.Status])
        for book in dict.fromkeys(
            [CORE.title, *[it.title for it in SUPPLEMENTS], GHOST.title, *rules.books, listing.BOOK]
        )
        for kind in dict.fromkeys(place[1] for place in counts if place[0] == book)
    ]
    totals = ("All", "", *[sum(each["status"] is status for each in entries) for status in fg.Status])
    summary = output.table([("Book", "Kind", *[status.title() for status in fg.Status]), *rows, totals])
    more = "frostgrave show NAME, or frostgrave warhammer show NAME, says what is left to the players."
    parts = sections()
    tally = ", ".join(f"{sum(each.status == status for each in parts)} {status}" for status in STATUSES)
    tally = f"The {len(parts)} sections of the source: {tally}.".replace(" no rules", " with no rules")
    if args.sections:
        summary = "\n".join(_section_lines(parts))
    else:
        tally += " --sections lists them."
    data = {"entries": entries, "sections": [each._asdict() for each in parts]}
    output.emit(args, data, f"{summary}\n\n{tally}\n{more}")


def _section_lines(parts: "list[Section]") -> Iterator[str]:
    for book in dict.fromkeys(each.book for each in parts):
        yield book
        for each in (each for each in parts if each.book == book):
            yield f"  {each.status:<8}  {each.name}"
            yield from textwrap.wrap(each.left, 100, initial_indent=" " * 14, subsequent_indent=" " * 14)
