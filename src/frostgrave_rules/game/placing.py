"""Putting figures in places: arrivals, falls, pushes, and finding room."""

from collections.abc import Iterable, Iterator
from itertools import count
from math import atan2, cos, dist, hypot, sin, tau
from typing import Any

from attrs import evolve

from frostgrave_rules.game import gaps, harm, looking
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.kits import interned, kit_of
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.resolve.hazards import falling
from frostgrave_rules.table import sight, space
from frostgrave_rules.table.terrain import Body, Point

BIG_BASE = {"radius": 0.8, "height": 2.0}
BRINK = 1.0
"""A figure nearer than this to an edge falls if it is pushed that far towards it."""
_SLACK = 1e-6
_ROUND = 24
_WIDEST_SEARCH = 12.0


def new_piece(figure: Figure, at: Point, rules: Ruleset, **more: Any) -> Piece:
    figure = interned(figure)
    size: dict[str, Any] = BIG_BASE if Flag.BIG in kit_of(figure, rules).flags else {}
    return Piece(figure=figure, at=at, **size | more)


def is_vacant(ref: Referee, piece: Piece, at: Point) -> bool:
    """Whether no other figure is in the way of this one's standing there."""
    x, y, z = at
    for other in ref.on_table:
        if (
            hypot(other.at[0] - x, other.at[1] - y) < other.radius + piece.radius - _SLACK
            and -piece.height < z - other.at[2] < other.height
            and other.figure.id != piece.figure.id
        ):
            return False
    return True


def can_stand(ref: Referee, piece: Piece, at: Point) -> bool:
    body = Body(at, piece.radius, piece.height)
    return is_vacant(ref, piece, at) and space.fits(ref.table, body) and space.supported(ref.table, body)


def room_for(ref: Referee, piece: Piece, near: Point, within: float = _WIDEST_SEARCH) -> Point | None:
    if can_stand(ref, piece, near):
        return near
    others = [other.body for other in ref.others(piece)]
    return space.room_near(ref.table, Body(near, piece.radius, piece.height), others, within=within)


