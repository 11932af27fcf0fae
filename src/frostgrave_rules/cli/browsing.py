"""The commands that look things up: list and show."""

from argparse import Namespace
from typing import Any

import frostgrave_rules as fg
from frostgrave_rules._names import checked_key, key, unknown
from frostgrave_rules.catalog import mutations, naming
from frostgrave_rules.catalog.rulesets import is_mutation, shelves
from frostgrave_rules.cli import figures, flags, output, records
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.options import OPTIONS


def add_commands(subparsers: Subparsers) -> None:
    listing = command(subparsers, "list", _list, "list the entries of a kind, or the options")
    listing.add_argument("kind", nargs="?", metavar="KIND", help="such as soldiers, spells, items, effects or options")
    show = command(subparsers, "show", _show, "show an entry, option, table or figure with extras", more=figures.HELP)
    show.add_argument("name", nargs="+", metavar="NAME")
    for parser in (listing, show):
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
        output.emit(args, {"entries": options}, output.table(rows, widest=40))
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
