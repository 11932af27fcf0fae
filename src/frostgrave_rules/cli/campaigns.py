"""The commands that apply a typed report, and that play campaigns."""

import os
from argparse import Namespace
from typing import TYPE_CHECKING

from attrs import asdict

import frostgrave_rules as fg
from frostgrave_rules.cli import flags, output, statuses
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.cli.progress import progress_bar
from frostgrave_rules.cli.sheets import sheet, warband_record
from frostgrave_rules.cli.warband_files import FORMATS, players, read_warband, refuse_to_replace, write_warband
from frostgrave_rules.errors import BadArgument, DiceError

if TYPE_CHECKING:
    from frostgrave_rules.play import Campaign


def add_commands(subparsers: Subparsers) -> None:
    parser = command(subparsers, "after", _after, "apply a game's report to a warband")
    parser.add_argument("warband", metavar="WARBAND", help="a file or a school")
    parser.add_argument("report", metavar="REPORT", help="a TOML file")
    parser.add_argument("--seed", type=flags.whole, metavar="N", help="roll for a report that lists no dice")
    parser.add_argument("--output", metavar="FILE", help="write the new warband to this file")
    parser.add_argument("--to", type=str.lower, choices=FORMATS, help="its format, if its name does not say")
    parser.add_argument("--force", action="store_true", help="let --output replace a file")
    flags.add_rules(parser)
    parser = command(subparsers, "campaign", _campaign, "play a campaign between bots")
    parser.add_argument("warbands", nargs="*", metavar="WARBAND", help="up to four files or schools")
    parser.add_argument("--games", type=flags.whole, metavar="N", help="default: 10")
    parser.add_argument("--bots", metavar="NAME[,NAME...]", help="one for all, or one each")
    parser.add_argument("--scenario", metavar="NAME", help="default: random, with no repeats")
    parser.add_argument("--seed", type=flags.whole, metavar="N", help="repeat an earlier run")
    parser.add_argument("--runs", type=flags.whole, metavar="N", help="play this many campaigns, for their spread")
    parser.add_argument("--workers", type=flags.whole, metavar="N", help="with --runs, how many processes")
    parser.add_argument("--save", metavar="FILE", help="save the campaign, for --resume")
    parser.add_argument("--resume", metavar="FILE", help="play more games of a saved campaign")
    parser.add_argument("--force", action="store_true", help="let --save replace a file")
    flags.add_rules(parser)


def _after(args: Namespace) -> None:
    if args.output is None and (args.force or args.to):
        raise BadArgument("--force and --to go with --output")
    if args.output is not None and os.path.realpath(args.output) == os.path.realpath(args.report):
        raise BadArgument(f"{args.output} is the report, and writing to it would lose what it holds")
    rules = flags.rules(args)
    warband, typed = read_warband(args.warband, rules), fg.load_report(args.report)
    dice = None if args.seed is None else fg.SeededDice(args.seed)
    try:
        ledger = fg.campaign.apply_report(warband, typed, dice=dice, rules=rules)
    except DiceError as error:
        hint = "; list your rolls as dice = [...], or give --seed" * (typed.dice is None)
        raise DiceError(f"{args.report}: {error}{hint}") from None
    if args.output is not None:
        write_warband(ledger.warband, args, rules)
    record = warband_record(ledger.warband, rules)
    data = {"gold": ledger.gold, "experience": ledger.experience, "lines": list(map(asdict, ledger.lines))}
    end = "Nothing was written; --output FILE keeps this." if args.output is None else f"Wrote {args.output}"
    lines = [*output.printable_lines(ledger.explain()), "", *sheet(record), end]
    output.emit(args, data | {"warband": record}, "\n".join(lines))


def _campaign(args: Namespace) -> int:
    _check_flags(args)
    settings = flags.given(args, "games") | ({} if args.bots is None else {"bots": args.bots.split(",")})
    if args.resume is not None:
        with progress_bar("games") as progress:
            return _show(args, fg.play.resume(fg.load(args.resume, fg.play.Campaign), progress=progress, **settings))
    rules = flags.rules(args)
    given = players(args.warbands, rules)
    settings |= flags.given(args, "seed", "scenario", "runs", "workers") | {"rules": rules}
    with progress_bar("games" if args.runs is None else "campaigns") as progress:
        result = (fg.play.campaign if args.runs is None else fg.play.campaigns)(given, progress=progress, **settings)
    if isinstance(result, fg.play.Campaign):
        return _show(args, result)
    output.emit(args, result.to_dict(), "\n".join(output.printable_lines(result.explain())))
    return statuses.of_run(result.stopped, result.failures)


def _check_flags(args: Namespace) -> None:
    """Before any game is played, so that none is wasted."""
    if args.runs is None and args.workers is not None:
        raise BadArgument("--workers goes with --runs, since one campaign's games follow each other")
    if args.runs is not None and flags.given(args, "save", "resume"):
        raise BadArgument("--save and --resume are for one campaign, and cannot go with --runs")
    if args.resume is not None and flags.given(args, "warbands", "seed", "scenario", "rules", "edition", "book", "set"):
        raise BadArgument("a saved campaign keeps its own warbands, seed, scenario and rules")
    if args.save is not None:
        refuse_to_replace(args.save, force=args.force)


def _show(args: Namespace, campaign: "Campaign") -> int:
    if args.save is not None:
        fg.save(campaign, args.save)
    records = [warband_record(each, campaign.rules) for each in campaign.warbands]
    data = {name: getattr(campaign, name) for name in ("games", "seed", "played", "truncated", "unmodelled")}
    data |= {name: [getattr(it, name) for it in campaign.careers] for name in ("wins", "deaths", "restarts")}
    lines = [f"{campaign.games} game{'s' * (campaign.games != 1)}, seed {campaign.seed}"]
    for career, record in zip(campaign.careers, records, strict=True):
        lines += ["", *sheet(record), f"Wins {career.wins}, deaths {career.deaths}, fresh starts {career.restarts}"]
    lines += [f"{campaign.truncated} of the games reached the turn limit."] * bool(campaign.truncated)
    lines += [output.printable(f"Not modelled: {each}") for each in campaign.unmodelled]
    output.emit(args, data | {"warbands": records}, "\n".join(lines))
    return 0
