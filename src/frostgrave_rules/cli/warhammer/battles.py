"""The odds of a volley, a round of combat and a fight."""

from argparse import ArgumentTypeError, Namespace
from functools import partial
from typing import Any

from frostgrave_rules import warhammer
from frostgrave_rules._names import match
from frostgrave_rules.cli import flags
from frostgrave_rules.cli.parsing import Parser, Subparsers, command
from frostgrave_rules.cli.warhammer import asking
from frostgrave_rules.cli.warhammer.regiments import HELP, regiment

_FLANKED = {"attacker": (True, False), "defender": (False, True), "both": (True, True), "neither": (False, False)}


def add_commands(subparsers: Subparsers) -> None:
    shoot = command(subparsers, "shoot", _shoot, "the wounds from a volley", more=HELP)
    _add_sides(shoot, "SHOOTERS", "TARGET")
    shoot.add_argument("--range", "--distance", type=float, required=True, metavar="INCHES")
    shoot.add_argument("--shots", type=flags.whole, metavar="N", help="the models that shoot, if not the front rank")
    shoot.add_argument("--cover", default="none", help="soft or hard")
    shoot.add_argument("--moved", action="store_true", help="the shooters have moved")
    shoot.add_argument("--charged", action="store_true", help="they are being charged")
    shoot.add_argument("--critical", action="store_true", help="they try for Critical Hits")
    shoot.add_argument("--dark", action="store_true", help="the target is unlit")
    shoot.add_argument("--near-unit", default="no", metavar="HOW", help="for an individual: within_5 or touching")
    shoot.add_argument("--in-combat-with", metavar="REGIMENT", help="whom the target is fighting")
    one_round = command(subparsers, "round", _round, "the odds of a round of combat", more=HELP)
    fight = command(subparsers, "fight", _fight, "the odds of a fight until one side is beaten", more=HELP)
    for parser in (one_round, fight):
        _add_sides(parser, "ATTACKERS", "DEFENDERS")
        parser.add_argument("--charging", action="store_true", help="the attackers charge")
        parser.add_argument("--countercharging", action="store_true", help="the defenders charge back")
        parser.add_argument("--flanked", default="neither", metavar="SIDE", help="attacker, defender or both")
        parser.add_argument("--contact", type=_counts, metavar="N[,M]", help="the models of each that can fight")
        parser.add_argument("--night", action="store_true", help="it is not daylight")
    fight.add_argument("--tested", action="store_true", help="both have passed any Fear and Terror tests")
    for parser in (shoot, one_round, fight):
        asking.add_odds(parser)


def _add_sides(parser: Parser, first: str, second: str) -> None:
    parser.add_argument("first", metavar=first)
    parser.add_argument("second", metavar=second)
    parser.add_argument("--models", type=_counts, metavar="N[,M]", help="of the first; the second has as many, or M")
    parser.add_argument("--weapon", metavar="NAME", help="the first's")


def _counts(text: str) -> tuple[int, ...]:
    if text.count(",") > 1:
        raise ArgumentTypeError("give one number, or two with a comma between them")
    return tuple(map(flags.whole, text.split(",")))


def _sides(args: Namespace, rules: warhammer.Ruleset, **arms: str | None) -> list[warhammer.Regiment]:
    first, second = (*(args.models or ()), None, None)[:2]
    more: dict[str, Any] = {"models": first, **arms}
    return [regiment(args.first, rules, **more), regiment(args.second, rules, first or 1, models=second)]


def _shoot(args: Namespace) -> None:
    rules = asking.rules(args)
    told = {
        name: getattr(args, name) for name in ("shots", "cover", "moved", "charged", "critical", "dark", "near_unit")
    }
    if args.in_combat_with is not None:
        told["in_combat_with"] = regiment(args.in_combat_with, rules)
    sides = _sides(args, rules, missile=args.weapon)
    asking.report(args, partial(warhammer.odds.shoot, *sides, distance=args.range, **told), rules)


def _round(args: Namespace) -> None:
    _combat(args, warhammer.odds.combat_round)


def _fight(args: Namespace) -> None:
    _combat(args, partial(warhammer.odds.fight, tested=args.tested))


def _combat(args: Namespace, question: Any) -> None:
    rules = asking.rules(args)
    told = {
        "charging": args.charging,
        "countercharging": args.countercharging,
        "flanked": _FLANKED[match("side", args.flanked, _FLANKED)],
        "contact": args.contact and (args.contact[0], args.contact[-1]),
        "daylight": not args.night,
    }
    asking.report(args, partial(question, *_sides(args, rules, weapon=args.weapon), **told), rules)
