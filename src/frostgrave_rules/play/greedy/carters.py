"""The bot has no use for a cargo transport on the table, so it takes it off before it can be lost."""

from collections.abc import Iterator
from math import dist

from frostgrave_rules.chance.choices import Answer, Decision
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.play.greedy import errands, worth
from frostgrave_rules.table.terrain import Point

_GIVING_UP = 6
"""After this turn a transport is taken to be stuck."""
_TOO_FAR, _A_HAIR = 6.0, 0.05
_INLAND = {"south": (0, 1), "north": (0, -1), "west": (1, 0), "east": (-1, 0)}
_ASLANT = {
    "south": ("south_east", "south_west"),
    "north": ("north_east", "north_west"),
    "west": ("south_west", "north_west"),
    "east": ("south_east", "north_east"),
}


def _cart(ref: Referee, side: int | None) -> Marker | None:
    return next((each for each in ref.marked("transport") if each.player == side), None)


def _ways_out(ref: Referee, at: Point) -> tuple[str, ...]:
    if not ref.exits or ref.scenario.doorways(ref):
        return ()
    inches = {"south": at.y, "north": ref.table.depth - at.y, "west": at.x, "east": ref.table.width - at.x}
    edge = min(ref.exits, key=inches.__getitem__)
    return (edge, *_ASLANT[edge]) if inches[edge] < _TOO_FAR else ()


def orders(ref: Referee, piece: Piece) -> Iterator[Action]:
    """The nearest soldier with no errand pushes."""
    cart = _cart(ref, piece.side) if ref.turn <= _GIVING_UP else None
    if not (cart and (at := cart.at) and (ways := _ways_out(ref, at))):
        return
    ours = [each for each in ref.on_table if each.side == piece.side and each.member and not worth.is_caster(each)]
    idle = [each for each in ours if not (each.figure.treasure or ref.foes(each) or errands.errand(ref, each))]
    if idle and min(idle, key=lambda each: dist(each.at, at)).id == piece.id:
        yield from (Action(ActionKind.SPECIAL, figure=piece.id, what=f"push {way}", target=cart.id) for way in ways)
        (x, y), inches = _INLAND[ways[0]], cart.radius + piece.radius + _A_HAIR
        behind = Point(at.x + x * inches, at.y + y * inches)  # from the edge's side it has no room to follow
        if dist(piece.at, behind) > _A_HAIR:
            yield Action(ActionKind.MOVE, figure=piece.id, at=behind)


def steer(ref: Referee, decision: Decision) -> Answer:
    """One that moves by itself heads for the edge. The furthest move each way is listed first."""
    cart = _cart(ref, decision.player)
    ways = _ways_out(ref, cart.at) if cart and cart.at else ()
    return next((it for way in ways for it in decision.answers if str(it).split()[0] == way), decision.advice)
