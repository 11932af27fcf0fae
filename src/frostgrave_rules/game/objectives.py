"""Special actions at markers, and treasure that has to be freed."""

from collections.abc import Iterator
from math import dist

from frostgrave_rules.game import activations, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.table.terrain import Point


def touches(piece: Piece, marker: Marker) -> bool:
    assert marker.at
    near = dist(piece.at[:2], marker.at[:2]) <= piece.radius + marker.radius + TOUCHING
    return near and abs(piece.at.z - marker.at.z) < piece.height


def offer(ref: Referee, piece: Piece, what: str, target: str = "", cost: Cost = Cost.ACTION) -> Iterator[Action]:
    """A special action, if the figure can pay for it."""
    if not activations.refusal(ref, piece, cost):
        yield Action(ActionKind.SPECIAL, figure=piece.id, what=what, target=target)


def offer_at_held_treasure(ref: Referee, piece: Piece, what: str) -> Iterator[Action]:
    for token in ref.tokens:
        if token.held and treasure.touches(piece, token):
            yield from offer(ref, piece, what, token.id)


def release(ref: Referee) -> None:
    for token in ref.tokens:
        if token.held:
            ref.change_token(token.id, held="")
            ref.tell(token.id, f"is no longer {token.held}", "treasure")


def release_to(ref: Referee, piece: Piece, id: str) -> None:
    """Free a token, which the figure may then pick up at no cost."""
    release(ref)
    piece, token = ref[piece.id], ref.token(id)
    assert token
    if not treasure.cannot_take(ref, piece, token) and ref.ask(piece, "pick_up", f"Pick up {id}?", (True, False)):
        treasure.grasp(ref, piece, token)


def offers_at(ref: Referee, piece: Piece, kind: str, what: str) -> Iterator[Action]:
    for marker in ref.marked(kind):
        if touches(piece, marker):
            yield from offer(ref, piece, what, marker.id)


def aimed_at(ref: Referee, action: Action) -> Marker:
    return next(each for each in ref.markers if each.id == action.target)


def site(marker: Marker) -> Point:
    assert marker.at
    return marker.at