def places_round(ref: Referee, piece: Piece, centre: Point, inches: float, start: Point) -> Iterator[Point]:
    """The places so far from a point where a figure can stand in sight of it, those nearest to `start` first."""
    first = atan2(start.y - centre.y, start.x - centre.x)
    for step in range(_ROUND):
        angle = first + tau / _ROUND * ((step + 1) // 2) * (1 if step % 2 else -1)
        for level in dict.fromkeys((start.z, centre.z)):
            at = Point(centre.x + inches * cos(angle), centre.y + inches * sin(angle), level)
            if abs(level - centre.z) < piece.height and can_stand(ref, piece, at) and _in_view(ref, piece, at, centre):
                yield at


def _in_view(ref: Referee, piece: Piece, at: Point, centre: Point) -> bool:
    return sight.sees(ref.table, Body(at, piece.radius, piece.height), Body(centre, 0.0, piece.height))


def contact_with(ref: Referee, piece: Piece, other: Piece) -> Point | None:
    """The nearest place in which a figure would touch another."""
    return next(places_round(ref, piece, other.at, piece.radius + other.radius, piece.at), None)


def arrive(ref: Referee, figure: Figure, near: Point, *, side: int | None = None, **more: Any) -> Piece | None:
    """Bring a new figure onto the table, at or near a point. None if there is no room for it."""
    names = {piece.figure.name for piece in ref.pieces.values()}
    name = next(name for number in count(1) if (name := figure.name + f" {number}" * (number > 1)) not in names)
    figure = evolve(figure, id=ref.next_id(figure.type.id.partition(":")[2]), name=name)
    piece = new_piece(figure, near, ref.rules, **{"side": side, "owner": side} | more)
    if (at := room_for(ref, piece, near)) is None:
        ref.tell(piece, "finds no room to appear")
        return None
    ref.list_unmodelled(gaps.of_figure(figure))
    ref.tell(piece, f"appears at {at}", "arrival")
    return ref.put(evolve(piece, at=at))


def arrive_together(ref: Referee, figures: Iterable[Figure], near: Point, **more: Any) -> list[Piece]:
    """Several creatures, each touching the one before where there is room."""
    arrived: list[Piece] = []
    for figure in figures:
        beside = contact_with(ref, new_piece(figure, near, ref.rules), arrived[-1]) if arrived else None
        arrived += filter(None, [arrive(ref, figure, beside or near, **more)])
    return arrived


def place(ref: Referee, piece: Piece, at: Point) -> Piece:
    """Move a figure and its treasure, and nothing more."""
    for token in ref.carried_by(piece) if piece.figure.treasure else ():
        ref.change_token(token.id, at=at)
    return ref.change(piece.id, at=at)


def come_down(ref: Referee, piece: Piece, by: Piece | None = None) -> None:
    """A figure that has been put somewhere drops to whatever is below it, and is hurt by a long drop."""
    piece = ref[piece.id]
    landing = space.landing(ref.table, piece.body)
    inches = round(piece.at.z - landing.z, 6)
    piece = place(ref, piece, room_for(ref, piece, landing) or landing)
    if inches > 0:
        suffer_fall(ref, piece, inches, by)


def suffer_fall(ref: Referee, piece: Piece, inches: float, by: Piece | None = None) -> None:
    harmful = inches >= ref.rules.options.harmful_fall
    if harmful and any(hooks.breaks_fall(ref, piece) for hooks in ref.hooked("breaks_fall")):
        return
    harm.update(ref, falling(ref.chance, ref.rules, ref.who(piece), ref.felt(ref[piece.id]), inches)[0], by)


def settle_all(ref: Referee, by: Piece | None = None) -> None:
    """After the terrain has changed, whatever has lost its footing falls, and whatever is walled in steps out."""
    for id in [piece.id for piece in ref.on_table]:
        body = ref[id].body
        if ref.playing(id) and not (space.fits(ref.table, body) and space.supported(ref.table, body)):
            come_down(ref, ref[id], by)
            came_to_rest(ref, id, "fall")
    for token in ref.tokens:
        if token.loose:
            ref.change_token(token.id, at=harm.resting_place(ref, token.at))


def came_to_rest(ref: Referee, id: str, how: str) -> None:
    if ref[id].fate is Fate.PLAYING:
        ref.emit("moved", ref[id], how)


def _is_gone(ref: Referee, piece: Piece) -> bool:
    rolls = [each.dice for each in ref.named_rolls() if each.who.id == piece.id]
    return MutationFlag.GONE_ON_ONE in ref.kit(piece).flags and rolls[-1:] == [(1,)]


def shove(
    ref: Referee,
    piece: Piece,
    direction: Heading,
    inches: float,
    *,
    over: float = 0.0,
    by: Piece | None = None,
    willing: bool = False,
) -> None:
    """Move a figure straight until terrain or the table's edge stops it. It may then fall."""
    for hooks in () if willing else ref.hooked("gives_way"):
        if not (inches := hooks.gives_way(ref, ref[piece.id], inches)):
            return
    piece = ref[piece.id]
    if piece.figure.mutations and _is_gone(ref, piece):
        return
    end = space.slide(ref.table, piece.body, direction, inches, over=over)
    if inches >= BRINK and not _is_over_a_drop(ref, piece, end):
        # The inch to an edge is measured from the base, so the centre may have further to go.
        beyond = space.slide(ref.table, piece.body, direction, BRINK + piece.radius - 2 * TOUCHING, over=over)
        end = beyond if inches < BRINK + piece.radius and _is_over_a_drop(ref, piece, beyond) else end
    end = short_of_barriers(ref, piece, end)
    moved = dist(piece.at, end)
    while moved > 0 and not is_vacant(ref, piece, end):
        moved = max(moved - 0.1, 0)
        end = space.slide(ref.table, piece.body, direction, moved, over=over)
    ref.tell(piece, f'is moved {moved:.1f}" to {end}', "move")
    if moved:
        come_down(ref, place(ref, piece, end), by)
    if ref.playing(piece.id):
        ref.emit("shoved", ref[piece.id], looking.along(piece.at, direction, inches), by)


def _is_over_a_drop(ref: Referee, piece: Piece, at: Point) -> bool:
    return at.z > space.STEP and at.z - space.landing(ref.table, Body(at, piece.radius, piece.height)).z > space.STEP


def short_of_barriers(ref: Referee, piece: Piece, end: Point) -> Point:
    """As much of a straight move as stays out of the circles that bar a figure."""
    barriers = [each for hooks in ref.hooked("barriers") for each in hooks.barriers(ref, piece)]
    parts = [part for centre, radius in barriers if (part := entry(piece.at, end, centre, radius)) is not None]
    return between(piece.at, end, min(parts)) if parts else end


def entry(start: Point, end: Point, centre: Point, radius: float) -> float | None:
    """How far along a line it first gets within `radius` of a point. From inside, only moving closer counts."""
    dx, dy, dz = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    ox, oy, oz = start[0] - centre[0], start[1] - centre[1], start[2] - centre[2]
    closing = -(dx * ox + dy * oy + dz * oz)
    if closing <= _SLACK:
        return None
    length, outside = dx * dx + dy * dy + dz * dz, ox * ox + oy * oy + oz * oz - radius * radius
    if outside <= 0:
        return 0.0
    depth = closing * closing - length * outside
    part = (closing - depth**0.5) / length if depth > _SLACK else 2.0
    return min(part, 1.0) if part <= 1 + _SLACK else None


def between(start: Point, end: Point, part: float) -> Point:
    (x, y, z), (x2, y2, z2) = start, end
    return end if part == 1 else Point(x + (x2 - x) * part, y + (y2 - y) * part, z + (z2 - z) * part)


def away_from(piece: Piece, other: Piece) -> Heading:
    return looking.heading(other.at, piece.at)
