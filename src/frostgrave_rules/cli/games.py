"""The commands that play a game and replay one."""

import os
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

import frostgrave_rules as fg
from frostgrave_rules.chance.dice import seed_or_drawn
from frostgrave_rules.cli import flags, output
from frostgrave_rules.cli.output import printable
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.cli.warband_files import players
from frostgrave_rules.errors import BadArgument, DiceError, FormatError, RuleViolation

if TYPE_CHECKING:
    from frostgrave_rules.game import State
    from frostgrave_rules.play import Record


def add_commands(subparsers: Subparsers) -> None:
    parser = command(subparsers, "play", _play, "play a whole game between bots")
    _add_game(parser)
    parser.add_argument("--record", metavar="FILE", help="save the game, for replay")
    _add_views(parser)
    parser = command(subparsers, "replay", _replay, "replay a recorded game")
    parser.add_argument("file", metavar="FILE", help="what play --record wrote")
    _add_views(parser)


def _add_game(parser: ArgumentParser) -> None:
    """The arguments that `_game_settings` reads."""
    parser.add_argument("warbands", nargs="*", metavar="WARBAND", help="up to four files or schools")
    parser.add_argument("--scenario", default="Standard", metavar="NAME", help="default: Standard")
    parser.add_argument("--bots", default="greedy", metavar="NAME[,NAME...]", help="one for all, or one each")
    parser.add_argument("--table", metavar="FILE", help="default: ruins made from the seed")
    parser.add_argument("--corners", action="store_true", help="start in corners, not along edges")
    parser.add_argument("--seed", type=flags.whole, metavar="N", help="repeat an earlier run")
    flags.add_rules(parser)


def _add_views(parser: ArgumentParser) -> None:
    parser.add_argument("--log", action="store_true", help="print everything that happened")
    parser.add_argument("--svg", metavar="FILE", help="draw the table as the game ended")
    parser.add_argument("--turn", type=flags.whole, metavar="N", help="with --svg, draw the end of this turn instead")


def _game_settings(args: Namespace) -> dict[str, Any]:
    """The arguments of `play.game`."""
    rules = flags.rules(args)
    return {
        "warbands": players(args.warbands, rules),
        "seed": seed_or_drawn(args.seed),
        "bots": args.bots.split(","),
        "scenario": args.scenario,
        "table": None if args.table is None else fg.load_table(args.table),
        "corners": args.corners,
        "rules": rules,
    }


def _check_files(args: Namespace, read: list[str | None], written: list[str | None]) -> None:
    if args.turn is not None and args.svg is None:
        raise BadArgument("--turn goes with --svg")
    taken = [os.path.realpath(path) for path in read if path and os.path.isfile(path)]  # noqa: PTH113
    for path in filter(None, written):
        if os.path.realpath(path) in taken:
            raise BadArgument(f"{path} is named twice, and writing to it would lose what it holds")
        taken.append(os.path.realpath(path))


def _play(args: Namespace) -> None:
    _check_files(args, [*args.warbands, args.table, args.rules], [args.record, args.svg])
    settings = _game_settings(args)
    record = fg.play.game(**settings)
    if args.record is not None:
        fg.save(record, args.record)
    _show(args, record, {"seed": settings["seed"]})


def _replay(args: Namespace) -> None:
    _check_files(args, [args.file], [args.svg])
    record = fg.load(args.file, fg.play.Record)
    try:
        _show(args, record, {})
    except (DiceError, RuleViolation) as error:
        raise FormatError(f"{args.file}: {error}") from None


def _show(args: Namespace, record: "Record", more: dict[str, Any]) -> None:
    log = output.printable_lines(record.log()) if args.log else []
    state = record.final
    if args.svg is not None:
        from frostgrave_rules.storage.writing import write_atomically

        write_atomically(args.svg, fg.game.svg(state if args.turn is None else _after(record, args.turn)))
    outcome = state.outcome
    data = {
        "scenario": state.scenario,
        "warbands": [warband.name for warband in state.warbands],
        "turns": state.turn,
        "treasure": [sum(it.secured_by == player for it in state.tokens) for player in range(len(state.warbands))],
        "winner": outcome.winner if outcome else None,
        "truncated": bool(outcome and outcome.truncated),
        "over": state.over,
        "steps": len(record.steps),
        "unmodelled": state.unmodelled,
    } | more
    if args.log:
        output.emit(args, data | {"log": log}, "\n".join([*log, "", _summary(state, data)]))
    else:
        output.emit(args, data, _summary(state, data))


def _after(record: "Record", turn: int) -> "State":
    if not 0 <= turn <= record.final.turn:
        raise BadArgument(f"--turn must be from 0 to {record.final.turn}, the last of this game")
    return [state for state in record.states() if state.turn <= turn][-1]


def _summary(state: "State", data: dict[str, Any]) -> str:
    from frostgrave_rules.game.state import COLOURS, Fate

    rows: list[tuple[object, ...]] = [("", "Warband", "Treasure", "Fallen")]
    for player, name in enumerate(data["warbands"]):
        fallen = sum(each.fate is Fate.FALLEN for each in state.pieces if each.member and each.owner == player)
        rows.append((COLOURS[player], printable(name), data["treasure"][player], fallen))
    if state.outcome is None:
        verdict = "The game is not over."
    else:
        nobody = "Over" if state.rules.options.solo else "A draw"
        winner = nobody if state.outcome.winner is None else f"{COLOURS[state.outcome.winner]} wins"
        verdict = f"{'No result' if state.outcome.truncated else winner}: {state.outcome.why}."
    seed = f", seed {data['seed']}" if "seed" in data else ""
    lines = [f"{state.scenario}: {state.turn} turn{'s' * (state.turn != 1)}{seed}", "", output.table(rows), "", verdict]
    return "\n".join(lines + [printable(f"Not modelled: {each}") for each in state.unmodelled])
