"""What floats: carrying a floe or a boat along, with everything that is on it."""

from itertools import product
from math import ceil, cos, radians, sin

from attrs import evolve

from frostgrave_rules.game import activations, looking, placing
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.table import space
from frostgrave_rules.table.blocks import block_of
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

STEP = 0.25


def is_on(raft: Terrain, at: Point, radius: float = 0.0) -> bool:
    block = block_of(raft)
    return abs(at.z - block.top) < space.LEVEL and block.covers(at.x, at.y, radius + space.LEVEL)


def riders(ref: Referee, raft: Terrain) -> list[Piece]:
    return [each for each in ref.on_table if is_on(raft, each.at, each.radius)]


def riders_have_room(ref: Referee, raft: Terrain, way: Heading, inches: float) -> bool:
    aboard = {each.id: each for each in riders(ref, raft)}
    bodies = [each.body._replace(at=looking.along(each.at, way, inches)) for each in aboard.values()]
    others = [each for each in ref.on_table if each.id not in aboard]
    return all(space.fits(ref.table, it) and all(looking.apart(it, each) > STEP for each in others) for it in bodies)


def carry(ref: Referee, raft: Terrain, way: Heading, inches: float) -> Terrain:
    for piece in riders(ref, raft):
        placing.place(ref, piece, looking.along(piece.at, way, inches))
    for token in [each for each in ref.tokens if each.loose and is_on(raft, each.at)]:
        ref.change_token(token.id, at=looking.along(token.at, way, inches))
    moved = evolve(raft, at=looking.along(raft.at, way, inches))
    ref.table = evolve(ref.table, terrain=tuple([moved if each is raft else each for each in ref.table.terrain]))
    ref.forget()
    return moved


def _hull(boat: Terrain) -> list[Point]:
    """Points of it, half an inch apart at most."""
    width, angle, block = boat.width or boat.length, radians(boat.angle), block_of(boat)
    rows = [[side * (n / ceil(2 * side) - 0.5) for n in range(ceil(2 * side) + 1)] for side in (boat.length, width)]
    turned = [(x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)) for x, y in product(*rows)]
    points = [Point(boat.at.x + 0.99 * x, boat.at.y + 0.99 * y, boat.at.z) for x, y in turned]
    return [each for each in points if block.covers(each.x, each.y, 0.0)]


def clear_water(ref: Referee, boat: Terrain, way: Heading, most: float) -> float:
    """How far a boat can go before it meets the bank, terrain or a figure. A beached one can still be launched."""
    hull, block, aboard = _hull(boat), block_of(boat), {each.id for each in riders(ref, boat)}
    hard = [it for it in ref.table.terrain if it is not boat and it.kind in (TerrainKind.SOLID, TerrainKind.FLOOR)]
    reach = most + boat.length + boat.width
    near = [it for it in map(block_of, hard) if it.bottom < block.top and it.covers(boat.at.x, boat.at.y, reach)]
    swimmers = [each for each in ref.on_table if each.id not in aboard and each.at.z < block.top]

    def snags(inches: float) -> int:
        points = [looking.along(each, way, inches) for each in hull]
        dry = [is_off_table(ref, at) or not activations.is_water(ref, at) for at in points]
        struck = [any(it.covers(at.x, at.y, 0.0) for it in near) for at in points]
        places = [(looking.along(each.at, way, -inches), each.radius - space.LEVEL) for each in swimmers]
        return sum(dry) + sum(struck) + sum([block.covers(at.x, at.y, radius) for at, radius in places])

    gone, before = 0.0, snags(0.0)
    while gone < most and (now := snags(gone + STEP)) <= before and riders_have_room(ref, boat, way, gone + STEP):
        if now and now >= len(hull):  # wholly on dry land
            break
        gone, before = gone + STEP, now
    return gone
