"""The command that shows, checks and converts a warband."""

import io
import sys
from argparse import Namespace

import frostgrave_rules as fg
from frostgrave_rules.cli import flags, output
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.cli.sheets import sheet, warband_record
from frostgrave_rules.cli.warband_files import FORMATS, converted, read_warband, write_warband
from frostgrave_rules.errors import BadArgument


def add_commands(subparsers: Subparsers) -> None:
    parser = command(subparsers, "warband", _warband, "show, check or convert a warband")
    parser.add_argument("file", nargs="?", metavar="FILE", help="TOML, JSON or Warband Keeper's; or a school's name")
    parser.add_argument(
        "--random", type=flags.whole, metavar="SEED", help="a random one, of that school if one is named"
    )
    parser.add_argument("--check", action="store_true", help="exit with 1 if it has problems")
    parser.add_argument("--output", metavar="FILE", help="write it to this file")
    parser.add_argument("--to", type=str.lower, choices=FORMATS, help="the format; without --output, print the file")
    parser.add_argument("--force", action="store_true", help="let --output replace a file")
    flags.add_rules(parser)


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
        write_warband(warband, args, rules)
    if args.to and args.output is None:
        _print_file(converted(warband, args.to, rules))
    else:
        output.emit(args, record, "\n".join(sheet(record)) + (f"\nWrote {args.output}" if args.output else ""))
    return int(args.check and bool(record["problems"]))


def _print_file(text: str) -> None:
    """Always in UTF-8: a console's own encoding could lose a name's letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)
