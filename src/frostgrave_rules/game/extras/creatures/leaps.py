"""Moves that take no action."""

from math import cos, dist, radians, sin

from frostgrave_rules.chance.dice import Die
from frostgrave_rules.game import engaging, looking, placing
from frostgrave_rules.game.extras.creatures.stirring import Stir
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.travelling import gait_of, travel
from frostgrave_rules.table import routes, space
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

_SKY = 100.0


def blink(stir: Stir, _: list[Piece]) -> None:
    ref, piece = stir.ref, stir.bearer
    teleport(stir, looking.random_heading(ref, piece), how_far(stir) or ref.kit(piece).move)


def how_far(stir: Stir) -> float | None:
    if not stir.aura.then.dice:
        return stir.aura.then.inches
    die = Die.parse(stir.aura.then.dice)
    return sum([stir.ref.roll(stir.bearer, "roll for the distance", die.sides) for _ in range(die.number)])


def spot_towards(ref: Referee, piece: Piece, direction: Heading, inches: float) -> Point:
    """On top of any terrain, and never off the table."""
    at = looking.along(piece.at, direction, min(inches, _room_to_edge(ref, piece, direction)))
    return space.landing(ref.table, piece.body._replace(at=Point(at.x, at.y, _SKY)))


def teleport(stir: Stir, direction: Heading, inches: float) -> None:
    """It lands beside any figure that is there."""
    ref, piece = stir.ref, stir.bearer
    at = spot_towards(ref, piece, direction, inches)
    there = piece.body._replace(at=at)
    if under := next((each for each in ref.others(piece) if looking.apart(there, each) <= 0), None):
        start = at if at != under.at else piece.at
        at = next(placing.places_round(ref, piece, under.at, piece.radius + under.radius, start), at)
    _appear(stir, placing.room_for(ref, piece, at) or piece.at)


def _room_to_edge(ref: Referee, piece: Piece, direction: Heading) -> float:
    sides = zip(piece.at[:2], direction[:2], (ref.table.width, ref.table.depth), strict=True)
    rooms = [((size - piece.radius if way > 0 else piece.radius) - at) / way for at, way, size in sides if way]
    return max(min(rooms), 0.0)


def pounce(stir: Stir, subjects: list[Piece]) -> None:
    ref, piece = stir.ref, stir.bearer
    quarry = next((each for each in subjects if engaging.can_engage(ref, piece, each)), None)
    if quarry is None or quarry in ref.foes(piece) or not (at := placing.contact_with(ref, piece, quarry)):
        return
    question = f"teleport into combat with {quarry}?"
    if piece.side is None or ref.ask(piece, "use", question, (False, True), source=stir.source):
        _appear(stir, at)


def _appear(stir: Stir, at: Point, how: str = "teleports") -> None:
    ref, before = stir.ref, stir.ref.foes(stir.bearer)
    ref.tell(stir.bearer, f"{how} to {at} ({stir.source})", "move")
    engaging.meet(ref, placing.place(ref, stir.bearer, at), before)
    placing.came_to_rest(ref, stir.id, "magic")


def dunk(stir: Stir, subjects: list[Piece]) -> None:
    """Nobody falls on the way. On a table with no water, nothing happens."""
    ref = stir.ref
    waters = [each for each in ref.table.terrain if each.kind in (TerrainKind.SHALLOW, TerrainKind.DEEP)]
    if at := _nearest_place(ref, subjects[0], waters):
        ref.tell(subjects[0], f"is dropped in the water at {at} ({stir.source})", "move")
        placing.came_to_rest(ref, placing.place(ref, subjects[0], at).id, "magic")
        homes = [each for each in ref.table.terrain if each.name and each.name == stir.aura.then.home]
        if home := _nearest_place(ref, stir.bearer, homes):
            _appear(stir, home, "returns")


def _nearest_place(ref: Referee, piece: Piece, among: list[Terrain]) -> Point | None:
    places = sorted([_nearest_on(each, piece) for each in among], key=lambda at: dist(at, piece.at))
    return next(filter(None, (placing.room_for(ref, piece, at) for at in places)), None)


def _nearest_on(terrain: Terrain, piece: Piece) -> Point:
    """The place on top of a piece of terrain, with the whole of a figure's base on it if that will fit."""
    x, y, turn = piece.at.x - terrain.at.x, piece.at.y - terrain.at.y, radians(terrain.angle)
    long, wide = [max(side / 2 - piece.radius, 0.0) for side in (terrain.length, terrain.width)]
    if terrain.shape is Shape.CYLINDER:
        part = min(long / (dist((x, y), (0, 0)) or 1), 1)
        x, y = x * part, y * part
    else:
        along = min(max(x * cos(turn) + y * sin(turn), -long), long)
        across = min(max(y * cos(turn) - x * sin(turn), -wide), wide)
        x, y = along * cos(turn) - across * sin(turn), along * sin(turn) + across * cos(turn)
    return Point(terrain.at.x + x, terrain.at.y + y, terrain.at.z + terrain.height)


def approach(stir: Stir, subjects: list[Piece]) -> None:
    ref, piece, quarry = stir.ref, stir.bearer, subjects[0]
    if not ref.foes(piece):
        most, within = stir.aura.then.inches or 0.0, piece.radius + quarry.radius
        legs = routes.route(ref.table, gait_of(ref, piece), piece.at, quarry.at, most, within=within)
        travel(ref, piece, legs, charging=quarry.id)
