"""The crack in which the players move the terrain."""

from collections.abc import Iterator
from itertools import product
from math import cos, dist, hypot, radians, sin

from attrs import evolve

from frostgrave_rules.game import bounds, placing
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.modules import displacing
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import choose_place
from frostgrave_rules.table.blocks import block_of
from frostgrave_rules.table.terrain import Point, Shape, Terrain

ROUNDS, FURTHEST = 2, 10
_GRID = 2
_OFFSETS = sorted(
    (each for each in product(range(-FURTHEST, FURTHEST + 1, _GRID), repeat=2) if hypot(*each) <= FURTHEST),
    key=lambda each: hypot(*each),
)


def _outline(part: Terrain) -> list[Point]:
    """A cylinder's is the square round it."""
    long, wide = part.length / 2, (part.length if part.shape is Shape.CYLINDER else part.width) / 2
    c, s = cos(radians(part.angle)), sin(radians(part.angle))
    corners = (long, wide), (-long, wide), (-long, -wide), (long, -wide)
    return [Point(part.at.x + x * c - y * s, part.at.y + x * s + y * c) for x, y in corners]


def _overlap(one: Terrain, other: Terrain) -> bool:
    if dist(one.at[:2], other.at[:2]) > one.length + one.width + other.length + other.width:
        return False
    outlines = _outline(one), _outline(other)
    for angle in map(radians, (one.angle, one.angle + 90, other.angle, other.angle + 90)):
        ours, theirs = [[at.x * cos(angle) + at.y * sin(angle) for at in outline] for outline in outlines]
        if max(ours) <= min(theirs) or max(theirs) <= min(ours):
            return False
    return True


def _pieces(ref: Referee) -> dict[str, list[Terrain]]:
    """Parts that share a name, or overlap, are one piece. What a spell or a rule has put down is none."""
    fixed = [part for marker in ref.markers for part in marker.terrain]
    groups: list[list[Terrain]] = []
    for part in [each for each in ref.table.terrain if each not in fixed]:
        joined = [it for it in groups if any((part.name and part.name == x.name) or _overlap(part, x) for x in it)]
        groups = [*[it for it in groups if it not in joined], [*[x for it in joined for x in it], part]]
    return {f"{parts[0].name or parts[0].kind} at {parts[0].at}": parts for parts in groups}


def _shifted(at: Point, start: Point, end: Point) -> Point:
    return Point(at.x + end.x - start.x, at.y + end.y - start.y, at.z)


def _places(ref: Referee, parts: list[Terrain]) -> Iterator[Point]:
    """Where the first part can go, beginning with where it is."""
    start, rest = parts[0].at, [each for each in ref.table.terrain if each not in parts]
    yield start
    for east, north in _OFFSETS[1:]:
        end = Point(start.x + east, start.y + north, start.z)
        moved = [evolve(each, at=_shifted(each.at, start, end)) for each in parts]
        inside = not any(is_off_table(ref, at) for each in moved for at in _outline(each))
        if inside and not any(_overlap(one, other) for one, other in product(moved, rest)):
            yield end


def _move(ref: Referee, parts: list[Terrain], end: Point) -> None:
    def is_on(at: Point, radius: float) -> bool:
        return any(block_of(each).covers(at.x, at.y, radius if at.z else 0.0) for each in parts)

    start = parts[0].at
    terrain = [evolve(it, at=_shifted(it.at, start, end)) if it in parts else it for it in ref.table.terrain]
    ref.table = evolve(ref.table, terrain=tuple(terrain))
    ref.forget()
    riders = [each for each in ref.on_table if is_on(each.at, each.radius)]
    for piece in riders:
        placing.place(ref, piece, bounds.on_the_table(ref, _shifted(piece.at, start, end), 0.0))
    for token in [each for each in ref.tokens if each.loose and is_on(each.at, 0.0)]:
        displacing.put_token(ref, token.id, _shifted(token.at, start, end))
    for piece in [each for each in ref.on_table if each.id not in [rider.id for rider in riders]]:
        if not placing.is_vacant(ref, piece, piece.at):
            displacing.put_down(ref, piece, piece.at)
    placing.settle_all(ref)


def drift(ref: Referee) -> None:
    unmoved = _pieces(ref)
    with displacing.all_at_once(ref):
        for player in ref.order[::-1] * ROUNDS:
            if unmoved:
                name = str(ref.ask(player, "terrain", "which piece of terrain moves?", tuple(unmoved)))
                parts = unmoved.pop(name)
                end = choose_place(ref, player, f"where does the {name} go?", _places(ref, parts))
                if end != parts[0].at:
                    ref.tell(player, f"moves the {name} to {end}")
                    _move(ref, parts, end)
