"""A command for every other public call that rolls dice or gives odds, made from its signature."""

import inspect
import re
from argparse import BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from types import UnionType
from typing import Any, Union, get_args, get_origin

from attrs import fields, has

from frostgrave_rules import warhammer
from frostgrave_rules._names import match
from frostgrave_rules.chance.answers import as_plain
from frostgrave_rules.chance.dice import SeededDice, seed_or_drawn
from frostgrave_rules.cli import flags, output
from frostgrave_rules.cli.parsing import Parser, Subparsers, command
from frostgrave_rules.cli.warhammer import asking, regiments
from frostgrave_rules.cli.warhammer.browsing import words
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.interpret.warhammer_calls import WarhammerCall, calls, makers

_SAMPLING = ("trials", "seed", "precision")
_HELP = f'{regiments.HELP}A wizard or the like is its own arguments: "mastery=2 + constitution=10". Lists take commas.'


def add_commands(subparsers: Subparsers) -> None:
    resolvers = {_name(call): call for call in calls("resolve").values() if "dice" in call.parameters}
    questions = {_name(call): call for call in calls("odds").values()}
    # Most spells wound nobody, and so have no odds.
    resolvers["roll-cast"] = resolvers["cast"]
    for name, call in (resolvers | questions).items():
        if name in subparsers.choices or name == "combat-round":
            continue
        question, resolver = questions.get(name), resolvers.get(name)
        sentence = re.split(r"\.(?:\s|$)", inspect.getdoc((resolver or call).function) or name)[0]
        summary = f"{'odds' if question else 'roll'}: {sentence[0].lower()}{sentence[1:]}"
        parser = command(subparsers, name, partial(_run, call), summary.replace("%", "%%"), more=_HELP)
        _add_arguments(parser, call)
        if question and "trials" in question.arguments:
            asking.add_odds(parser)
        elif question:
            asking.add_rules(parser)
        else:
            parser.add_argument("--seed", type=flags.whole, metavar="N", help="repeat an earlier roll")
            asking.add_rules(parser)


def _name(call: WarhammerCall) -> str:
    """A subpackage's call keeps its prefix if it would hide another."""
    own = call.function.__name__
    name = call.name.replace(".", "_") if own in calls(call.kind) else own
    return name.removeprefix("random_").removesuffix("_test").replace("_", "-")


def _own(call: WarhammerCall) -> list[str]:
    return [name for name in call.arguments if name not in _SAMPLING]


def _add_arguments(parser: Parser, call: WarhammerCall) -> None:
    """Their names in the namespace are set apart from those of the shared flags."""
    for name in _own(call):
        flag, dest, needed = f"--{name.replace('_', '-')}", f"told_{name}", name in call.required
        if name in call.parameters and call.parameters[name].kind is not inspect.Parameter.KEYWORD_ONLY:
            parser.add_argument(dest, metavar=name.upper(), nargs=None if needed else "?")
        elif {*_types(call.hints[name])} <= {bool, type(None)}:
            parser.add_argument(flag, dest=dest, action=BooleanOptionalAction, required=needed)
        else:
            parser.add_argument(flag, dest=dest, metavar=name.upper(), required=needed)


def _types(hint: object) -> tuple[Any, ...]:
    """The members of a union."""
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _is_list(hint: object) -> bool:
    return inspect.isclass(origin := get_origin(hint)) and issubclass(origin, Iterable)


def _read(name: str, text: Any, hint: object, rules: warhammer.Ruleset) -> Any:
    if not isinstance(text, str):
        return text
    types = _types(hint)
    if listed := next(filter(_is_list, types), None):
        return [_read(name, each, get_args(listed)[0], rules) for each in text.split(",") if each.strip()]
    if made := makers(hint):
        if "=" in text.partition("+")[0]:
            return _made(max(made, key=lambda call: call.name != "regiment"), text, rules)
        if warhammer.Regiment in types:
            return regiments.regiment(text, rules)
        if str not in types:
            raise BadArgument(f"give the {name} as {' + '.join(f'{key}=...' for key in made[0].required)}")
    if bool in types:
        return flags.switch(name, text)
    return asking.number(text) if {int, float} & {*types} else text.strip()


def _made(call: WarhammerCall, text: str, rules: warhammer.Ruleset) -> Any:
    given = {}
    for part in text.split("+"):
        spelling, _, value = part.partition("=")
        if (name := match(f"key of a {call.function.__name__}", spelling.strip(), call.arguments)) in given:
            raise BadArgument(f"{name} is given twice")
        given[name] = _read(name, value, call.hints[name], rules)
    if missing := [name for name in call.required if name not in given]:
        raise BadArgument(f"a {call.function.__name__} needs {missing[0]}=")
    return call.make(given, rules=rules)


def _run(call: WarhammerCall, args: Namespace) -> None:
    rules = asking.rules(args)
    texts = {name: getattr(args, f"told_{name}") for name in _own(call)}
    told = {name: _read(name, text, call.hints[name], rules) for name, text in texts.items() if text is not None}
    if call.kind == "resolve":
        _roll(args, partial(call.make, told, rules=rules))
    elif "trials" in call.arguments:
        asking.report(args, partial(call.function, **told), rules)
    else:
        asking.tell(args, call.make(told, rules=rules), rules)


def _roll(args: Namespace, resolve: Callable[..., Any]) -> None:
    seed = seed_or_drawn(args.seed)
    result = resolve(dice=SeededDice(seed))
    parts = _parts(result)
    rows = output.table((name.replace("_", " ").capitalize(), text) for name, text in parts.items())
    text = "\n\n".join(filter(None, [result.explain(), rows, f"Seed {seed}"]))
    plain: Any = as_plain(result)
    output.emit(args, plain | {"events": list(map(str, result.events)), "seed": seed}, text)


def _parts(value: Any) -> dict[str, str]:
    """What a result holds, without its log or whatever is at its default."""
    found: dict[str, str] = {}
    for field in fields(type(value)):
        each = getattr(value, field.name)
        if field.name in ("events", "unmodelled") or each in (field.default, ()):
            continue
        if isinstance(each, warhammer.Regiment):
            found[field.name] = f"{each.models} {each}, {words(as_plain(each.creature.stats))}, {each.weapon.name}"
        elif has(type(each)) and field.name != "stats":
            found |= {name if name not in found else f"{field.name} {name}": it for name, it in _parts(each).items()}
        else:
            found[field.name] = words(dict(each) if isinstance(each, Mapping) else as_plain(each))
    return found
