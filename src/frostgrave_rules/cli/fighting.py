"""The commands for hand-to-hand odds: duel, fight, brawl and matrix."""

import sys
from argparse import ArgumentTypeError, Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

import frostgrave_rules as fg
from frostgrave_rules._names import LONGEST_NAME, match
from frostgrave_rules.catalog import naming
from frostgrave_rules.cli import figures, flags, output
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.items import ItemKind

if TYPE_CHECKING:
    from frostgrave_rules.odds import MatrixOdds

_CHARGING = "the attacker has just moved into combat"
_PICTURES = ("png", "svg", "pdf")


def add_commands(subparsers: Subparsers) -> None:
    for name, summary in [("duel", "odds of a fight to the finish"), ("fight", "odds of one exchange of blows")]:
        pair = command(subparsers, name, partial(_pair, name), summary, more=figures.HELP)
        pair.add_argument("attacker", metavar="ATTACKER")
        pair.add_argument("defender", metavar="DEFENDER")
        pair.add_argument(
            "--support", type=_support, default=(0, 0), metavar="A[,D]", help="each side's supporting figures"
        )
        pair.add_argument("--charging", action="store_true", help=_CHARGING)
        pair.add_argument("--weapon", metavar="NAME", help="the weapon in the attacker's hand")
        flags.add_odds(pair)

    brawl = command(subparsers, "brawl", _brawl, "odds of two sides fighting to the finish", more=figures.HELP)
    brawl.add_argument("sides", nargs="+", metavar="SIDE", help='two lists, such as "knight, thief" "3x thug"')
    brawl.add_argument("--vs", nargs="+", metavar="FIGURE", help="the defenders; all before it are then attackers")
    brawl.add_argument("--charging", action="store_true", help=_CHARGING)
    flags.add_odds(brawl)

    matrix = command(subparsers, "matrix", _matrix, "odds of every duel among some figures", more=figures.HELP)
    matrix.add_argument("figures", nargs="*", metavar="FIGURE", help="default: every soldier and creature")
    matrix.add_argument("--csv", action="store_true", help="print the chance that each row beats each column as CSV")
    matrix.add_argument("--plot", type=Path, metavar="FILE", help="also draw a heat map: .png, .svg or .pdf")
    flags.add_odds(matrix)


def _support(text: str) -> tuple[int, ...]:
    counts = [flags.whole(count) for count in text.split(",")]
    if len(counts) > 2:
        raise ArgumentTypeError("give the attacker's supporters, or both sides' as in 2,1")
    return (*counts, 0)[:2]


def _pair(question: str, args: Namespace) -> None:
    rules = flags.rules(args)
    attacker = figures.build(figures.recipe(args.attacker, rules).plus("weapon", args.weapon), rules)
    if args.weapon and naming.item(args.weapon, rules.content).kind is ItemKind.MISSILE:
        raise BadArgument(f"--weapon must be a melee weapon, not {args.weapon}")
    defender = figures.figure(args.defender, rules)
    call = partial(getattr(fg.odds, question), attacker, defender, support=args.support, charging=args.charging)
    output.report(args, output.ask(args, call, rules), rules)


def _brawl(args: Namespace) -> None:
    rules = flags.rules(args)
    if not args.vs and len(args.sides) != 2:
        raise BadArgument('a brawl needs two sides, as in "knight, thief" "3x thug" or knight thief --vs thug thug')
    ours, theirs = (args.sides, args.vs) if args.vs else (args.sides[:1], args.sides[1:])
    attackers, defenders = figures.side(ours, rules), figures.side(theirs, rules)
    call = partial(fg.odds.brawl, attackers, defenders, charging=args.charging)
    output.report(args, output.ask(args, call, rules), rules)


def _matrix(args: Namespace) -> None:
    rules = flags.rules(args)
    if args.csv and args.json:
        raise BadArgument("give --csv or --json, not both")
    if args.plot:
        _check_picture(args.plot)
    listed = [_labelled(text, rules) for text in figures.listed(args.figures)]
    answer = cast("MatrixOdds", output.ask(args, partial(fg.odds.matrix, listed or None), rules, unit="duels"))
    if args.plot:
        _draw(answer, args.plot)
    if args.csv:
        _print_csv(answer)
    else:
        output.report(args, answer, rules)


def _labelled(text: str, rules: fg.Ruleset) -> fg.Figure:
    """A figure with extras is named as it was typed, so that its row can be told from the plain one's."""
    recipe = figures.recipe(text, rules)
    unnamed = recipe.extras and not recipe.given("called")
    return figures.build(recipe.plus("called", text[:LONGEST_NAME] if unnamed else None), rules)


def _print_csv(answer: "MatrixOdds") -> None:
    rows = [[name, *row] for name, row in zip(answer.names, answer.attacker_wins.tolist(), strict=True)]
    output.print_csv([["attacker", *answer.names], *rows])
    # CSV has no room for these, and they must not be lost.
    if answer.trials:
        print(f"{answer.trials:,} trials, seed {answer.seed}", file=sys.stderr)
    for rule in answer.unmodelled:
        print(f"Not modelled: {rule}", file=sys.stderr)


def _check_picture(path: Path) -> None:
    """Before the run, which may be long."""
    from importlib.util import find_spec

    match("picture format", path.suffix[1:], _PICTURES)
    if not path.parent.is_dir():
        raise BadArgument(f"cannot write {path}: there is no folder {path.parent}")
    if not find_spec("matplotlib"):
        raise BadArgument("--plot needs matplotlib: install frostgrave-rules with its plot extra")


def _draw(answer: "MatrixOdds", path: Path) -> None:
    import matplotlib

    matplotlib.use("agg")  # no window, so no display is needed
    from matplotlib import pyplot

    answer.plot()
    try:
        pyplot.savefig(path, dpi=150, bbox_inches="tight", format=match("picture format", path.suffix[1:], _PICTURES))
    finally:
        pyplot.close()
