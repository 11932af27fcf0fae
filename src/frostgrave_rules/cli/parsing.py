"""argparse, with errors of one line and flags allowed anywhere among the arguments."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn, TypeAlias

from frostgrave_rules._names import unknown
from frostgrave_rules.errors import BadArgument

Subparsers: TypeAlias = "argparse._SubParsersAction[Parser]"


class Parser(argparse.ArgumentParser):
    """Raises `BadArgument` where argparse would print its usage and exit."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **settings)
        self.commands: dict[str, Parser] = {}
        self.deferred: Callable[[Parser, list[str]], None] | None = None
        """What adds its arguments, once it is about to parse these."""
        self._intermixing = False

    def error(self, message: str) -> NoReturn:
        raise BadArgument(f"{message} (see {self.prog} --help)")

    def add_subparsers(self, **settings: Any) -> Any:
        subparsers = super().add_subparsers(**settings)
        self.commands = subparsers.choices
        return subparsers

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if complete := self.deferred:
            self.deferred = None
            complete(self, args)
        if self.commands and args and not args[0].startswith("-") and args[0] not in self.commands:
            raise unknown("command", args[0], self.commands)
        if self.commands or self._intermixing:
            return super().parse_known_args(args, namespace)
        # Plain parsing would end a list of figures at the first flag. Some Pythons call back here to intermix.
        self._intermixing = True
        try:
            namespace, extra = self.parse_known_intermixed_args(args, namespace)
        finally:
            self._intermixing = False
        if extra:
            self.error(f"unrecognized arguments: {' '.join(extra)}")
        return namespace, extra


def command(
    subparsers: Subparsers, name: str, run: Callable[[argparse.Namespace], int | None], summary: str, *, more: str = ""
) -> Parser:
    """Add a command, with `--json`. `run` gives the exit status, or None for 0; `more` ends its help."""
    parser = subparsers.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", epilog=more)
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")
    parser.set_defaults(run=run)
    return parser
