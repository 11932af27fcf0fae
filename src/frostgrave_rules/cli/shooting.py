"""The commands for odds at a distance: shoot and cast."""

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import Any

import frostgrave_rules as fg
from frostgrave_rules.catalog import naming
from frostgrave_rules.cli import figures, flags, output
from frostgrave_rules.cli.parsing import Subparsers, command
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.items import ItemKind

_SIGHT = ("cover", "intervening", "hasty", "distance")
_USUAL_POINTS = 6


def add_commands(subparsers: Subparsers) -> None:
    shoot = command(subparsers, "shoot", _shoot, "odds of a shot, or of a volley", more=figures.HELP)
    shoot.add_argument("shooters", nargs="+", metavar="SHOOTER", help='several, or "3x archer", make a volley')
    shoot.add_argument("target", metavar="TARGET")
    shoot.add_argument("--turns", type=flags.whole, metavar="N", help="a volley: each shoots once a turn for N turns")
    shoot.add_argument("--weapon", metavar="NAME", help="which bow or crossbow, if it has several")
    shoot.add_argument(
        "--ammunition", metavar="KIND", help="a magic arrow's name; or plain, to keep back a prepared one"
    )
    _add_sight(shoot)
    flags.add_odds(shoot)

    cast = command(subparsers, "cast", _cast, "odds of a spell", more=figures.HELP)
    cast.add_argument("caster", metavar="CASTER", help="a wizard or apprentice given no spells is taken to know it")
    cast.add_argument("spell", metavar="SPELL")
    cast.add_argument("targets", nargs="*", default=[], metavar="TARGET")
    cast.add_argument("--school", metavar="NAME", help="the caster's school; default: the spell's own")
    cast.add_argument("--empower", type=flags.whole, metavar="N", help="spend up to N points to save a failure")
    cast.add_argument(
        "--empowerment",
        action="store_true",
        help=f"print what each point buys instead, up to --empower or {_USUAL_POINTS}",
    )
    cast.add_argument("--declare", metavar="NAME", help="the weapon, spell, effect or form that the caster names")
    cast.add_argument("--out-of-game", action="store_true", default=None, help="cast it before or after a game")
    _add_sight(cast)
    flags.add_odds(cast)


def _add_sight(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the shot")
    group.add_argument("--cover", metavar="KIND", help="none, light or heavy")
    group.add_argument("--intervening", type=flags.whole, metavar="N", help="pieces of terrain and figures between")
    group.add_argument("--hasty", action="store_true", default=None, help="it has moved in this activation")
    group.add_argument("--distance", type=float, metavar="INCHES", help="range is checked only if this is given")
    group.add_argument(
        "--in-combat-with", action="append", metavar="FIGURES", help="the others in the target's combat; repeatable"
    )


def _refuse(args: Namespace, what: str, *names: str) -> None:
    """A flag that cannot count must not seem to."""
    if given := flags.given(args, *names):
        raise BadArgument(f"{what} does not take --{next(iter(given)).replace('_', '-')}")


def _shoot(args: Namespace) -> None:
    rules = flags.rules(args)
    recipes = [figures.recipe(text, rules) for text in figures.listed(args.shooters)]
    shooters, target = [figures.build(recipe, rules) for recipe in recipes], figures.figure(args.target, rules)
    chosen = [_chosen_missile(recipe, shooter, rules) for recipe, shooter in zip(recipes, shooters, strict=True)]
    call: partial[Any]
    if len(shooters) > 1 or args.turns is not None:
        _refuse(args, "a volley", "weapon", "ammunition", "in_combat_with")
        if any(chosen):
            raise BadArgument("a volley cannot choose among a shooter's missile weapons: give it only one")
        call = partial(fg.odds.volley, shooters, target, **flags.given(args, "turns", *_SIGHT))
    else:
        situation = flags.given(args, "weapon", "ammunition", *_SIGHT) | _combat(args, rules)
        situation.setdefault("weapon", chosen[0])
        call = partial(fg.odds.shoot, shooters[0], target, **situation)
    output.report(args, output.ask(args, call, rules), rules)


def _chosen_missile(recipe: figures.Recipe, shooter: fg.Figure, rules: fg.Ruleset) -> str | None:
    """What `weapon=` picks from several missile weapons. The figure itself remembers only its melee weapon."""
    if len(shooter.missiles) < 2:
        return None
    named = recipe.given("weapon")
    return next((name for name in named if naming.item(name, rules.content).range is not None), None)


def _combat(args: Namespace, rules: fg.Ruleset) -> dict[str, Any]:
    return {"in_combat_with": figures.side(args.in_combat_with or (), rules)}


def _cast(args: Namespace) -> None:
    rules = flags.rules(args)
    spell = naming.spell(args.spell, rules.content)
    caster, notes = _caster(figures.recipe(args.caster, rules).plus("school", args.school), spell, rules)
    answer = _empowerment(args, caster, spell, rules) if args.empowerment else _attempt(args, caster, spell, rules)
    output.report(args, answer, rules, notes=notes)


def _attempt(args: Namespace, caster: fg.Figure, spell: fg.Spell, rules: fg.Ruleset) -> "fg.odds.Odds":
    targets = figures.side(args.targets, rules)
    situation = flags.given(args, "empower", "declare", "out_of_game", *_SIGHT) | _combat(args, rules)
    situation |= {"target": targets[0]} if len(targets) == 1 else {"targets": targets}
    return output.ask(args, partial(fg.odds.cast, caster, spell, **situation), rules)


def _empowerment(args: Namespace, caster: fg.Figure, spell: fg.Spell, rules: fg.Ruleset) -> "fg.odds.Odds":
    _refuse(args, "--empowerment", "trials", "precision", "declare", "out_of_game", "in_combat_with", *_SIGHT)
    if args.targets:
        raise BadArgument("--empowerment is about the Casting Roll alone, and takes no target")
    most = _USUAL_POINTS if args.empower is None else args.empower
    return fg.odds.empowerment(caster, spell, most=most, rules=rules, choices=flags.choices(args))


def _caster(recipe: figures.Recipe, spell: fg.Spell, rules: fg.Ruleset) -> tuple[fg.Figure, list[str]]:
    """The caster, and what was assumed about it."""
    caster = figures.build(recipe, rules)
    has_scroll = any(scroll.spell == spell.name for scroll in caster.of_kind(ItemKind.SCROLL))
    if caster.spells or has_scroll or caster.type.kind not in (FigureKind.WIZARD, FigureKind.APPRENTICE):
        return caster, []
    school = caster.school.name if caster.school else spell.school
    caster = figures.build(recipe.plus("school", None if caster.school else school).plus("spell", spell.id), rules)
    whose = f"the {school} school's" if recipe.given("school") else f"its own school's ({school})"
    return caster, [f"{caster} is taken to know {spell} at {whose} casting number, {caster.spells[0].casting_number}."]
