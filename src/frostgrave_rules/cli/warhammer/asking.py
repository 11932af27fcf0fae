"""The flags that Warhammer's commands share, and how they answer."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from frostgrave_rules import warhammer
from frostgrave_rules._names import match
from frostgrave_rules.cli import flags, output
from frostgrave_rules.cli.progress import progress_bar
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.warhammer import data

if TYPE_CHECKING:
    from frostgrave_rules.chance.answers import Odds


def add_rules(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument("--rules", metavar="FILE", help="a ruleset file, such as one with your book's Attack Chart")
    group.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="an option or a lost value; repeatable; see frostgrave warhammer list options",
    )


def add_odds(parser: ArgumentParser) -> None:
    flags.add_sampling(parser)
    add_rules(parser)


def rules(args: Namespace) -> warhammer.Ruleset:
    base = warhammer.load_rules(args.rules) if args.rules else warhammer.ruleset()
    known, lost = data.read("options"), data.read("lost")
    given: dict[str, Any] = {}
    for setting in args.set:
        spelling, equals, text = setting.partition("=")
        name = match("option or lost value", spelling, [*known, *lost])
        if not equals:
            raise BadArgument(f"--set needs a value, as in --set {name}=VALUE")
        if name in given:
            raise BadArgument(f"{name} is given twice")
        is_switch = name in known and isinstance(known[name]["values"][0], bool)
        given[name] = flags.switch(name, text) if is_switch else number(text) if name in lost else text.strip()
    options: dict[str, Any] = dict(base.options) | {name: it for name, it in given.items() if name in known}
    values = dict(base.values) | {name: it for name, it in given.items() if name in lost}
    return warhammer.ruleset(attack_chart=base.attack_chart, values=values, **options)


def number(text: str) -> Any:
    """What cannot be read stays text, for whatever takes it to refuse in its own words."""
    try:
        return flags.whole(text)
    except ArgumentTypeError:
        try:
            return float(text)
        except ValueError:
            return text.strip()


def report(args: Namespace, question: Callable[..., "Odds"], rules: warhammer.Ruleset) -> None:
    """Put a question with the flags of `add_odds`, and print the answer."""
    with progress_bar("trials") as progress:
        answer = question(rules=rules, trials=args.trials, seed=args.seed, precision=args.precision, progress=progress)
    tell(args, answer, rules)


def tell(args: Namespace, answer: "Odds", rules: warhammer.Ruleset) -> None:
    """Print an answer with the rules that it used."""
    used = {"options": dict(rules.options), "values": dict(rules.values), "attack_chart": rules.attack_chart}
    changed = output.options_line(dict((*rules.options, *rules.values)))
    output.emit(args, answer.to_dict() | {"rules": used}, answer.explain() + changed)
