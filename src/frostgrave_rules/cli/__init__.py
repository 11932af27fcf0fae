"""The `frostgrave` command: arguments in, text or JSON out. It holds no rules.

Each family of commands is a module with `add_commands(subparsers)`, and imports anything slow only when it runs.
"""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from frostgrave_rules import __version__
from frostgrave_rules.cli.parsing import Parser
from frostgrave_rules.cli.statuses import BAD_INPUT, INTERRUPTED, PIPE_CLOSED
from frostgrave_rules.errors import RulesError

__all__ = ["main"]

_FAMILIES = "fighting shooting browsing coverage warbands games matches campaigns rulings warhammer"


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status: 0, 1 where a check fails, or 2 for bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console can show every character
    try:
        status = _run(argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (RulesError, OSError) as error:
        print(f"frostgrave: {error}", file=sys.stderr)
        return BAD_INPUT
    return status


def _run(argv: Sequence[str] | None) -> int:
    arguments = sys.argv[1:] if argv is None else list(argv)
    parser = _parser(arguments[0] if arguments else None)
    try:
        args = parser.parse_args(arguments)
    except SystemExit:  # --help and --version; errors are raised as BadArgument
        return 0
    if args.run is None:
        parser.error(f"give a command: {', '.join(parser.commands)}")
    return args.run(args) or 0


def _parser(command: str | None) -> Parser:
    """It has the families up to the one with this command, or else all of them."""
    parser = Parser(
        prog="frostgrave",
        description="Odds and rules for the Frostgrave skirmish game.",
        epilog="Try: frostgrave duel knight barbarian",
    )
    parser.add_argument("--version", action="version", version=f"frostgrave {__version__}")
    parser.set_defaults(run=None)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for family in _FAMILIES.split():
        import_module(f"{__name__}.{family}").add_commands(subparsers)
        if command in parser.commands:
            break
    return parser
