"""A short list of the casts and uses that are worth a figure's while. The machine drops any that is not legal."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import dist

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.game import activations, looking, moving
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.magic import aiming, checking, compulsions
from frostgrave_rules.game.magic.plays import PLAYS
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.lasting import Repeat
from frostgrave_rules.model.magic import Aim, Category, Magic, Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.casting import CastingFlag
from frostgrave_rules.model.words.table import TableFlag

NEAREST = 2
"""How many targets are listed for each spell or item."""
_IN_COMBAT = frozenset([CastingFlag.CASTS_IN_COMBAT, TableFlag.USED_IN_COMBAT])
_HEALING = ("heal", "restore", "transfer", "heal_by_roll")


@lru_cache(maxsize=1024)
def repertoire(figure: Figure, rules: Ruleset) -> tuple[tuple[Spell | Item, Magic, Action], ...]:
    scrolls = [naming.spell(item.spell, rules.content) for item in figure.of_kind(ItemKind.SCROLL) if item.spell]
    spells = {
        each.id: each for each in [*[known.spell for known in figure.castable], *scrolls] if checking.in_game(each)
    }
    items = {item.id: item for item in figure.carried if item.charges != 0}
    return (
        *[(each, each.magic, Action(ActionKind.CAST, figure=figure.id, what=each.name)) for each in spells.values()],
        *[(it, it.use, Action(ActionKind.USE, figure=figure.id, what=it.name)) for it in items.values() if it.use],
    )


def candidates(ref: Referee, piece: Piece) -> Iterator[Action]:
    if piece.figure.effects and Flag.FURIOUS in ref.kit(piece).flags and (enemy := compulsions.quarry(ref, piece)):
        rush = Action(ActionKind.MOVE, figure=piece.id, target=enemy.id)
        if rush not in moving.candidates(ref, piece):
            yield rush
        return
    known = repertoire(piece.figure, ref.rules)
    if not known:
        return
    in_combat = not _IN_COMBAT.isdisjoint(ref.kit(piece).view.sheet.clauses)
    in_combat = in_combat or any(magic.table.in_combat for _, magic, _ in known)
    if activations.refusal(ref, piece, Cost.FREE if ref.rules.books else Cost.EITHER, in_combat=in_combat):
        return
    can_cast = not activations.refusal(ref, piece, Cost.ACTION, in_combat=in_combat)
    for source, magic, action in known:
        if isinstance(source, Spell) and source.categories == (Category.REACTION,):
            continue
        if can_cast or action.kind is ActionKind.USE or magic.table.as_move:
            yield from ways(Use(ref, piece, source, magic, action))


def ways(use: Use) -> Iterator[Action]:
    """Ways to aim magic whose action so far only names it."""
    play = PLAYS[use.magic.table.play]
    forms = [each.name for each in use.magic.variants] or [use.action.declare]
    for action in (evolve(way, declare=form) if form else way for way in _at_figures(use) for form in forms):
        if play.places is None:
            yield action
        else:
            enemy = next((each.at for each in _nearest(use) if not use.ref.allied(use.piece, each)), use.ref.centre)
            places = dict.fromkeys(play.places(use._replace(action=action), enemy))
            yield from (evolve(action, at=at) if at else action for at in places)
    if play.things:
        yield from play.things(use)


def _nearest(use: Use) -> list[Piece]:
    """Everyone, nearest first, beginning with the user."""
    ref, at, key = use.ref, use.piece.at, f"nearest {use.piece.id}"
    if key not in ref.memo:
        ref.memo[key] = sorted(ref.on_table, key=lambda each: dist(each.at, at))
    found: list[Piece] = ref.memo[key]
    return found


def _at_figures(use: Use) -> Iterator[Action]:
    action, aim = use.action, use.magic.aim
    if aim is Aim.NOBODY:
        yield from _declaring(use)
    elif aim is Aim.SELF:
        yield from (evolve(action, target=each.id) if each is not use.piece else action for each in _drinkers(use))
    elif aiming.is_blast(use) or use.magic.table.line:
        yield from (evolve(action, at=each.at) for each in islice(_targets(use), NEAREST))
    elif use.magic.declares == "spell":
        for each in islice(_targets(use), 1):
            names = [it.spell.name for it in each.figure.spells if checking.in_game(it.spell)]
            barred = [effect.spell for effect in each.figure.effects if effect.lasting.id == use.source.id]
            fresh = [name for name in names if name not in barred]
            yield from (evolve(action, target=each.id, declare=name) for name in fresh[:NEAREST])
    elif not aiming.is_area(use):
        yield from (evolve(action, target=each.id) for each in islice(_targets(use), NEAREST))
    elif aim is Aim.EVERYONE or any(not use.ref.allied(use.piece, each) for each in aiming.caught(use)):
        yield action


def _drinkers(use: Use) -> list[Piece]:
    ref, piece, source = use.ref, use.piece, use.source
    near = []
    if isinstance(source, Item) and source.kind is ItemKind.POTION and Flag.GIVES_POTIONS in ref.kit(piece).flags:
        friends = [each for each in ref.others(piece) if each.side == piece.side]
        near = [each for each in friends if looking.apart(piece, each) <= checking.GIVING_REACH]
    return [each for each in (piece, *near) if _is_worth_it(use, each)]


def _targets(use: Use) -> Iterator[Piece]:
    piece, magic = use.piece, use.magic
    kindly = magic.aim is Aim.FRIEND or magic.table.side in ("friend", "no_rival")
    either, furthest = magic.aim in (Aim.ANY, Aim.PAIR), aiming.reach(use) + 2
    for each in _nearest(use):
        if dist(each.at, piece.at) > furthest:
            return
        suits = (either or use.ref.allied(piece, each) == kindly) and (
            each is not piece or magic.aim in (Aim.FRIEND, Aim.ANY)
        )
        if suits and _is_worth_it(use, each) and aiming.in_reach(use, each):
            yield each


def _is_worth_it(use: Use, piece: Piece) -> bool:
    magic, figure, lasting = use.magic, piece.figure, use.magic.lasting
    if lasting and lasting.repeat is not Repeat.STACK and any(each.lasting.id == lasting.id for each in figure.effects):
        return False
    if magic.will_at_most is not None and use.ref.kit(piece).view.value(Stat.WILL) > magic.will_at_most:
        return False
    if magic.declares == "effect":
        return any(each.lasting.magic for each in figure.effects)
    if magic.deeds and magic.deeds[0].do in _HEALING and figure.health >= starting_health(figure, use.ref.rules):
        return figure.poisoned and use.ref.rules.options.healing_cures_the_unhurt
    return not (magic.table.play == "hurry" and piece.activated) and aiming.fits(use.ref, magic, piece)


def _declaring(use: Use) -> Iterator[Action]:
    """For a soldier, the dearest; for a spell, the first ones of the nearest spellcaster on the side that it is for."""
    magic, piece = use.magic, use.piece
    if magic.declares == "soldier":
        yield evolve(use.action, declare=_dearest_soldier(magic, use.ref.rules))
    elif magic.declares == "spell":
        hostile = magic.table.side == "enemy"
        casters = [each for each in _nearest(use) if (each.side != piece.side) == hostile]
        names = dict.fromkeys(
            it.spell.name for each in casters for it in each.figure.spells if checking.in_game(it.spell)
        )
        yield from (evolve(use.action, declare=name) for name in islice(names, NEAREST))
    else:
        yield use.action


@lru_cache(maxsize=64)
def _dearest_soldier(magic: Magic, rules: Ruleset) -> str:
    soldiers = [each for each in rules.content.figures if each.kind is FigureKind.SOLDIER]
    return max(soldiers, key=lambda each: (f"self:{each.key}" not in magic.spares, each.cost or 0)).name
