"""Pushing a transport, driving one, and loading it."""

from collections.abc import Iterator
from math import ceil, dist

from attrs import evolve

from frostgrave_rules.game import activations, bounds, looking, placing
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.engaging import FORCING_REACH
from frostgrave_rules.game.modules.transports import carts
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.words.supplies import SupplyQuantity
from frostgrave_rules.table import space
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point

MOST_PUSHES = 2
STAY = "stay"
_STEP = 0.5


def _on(at: Point, way: str, inches: float) -> Point:
    east, north, _ = looking.EIGHT_WAYS[way]
    return at._replace(x=round(at.x + inches * east, 9), y=round(at.y + inches * north, 9))


def _can_go(ref: Referee, cart: Marker, way: str, inches: float, pusher: str = "") -> bool:
    steps = ceil(inches / _STEP)
    places = [_on(carts.place_of(cart), way, inches * (step + 1) / steps) for step in range(steps)]
    if is_off_table(ref, end := places[-1]) and (
        bounds.edge_beyond(ref, end) not in ref.exits or ref.scenario.doorways(ref)
    ):
        return False
    return all(carts.has_room(ref, cart, at, pusher) for at in places)


def _go(ref: Referee, cart: Marker, way: str, inches: float) -> None:
    at = _on(carts.place_of(cart), way, inches)
    if is_off_table(ref, at):
        carts.secure(ref, cart)
        carts.take_away(ref, cart, "leaves the table")
        return
    ref.change_marker(cart.id, at=at)
    ref.tell(cart.id, f"rolls to {at}", "move")
    for token in carts.treasure_on(ref, cart):
        ref.change_token(token.id, at=at)


def _pushed(cart: Marker) -> str:
    return f"pushed {cart.id}"


def _can_follow(ref: Referee, piece: Piece, at: Point) -> bool:
    """It walks along with the transport, and so keeps out of any enemy's reach."""
    there = evolve(piece, at=at)
    slid = space.slide(ref.table, piece.body, looking.heading(piece.at, at), dist(piece.at, at))
    clear = dist(slid, at) < 1e-6 and placing.can_stand(ref, piece, at)
    return clear and all(looking.apart(there, each) > FORCING_REACH for each in ref.enemies(piece))


def pushes(ref: Referee, piece: Piece, cart: Marker) -> Iterator[str]:
    done = sum(each.turn_tags.count(_pushed(cart)) for each in ref.pieces.values())
    if done >= MOST_PUSHES or not ref.kit(piece).move or activations.refusal(ref, piece, Cost.MOVE):
        return
    inches = carts.fitted(ref, cart, SupplyQuantity.PUSHED) / 2
    for way in (way for way in looking.EIGHT_WAYS if _can_go(ref, cart, way, inches, piece.id)):
        if is_off_table(ref, _on(carts.place_of(cart), way, inches)) or _can_follow(
            ref, piece, _on(piece.at, way, inches)
        ):
            yield way


def push(ref: Referee, piece: Piece, cart: Marker, way: str) -> None:
    inches = carts.fitted(ref, cart, SupplyQuantity.PUSHED) / 2
    activations.spend(ref, piece, Cost.MOVE, moved=True)
    piece = ref.change(piece.id, moves=piece.moves + 1, turn_tags=(*piece.turn_tags, _pushed(cart)))
    legs = [Leg(piece.at, _on(piece.at, way, inches), inches, "walk")]
    if any(hooks.cuts_move_short(ref, piece, legs, 1) for hooks in ref.hooked("cuts_move_short")):
        return  # it is a move like any other, so the pusher can slip
    _go(ref, cart, way, inches)
    if any(each.id == cart.id for each in ref.markers):
        placing.place(ref, piece, _on(piece.at, way, inches))
        placing.came_to_rest(ref, piece.id, "push")


def drive(ref: Referee, cart: Marker) -> None:
    """One that moves by itself, by whole inches."""
    reach = range(carts.fitted(ref, cart, SupplyQuantity.DRIVES), 0, -1)
    moves = {f"{way} {far}": (way, far) for way in looking.EIGHT_WAYS for far in reach if _can_go(ref, cart, way, far)}
    if (
        moves
        and (answer := ref.ask(carts.owner_of(cart), "drive", f"where does {cart.id} go?", (STAY, *moves))) != STAY
    ):
        _go(ref, cart, *moves[str(answer)])


def load(ref: Referee, piece: Piece, cart: Marker) -> None:
    activations.spend(ref, piece, Cost.ACTION)
    token = ref.carried_by(piece)[-1]
    piece = ref.change(piece.id, figure=evolve(piece.figure, treasure=piece.figure.treasure - 1))
    ref.change_token(token.id, carrier="", at=cart.at, held=carts.stowed(cart))
    ref.tell(piece, f"loads {token.id} onto {cart.id}", "treasure")
    ref.emit("dropped", piece, token)
