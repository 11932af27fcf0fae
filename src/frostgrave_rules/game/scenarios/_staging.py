"""What scenarios share for laying out a table and for dealing with what stands on it."""

from collections.abc import Iterator
from itertools import product
from math import dist, sqrt

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import activations, placing, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import EDGES
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.scenarios import _sites, _visitors
from frostgrave_rules.game.state import Fate, Marker, Piece, Token
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Body, Point

FIERY_SHOT = (Fact.SHOT, Fact.ELEMENTAL, Fact.MAGIC)
_SITE_GRID, _SITES_OFFERED = 1.5, 12


def from_centre(ref: Referee, east: float, north: float, up: float = 0.0) -> Point:
    return Point(ref.centre.x + east, ref.centre.y + north, up)


def square(ref: Referee, inches: float) -> list[Point]:
    """The corners of a square, each so far from the centre."""
    side = inches / sqrt(2)
    return [from_centre(ref, east, north) for north, east in product((-side, side), repeat=2)]


def footing(ref: Referee, at: Point) -> Point:
    """The lowest place there that a figure can stand in. If there is none, terrain makes way."""
    if not (places := space.surfaces(ref.table, at.x, at.y, 0.5, 1.25)):
        _sites.clear(ref, 1, at)
    return places[0] if places else at


def sites(ref: Referee) -> list[Point]:
    """A grid of places at ground level with room for any figure."""
    columns, rows = int(ref.table.width / _SITE_GRID), int(ref.table.depth / _SITE_GRID)
    grid = [Point(x * _SITE_GRID, y * _SITE_GRID) for x, y in product(range(1, columns), range(1, rows))]
    return [at for at in grid if space.fits(ref.table, Body(at, **placing.BIG_BASE))]


def choose_site(ref: Referee, player: int, kind: str, question: str, places: list[Point]) -> Point:
    """One of an even spread of the places. The first is advised."""
    offered = {str(at): at for at in places[:: -(-len(places) // _SITES_OFFERED)]}
    return offered[str(ref.ask(player, kind, question, tuple(offered)))]


def bring(ref: Referee, name: str, near: Point, *tags: str) -> Piece | None:
    if piece := placing.arrive(ref, figure(name, rules=ref.rules), near, source=ref.scenario.name, tags=tags):
        _visitors.meet(ref, piece)
    return piece


def bring_beside(ref: Referee, name: str, token: Token, *tags: str) -> Piece | None:
    guard = placing.new_piece(figure(name, rules=ref.rules), token.at, ref.rules)
    beside = placing.places_round(ref, guard, token.at, guard.radius + treasure.TOKEN_RADIUS, token.at)
    return bring(ref, name, next(beside, token.at), *tags)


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


def award_by_rank(ref: Referee, piece: Piece, deed: str, **experience: int) -> None:
    """Experience for what a wizard, an apprentice or a soldier has done. Any other member counts as a soldier."""
    rank = piece.figure.type.kind.value if is_spellcaster(piece) else "soldier"
    if rank in experience:
        ref.award(piece.side, f"{'a' if rank == 'soldier' else 'the'} {rank} {deed}", experience=experience[rank])


def award_kill(ref: Referee, piece: Piece, by: Piece | None, name: str, experience: int) -> None:
    if by and piece.fate is Fate.FALLEN and piece.figure.type.name == name:
        ref.award(by.side, f"killing a {name.lower()}", once=False, experience=experience)


def is_spellcaster(piece: Piece) -> bool:
    return piece.figure.type.kind in (FigureKind.WIZARD, FigureKind.APPRENTICE)


def members(ref: Referee) -> list[Piece]:
    return [piece for piece in ref.on_table if piece.side is not None and not ref.kit(piece).is_object]


def exposed(ref: Referee) -> list[Piece]:
    """The figures that an attack can reach."""
    return [piece for piece in ref.on_table if Flag.UNTOUCHABLE not in ref.kit(piece).flags]


def starting_edges(ref: Referee) -> tuple[str, ...]:
    """A player who starts in a corner has both of its edges."""
    return tuple([edge for edge in EDGES if any(edge in start for start in ref.edges)])
