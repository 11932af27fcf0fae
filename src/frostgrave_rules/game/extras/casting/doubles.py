"""A second self: a skin that a mutant sheds, or an illusion of it. Either counts as a soldier."""

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.game import arriving
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.model.arming import with_best_weapon
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.mutations import PART
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import starting_health, stat_line

_ARMS = (ItemKind.MELEE, ItemKind.MISSILE, ItemKind.ARMOUR, ItemKind.SHIELD, ItemKind.QUIVER)
_PLAY = "double"


def _double(use: Use, done: Done) -> None:
    ref, piece, table = use.ref, use.ref[use.piece.id], use.magic.table
    under = naming.lasting(table.under, ref.rules.content)[0]
    if table.per_warband and any(it.owner == piece.owner and on.lasting == under for it, on in effects.in_play(ref)):
        return
    copy = _copy(piece.figure, ref.rules)
    copy = _likeness(copy, ref.rules) if effects.grants(under, Flag.ILLUSION) else copy
    copy = with_best_weapon(lay(copy, new_effect(under, done.roll, caster=piece.id), ref.rules))
    copy = evolve(copy, health=starting_health(copy, ref.rules))
    arriving.appear(ref, copy, piece.at, side=piece.side, summoner=piece.id, source=use.kind)


def _is_copied(item: Item) -> bool:
    doubles = item.use is not None and item.use.table.play == _PLAY
    return item.kind in _ARMS or (item.family == PART and not doubles)


def _copy(figure: Figure, rules: Ruleset) -> Figure:
    if figure.type.kind in (FigureKind.WIZARD, FigureKind.APPRENTICE):  # its stats are its own, whatever its type
        plain = next(each for each in rules.content.figures if each.kind is FigureKind.SOLDIER and not each.traits)
        figure = evolve(figure, type=plain, traits=(*figure.type.traits, *figure.traits), school=None)
    return evolve(
        figure,
        gear=tuple(filter(_is_copied, figure.gear)),
        items=tuple(filter(_is_copied, figure.items)),
        spells=(),
        effects=tuple([each for each in figure.effects if each.lasting.stays and not each.lasting.magic]),
        poisoned=False,
        treasure=0,
        permanent=False,
    )


def _likeness(figure: Figure, rules: Ruleset) -> Figure:
    """It has the stats that the body and its armour come to, and none of their powers."""
    stats = stat_line(evolve(figure, health=starting_health(figure, rules), in_hand=""), rules)
    gear = tuple([each for each in figure.gear if each.family != PART])
    arms = tuple([each for each in figure.items if each.kind not in (ItemKind.ARMOUR, ItemKind.SHIELD)])
    return evolve(figure, stats=stats, gear=gear, items=arms, mutations=(), injuries=(), effects=())


PLAYS = {_PLAY: Play(_double)}
