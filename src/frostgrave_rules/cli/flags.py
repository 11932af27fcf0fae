"""The flags that several commands share, and the values that they take."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

import frostgrave_rules as fg
from frostgrave_rules import _typed
from frostgrave_rules._names import match
from frostgrave_rules._typed import switch as switch
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.options import OPTIONS


def whole(text: str) -> int:
    """A whole number, for argparse."""
    try:
        return _typed.whole(text)
    except BadArgument as error:
        raise ArgumentTypeError(str(error)) from None


def add_rules(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument("--rules", metavar="FILE", help="a ruleset file, to which the other flags add")
    group.add_argument("--edition", help="2e, the default; 1e; or ghost, for Ghost Archipelago")
    group.add_argument(
        "--book",
        action="append",
        default=[],
        metavar="NAME",
        help="add a supplement, all, or a pack's .toml file; repeatable",
    )
    group.add_argument(
        "--set", action="append", default=[], metavar="OPTION=VALUE", help="repeatable; see frostgrave list options"
    )


def books_named(names: list[str]) -> list[str]:
    return [fg.load_pack(name) if name.lower().endswith(".toml") else name for name in names]


def rules(args: Namespace, base: fg.Ruleset | None = None) -> fg.Ruleset:
    """The ruleset that `add_rules`' flags make of `base`, or of the default."""
    base = fg.load_rules(args.rules) if args.rules else base or fg.ruleset()
    return fg.ruleset(
        args.edition or base.edition, books=[*base.books, *books_named(args.book)], **base.changed | options(args)
    )


def options(args: Namespace) -> dict[str, Any]:
    """What `--set` gives, under the options' proper names."""
    found: dict[str, Any] = {}
    for setting in args.set:
        spelling, equals, text = setting.partition("=")
        name = match("option", spelling, OPTIONS)
        if not equals:
            raise BadArgument(f"--set needs a value, as in --set {name}={option_text(OPTIONS[name].default)}")
        if name in found:
            raise BadArgument(f"the option {name} is given twice")
        found[name] = _option_value(name, text.strip())
    return found


def option_text(value: object) -> str:
    """An option's value as `--set` takes it."""
    if value is None:
        return "none"
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def _option_value(name: str, text: str) -> object:
    """What cannot be read stays text, for the option to refuse in its own words."""
    default = OPTIONS[name].default
    if isinstance(default, bool):
        return switch(name, text)
    if isinstance(default, str):
        return text
    if text.lower() in ("none", "null"):
        return None
    try:
        return json.loads(text) if text.startswith("[") else whole(text)
    except (ArgumentTypeError, ValueError, RecursionError):
        return text


def add_odds(parser: ArgumentParser) -> None:
    """The flags of every question about odds, those of the rules included."""
    parser.add_argument("--spend", action="store_true", help="spend one-use items whenever that helps a roll")
    add_sampling(parser)
    add_rules(parser)


def add_sampling(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("Monte Carlo (the default is exact)")
    group.add_argument("--trials", type=whole, metavar="N", help="play this many trials, such as 1e6")
    group.add_argument("--precision", type=float, metavar="P", help="play until chances are within P, such as 0.001")
    group.add_argument("--seed", type=whole, metavar="N", help="repeat an earlier run")


def given(args: Namespace, *names: str) -> dict[str, Any]:
    """The flags that were given, so that the library's defaults hold for the rest."""
    return {name: getattr(args, name) for name in names if getattr(args, name) not in (None, [])}


def choices(args: Namespace) -> fg.Choices | None:
    """What `--spend` asks for."""
    return fg.Advised() if args.spend else None
