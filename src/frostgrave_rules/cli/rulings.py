"""`check` and `diff`: rulings as tests."""

from argparse import Namespace

import frostgrave_rules as fg
from frostgrave_rules.cli import figures, flags, output
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.errors import BadArgument


def add_commands(subparsers: Subparsers) -> None:
    check = command(subparsers, "check", _check, "run the cases in files and folders")
    check.add_argument("paths", nargs="*", metavar="FILE|FOLDER")
    check.add_argument("--shipped", action="store_true", help="run the cases that come with the package")
    flags.add_rules(check)
    more = "It compares the default rules, or --against FILE, with what the other flags make of them."
    diff = command(subparsers, "diff", _diff, "find where two rulesets give different results", more=more)
    diff.add_argument("paths", nargs="*", metavar="FILE|FOLDER", help="list the cases that change, rather than search")
    diff.add_argument("--against", metavar="FILE", help="the ruleset file to compare with")
    diff.add_argument("--figures", action="append", metavar="LIST", help="whose duels to rank, such as thug,thief")
    diff.add_argument("--top", type=flags.whole, default=10, metavar="N", help="how many matchups to print")
    flags.add_rules(diff)


def _check(args: Namespace) -> int:
    from frostgrave_rules.interpret.cases import ALL_SHIPPED

    if not (args.paths or args.shipped):
        raise BadArgument("name a case file or a folder, or give --shipped")
    report = fg.interpret.check([*args.paths, *ALL_SHIPPED * args.shipped], rules=flags.rules(args))
    failures = [
        {"name": each.name, "source": each.source, "problems": each.problems, "explanation": each.explanation}
        for each in report.verdicts
        if not each.passed
    ]
    output.emit(args, {"passed": report.passed, "failed": report.failed, "failures": failures}, report.explain())
    return 0 if report else 1


def _diff(args: Namespace) -> None:
    if not (args.set or args.rules or args.book or args.edition or args.against):
        raise BadArgument("say what to compare, as in: frostgrave diff --set critical_hits=true")
    first = fg.load_rules(args.against) if args.against else fg.ruleset()
    # --against alone is compared with the default rules; the other flags change it instead.
    second = flags.rules(args, first if args.set or args.book or args.edition else None)
    duellists = figures.side(args.figures, first) if args.figures else None
    found = fg.interpret.diff(first, second, args.paths or None, figures=duellists)
    output.emit(args, found.to_dict(), found.explain(most=max(args.top, 1)))
