"""The command that plays many games between two warbands."""

from argparse import Namespace
from typing import Any

import frostgrave_rules as fg
from frostgrave_rules.cli import flags, output
from frostgrave_rules.cli.games import usual_schools
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.cli.progress import progress_bar
from frostgrave_rules.cli.warbands import printable, read_warband
from frostgrave_rules.errors import BadArgument

_FAILED, _INTERRUPTED = 1, 130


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
    from frostgrave_rules.play import jobs, matches

    if len(args.warbands) > 2:
        raise BadArgument(f"a match is between two warbands, not {len(args.warbands)}")
    rules = flags.rules(args)
    given = [read_warband(each, rules) for each in args.warbands]
    a, b = given + [fg.warbands.builtin(school, rules=rules) for school in usual_schools(rules)[len(given) :]]
    settings: dict[str, Any] = {
        "games": matches.USUAL_GAMES if args.games is None else args.games,
        "bots": matches.USUAL_BOT if args.bots is None else args.bots.split(","),
        "rules": rules,
    } | {name: getattr(args, name) for name in ("seed", "scenario", "workers")}
    result: fg.play.Match | fg.play.Comparison
    with progress_bar("games") as progress:
        if args.variant is None:
            result = first = matches.match(a, b, progress=progress, **settings)
        else:
            result = matches.compare(a, read_warband(args.variant, rules), against=b, progress=progress, **settings)
            first = result.first
    data = first.to_dict() | result.to_dict()
    data["rules"] = {"edition": rules.edition, "books": list(rules.books), "options": rules.changed}
    lines = result.explain().split("\n")
    if changed := ", ".join(f"{name}={flags.option_text(value)}" for name, value in rules.changed.items()):
        lines.append(f"Options: {changed}")
    output.emit(args, data, "\n".join(map(printable, lines)))
    return _INTERRUPTED if first.stopped == jobs.INTERRUPTED else _FAILED if first.failures else 0
