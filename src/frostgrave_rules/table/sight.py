"""Line of sight, cover and intervening terrain."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot

from frostgrave_rules.table.blocks import EPS, Block, Index, Span, cross_circle, scene_of
from frostgrave_rules.table.terrain import Body, Point, Table, TerrainKind

# Shares of a figure's height and of its base's radius.
HEAD, CHEST, WAIST = 0.9, 0.7, 0.5
ROWS = (HEAD, CHEST, WAIST, 0.3, 0.1)
COLUMNS = (0.0, -0.6, 0.6)
MOSTLY = 12
"""How many of those 15 points are hidden when a figure is almost completely obscured."""
CONTACT = 0.25
"""A base this near to terrain is in contact with it."""
_PAST = 0.05
_HAIR = 1e-9  # so that no line slips between two blocks that touch

Line = tuple[float, float, float, float]


def sees(table: Table, eye: Body, target: Body) -> bool:
    """Whether a line from the eye's head to the target's head or torso is clear. A point is a body of no size."""
    return _sees(scene_of(table).opaque, eye, target)


def sees_through_fog(table: Table, eye: Body, target: Body) -> bool:
    return _sees(scene_of(table).solid, eye, target)


@lru_cache(maxsize=8192)
def _sees(opaque: Index, eye: Body, target: Body) -> bool:
    (x, y, z), _, height = eye
    (x2, y2, z2), _, tall = target
    z += HEAD * height
    dx, dy, dz = x2 - x, y2 - y, z2 - z
    rises = dz + HEAD * tall, dz + CHEST * tall, dz + WAIST * tall
    length, offset = hypot(dx, dy), dx * y - dy * x
    hidden = 0
    for block in opaque.near(x, y, x2, y2, 0.0):
        if abs(dx * block.y - dy * block.x - offset) <= block.reach * length and (
            span := block.cross(x, y, dx, dy, _HAIR)
        ):
            hidden |= _behind(block, span, (x, y, dx, dy), z, rises)
            if hidden == 0b111:
                return False
    return True


def sees_through_one(table: Table, eye: Body, target: Body) -> bool:
    """Whether a line to the target's head or torso meets no more than one piece of terrain."""
    (line, *_), z, rises = _fan(eye, target)
    hidden: dict[object, int] = {}
    for block in scene_of(table).opaque.near(eye.at.x, eye.at.y, target.at.x, target.at.y, 0.0):
        if span := block.cross(*line, _HAIR):
            piece = block.piece.name or block.piece
            hidden[piece] = hidden.get(piece, 0) | _behind(block, span, line, z, rises[:3])
    return any(sum([bool(bits & bit) for bits in hidden.values()]) <= 1 for bit in (1, 2, 4))


def corners(table: Table, body: Body, within: float) -> list[Body]:
    """Eyes at a figure's own height, just past each upright corner that is so near to its base."""
    (x, y, z), found = body.at, []
    for block in scene_of(table).opaque.near(x, y, x, y, body.radius + within):
        if block.round or not block.bottom <= z + HEAD * body.height - block.lift(x, y) <= block.top:
            continue
        for place, (cx, cy) in enumerate(block.outline):
            (ax, ay, _), (bx, by, _) = block.sides[place - 1], block.sides[place]
            eye = Body(Point(cx + (ax + bx) * _PAST, cy + (ay + by) * _PAST, z), 0.0, body.height)
            if hypot(cx - x, cy - y) <= body.radius + within + EPS and sees(table, body, eye):
                found.append(eye)
    return found


def _behind(block: Block, span: Span, line: Line, z: float, rises: Sequence[float]) -> int:
    """A bit for each of some lines, one above another, that the block stops."""
    tilt = 0.0
    if block.slope:
        z, tilt = z - block.lift(line[0], line[1]), block.lift(line[2], line[3])
    return _between(span, z, rises, tilt, block.bottom, block.top)


def _between(span: Span, z: float, rises: Sequence[float], tilt: float, bottom: float, top: float) -> int:
    first, last = span
    # A point on a surface is not hidden by that surface.
    if first < EPS:
        first = EPS
    if last > 1 - EPS:
        last = 1 - EPS
    if first >= last:
        return 0
    bottom, top = bottom - z - 2 * _HAIR, top - z - _HAIR
    hidden, bit = 0, 1
    for rise in rises:
        a, b = (rise - tilt) * first, (rise - tilt) * last
        if (a < top or b < top) and (a > bottom or b > bottom):
            hidden |= bit
        bit += bit
    return hidden


def _fan(eye: Body, target: Body) -> tuple[list[Line], float, list[float]]:
    """The lines to the target's 15 points: three seen from above, the eye's height, and five rises."""
    x, y, z = eye.at.x, eye.at.y, eye.at.z + HEAD * eye.height
    dx, dy = target.at.x - x, target.at.y - y
    wide = target.radius / (hypot(dx, dy) or 1.0)
    lines = [(x, y, dx - dy * wide * column, dy + dx * wide * column) for column in COLUMNS]
    return lines, z, [target.at.z + row * target.height - z for row in ROWS]


def _touches(block: Block, body: Body) -> bool:
    x, y, z = body.at
    level = block.bottom - body.height <= z - block.lift(x, y) <= block.top + CONTACT
    return level and block.covers(x, y, body.radius + CONTACT)


def obstruction(table: Table, eye: Body, target: Body, others: Sequence[Body]) -> tuple[str, int]:
    """The target's cover ("none", "light" or "heavy"), and how many pieces and figures intervene."""
    scene, (lines, z, rises) = scene_of(table), _fan(eye, target)
    solid = soft = 0
    intervening: set[object] = set()
    for index in (scene.solid, scene.soft):
        for block in index.near(eye.at.x, eye.at.y, target.at.x, target.at.y, target.radius):
            hidden = 0
            for line in lines:
                span = block.cross(*line, _HAIR)
                hidden = hidden << len(ROWS) | (_behind(block, span, line, z, rises) if span else 0)
            if not hidden:
                continue
            if not _touches(block, target):
                if not _touches(block, eye):
                    intervening.add(block.piece.name or block.piece)
            elif block.piece.kind is TerrainKind.SOFT:
                soft |= hidden
            else:
                solid |= hidden
    figures = len(_screens(eye, target, others))
    if solid.bit_count() >= MOSTLY:
        return "heavy", len(intervening) + figures
    return "light" if solid or soft.bit_count() >= MOSTLY else "none", len(intervening) + figures


def screened(eye: Body, target: Body, others: Sequence[Body]) -> bool:
    """Whether another figure hides any part of the target."""
    return bool(_screens(eye, target, others))


def _screens(eye: Body, target: Body, others: Sequence[Body]) -> list[Body]:
    lines, z, rises = _fan(eye, target)
    x, y, dx, dy = lines[0]
    length = hypot(dx, dy)
    found = []
    for other in others:
        (ox, oy, oz), radius, height = other
        if abs(dx * (oy - y) - dy * (ox - x)) > (radius + target.radius) * length or other in (eye, target):
            continue
        spans = (cross_circle(x - ox, y - oy, line[2], line[3], radius) for line in lines)
        if any(span and _between(span, z, rises, 0.0, oz, oz + height) for span in spans):
            found.append(other)
    return found
