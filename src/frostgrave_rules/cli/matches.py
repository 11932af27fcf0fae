"""The command that plays many games between two warbands."""

from argparse import Namespace
from typing import Any

import frostgrave_rules as fg
from frostgrave_rules.cli import flags, output, statuses
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.cli.progress import progress_bar
from frostgrave_rules.cli.warband_files import players, read_warband
from frostgrave_rules.errors import BadArgument


def add_commands(subparsers: Subparsers) -> None:
    parser = command(subparsers, "match", _match, "the odds of winning a game, from many between bots")
    parser.add_argument("warbands", nargs="*", metavar="WARBAND", help="up to two files or schools")
    parser.add_argument("--games", type=flags.whole, metavar="N", help="how many to play")
    parser.add_argument("--bots", metavar="NAME[,NAME]", help="one for both, or one each")
    parser.add_argument("--workers", type=flags.whole, metavar="N", help="how many processes; default: 1")
    parser.add_argument("--scenario", default="Standard", metavar="NAME", help="default: Standard")
    parser.add_argument("--seed", type=flags.whole, metavar="N", help="repeat an earlier run")
    parser.add_argument("--variant", metavar="FILE", help="compare this with the first warband, against the second")
    flags.add_rules(parser)


def _match(args: Namespace) -> int:
    if len(args.warbands) > 2:
        raise BadArgument(f"a match is between two warbands, not {len(args.warbands)}")
    rules = flags.rules(args)
    ours, theirs = players(args.warbands, rules, least=2)
    settings: dict[str, Any] = flags.given(args, "games", "seed", "scenario", "workers") | {"rules": rules}
    settings |= {} if args.bots is None else {"bots": args.bots.split(",")}
    result: fg.play.Match | fg.play.Comparison
    with progress_bar("games") as progress:
        if args.variant is None:
            result = first = fg.play.match(ours, theirs, progress=progress, **settings)
        else:
            variant = read_warband(args.variant, rules)
            result = fg.play.compare(ours, variant, against=theirs, progress=progress, **settings)
            first = result.first
    data = first.to_dict() | result.to_dict() | {"rules": output.rules_record(rules)}
    text = result.explain() + output.options_line(rules.changed)
    output.emit(args, data, "\n".join(output.printable_lines(text)))
    return statuses.of_run(first.stopped, first.failures)
