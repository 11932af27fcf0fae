"""Abilities that take a figure or its treasure somewhere else at a stroke."""

from collections.abc import Iterator
from math import dist

from attrs import evolve

from frostgrave_rules.game import activations, bounds, engaging, harm, knacks, looking, placing, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import motion
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.table.terrain import Point

JOIN, SWAP = "teleport to", "change places"


def _recall(use: Use, done: Done) -> None:
    ref, breaks_on = use.ref, use.magic.table.fades_on
    harm.drop_treasure(ref, use.piece)
    ref.tell(use.piece, "leaves the table", "move")
    harm.remove(ref, ref[use.piece.id], Fate.LEFT)
    if breaks_on and breaks_on[0] <= ref.roll(use.piece, f"roll for {use.source}") <= breaks_on[1]:
        assert isinstance(use.source, Item)
        ref.tell(use.piece, f"loses its {use.source}", "item_ruined")
        harm.update(ref, replacing(ref[use.piece.id].figure, use.source, None))


def _check_secure(use: Use) -> None:
    ref, piece = use.ref, use.piece
    if not piece.figure.treasure:
        raise use.refusal(f"{piece} carries no treasure")
    doors = ref.scenario.doorways(ref)
    near = [edge for edge in ref.exits if bounds.inward(ref, edge, piece.at) <= piece.radius + TOUCHING]
    if not any(edge not in doors or dist(doors[edge], piece.at) <= 1 + piece.radius for edge in near):
        raise use.refusal(f"{piece} is not touching an edge that it could leave by")


def _secure(use: Use, done: Done) -> None:
    treasure.secure(use.ref, use.ref[use.piece.id], most=1)


def _check_lurk(use: Use) -> None:
    ref, piece, at = use.ref, use.piece, use.at
    if piece.figure.treasure:
        raise use.refusal(f"{piece} is carrying treasure")
    for there in (piece, evolve(piece, at=at)):
        for enemy in ref.enemies(piece):
            if not ref.kit(enemy).is_object and looking.sees(ref, enemy, there):
                raise use.refusal(f"{enemy} can see {there.at}")
    motion.check_peaceful(use, piece, at)
    motion.check_standing(use, piece, at)


def _by_treasure(use: Use, enemy: Point) -> Iterator[Point]:
    return (token.at for token in use.ref.tokens if token.loose and dist(token.at, use.piece.at) > 1)


def _either(use: Use) -> tuple[Play, Use]:
    """With a target, its first deed moves that token. Without, its second moves the user."""
    name, deed = ("fetch", use.magic.deeds[0]) if use.action.target else ("leap", use.magic.deeds[1])
    return motion.PLAYS[name], use._replace(magic=evolve(use.magic, deeds=(deed,)))


def _check_shift(use: Use) -> None:
    play, use = _either(use)
    play.check(use)


def _shift(use: Use, done: Done) -> None:
    play, use = _either(use)
    play.perform(use, done)


def _shifts(use: Use, enemy: Point) -> Iterator[Point]:
    yield motion.towards(use.piece.at, enemy, use.magic.deeds[1].inches or 0.0)


PLAYS = {
    "recall": Play(_recall),
    "secure": Play(_secure, _check_secure),
    "lurk": Play(motion.PLAYS["teleport"].perform, _check_lurk, _by_treasure),
    "shift": Play(_shift, _check_shift, _shifts, motion.PLAYS["fetch"].things),
}


class Teleports(Hooks):
    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        wizard, twinned = piece.figure.type.kind is FigureKind.WIZARD, knacks.ready(ref, piece, TableFlag.TWINNED)
        if not (wizard or twinned) or activations.refusal(ref, piece, Cost.ACTION):
            return
        for friend in [each for each in ref.others(piece) if each.side == piece.side]:
            if wizard and knacks.ready(ref, friend, TableFlag.BEACON) and placing.contact_with(ref, piece, friend):
                yield Action(ActionKind.SPECIAL, figure=piece.id, what=JOIN, target=friend.id)
            laden = piece.figure.treasure or friend.figure.treasure
            if twinned and not laden and knacks.ready(ref, friend, TableFlag.TWINNED):
                yield Action(ActionKind.SPECIAL, figure=piece.id, what=SWAP, target=friend.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        friend = ref[action.target]
        activations.spend(ref, piece, Cost.ACTION)
        if action.what == JOIN:
            word, moves = TableFlag.BEACON, {piece.id: placing.contact_with(ref, piece, friend) or friend.at}
        else:
            word, moves = TableFlag.TWINNED, {piece.id: friend.at, friend.id: piece.at}
        for bearer in (friend,) if action.what == JOIN else (piece, friend):
            active = knacks.ready(ref, bearer, word)
            assert active
            knacks.spend(ref, bearer, active)
        for id, at in moves.items():
            ref.tell(placing.place(ref, ref[id], at), f"is moved to {at}", "move")
        for id in moves:
            placing.come_down(ref, ref[id])
            engaging.land(ref, id)
