"""Treasure that is thrown or sent, to a point or at a figure."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import activations, combat, harm, looking, treasure
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.magic import aiming
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.resolve.aiming import pick_victim
from frostgrave_rules.table import paths
from frostgrave_rules.table.terrain import Point


def _check(use: Use) -> None:
    ref, piece, id = use.ref, use.piece, use.action.target
    if bool(id) == (use.action.at is not None):
        raise BadArgument(f"{use.source} needs either a target or a point, given as at")
    if not ref.carried_by(piece):
        raise use.refusal(f"{piece} carries no treasure")
    if id:
        combat.check_in_sights(ref, piece, combat.target_of(ref, use.action, use.source.name), use.source.name)
    if id or use.magic.table.in_sight:
        aiming.check_reach(use, ref[id] if id else use.at)
    elif not paths.can_leap(ref.table, piece.body, use.at, aiming.reach(use) + piece.radius):
        raise use.refusal(f'no throw of {use.magic.range:g}" reaches {use.at}')


def _let_fly(use: Use, to: Piece | None) -> Token:
    ref, piece = use.ref, use.ref[use.piece.id]
    token = ref.carried_by(piece)[-1]
    piece = ref.change(piece.id, figure=evolve(piece.figure, treasure=piece.figure.treasure - 1))
    harm.let_go(ref, piece, token, to.at if to else use.at)
    return ref.token(token.id) or token


def _hurl(use: Use, done: Done) -> None:
    ref, table, struck = use.ref, use.magic.table, None
    if use.action.target:
        crowd = looking.combat_of(ref, use.subject)
        struck = crowd[pick_victim(ref.chance, ref.who(use.piece), [ref.who(each) for each in crowd])]
    _let_fly(use, struck)
    if struck:
        harm.attack(ref, struck, table.attack, use.source.name, table.facts, origin=use.piece.body, by=use.piece)


def _send(use: Use, done: Done) -> None:
    token = _let_fly(use, use.subject if use.action.target else None)
    if use.action.target and treasure.has_hands_for(use.ref, use.subject):
        treasure.take(use.ref, use.subject, token)
    activations.finish(use.ref, use.piece)


def _back(use: Use, enemy: Point) -> Iterator[Point]:
    yield looking.along(use.piece.at, looking.heading(enemy, use.piece.at), use.magic.range or 0)


def _at_figures(use: Use) -> Iterator[Action]:
    others = use.ref.others(use.piece) if use.piece.figure.treasure else ()
    yield from (evolve(use.action, target=each.id) for each in others if aiming.in_reach(use, each))


PLAYS = {"hurl": Play(_hurl, _check, _back, _at_figures), "convey": Play(_send, _check, _back, _at_figures)}
