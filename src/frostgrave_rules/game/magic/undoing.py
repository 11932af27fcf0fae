"""Magic that breaks terrain, or ends other magic."""

from collections.abc import Callable, Iterator

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import looking, placing
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.magic import aiming, effects, fixtures
from frostgrave_rules.game.magic.uses import Done, Play, Use, conjured, left_to_table
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.lasting import Effect, Lasting
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

DOOR_WIDTH, DOOR_HEIGHT, DEEPEST_DOOR = 2.0, 2.25, 6.0
_MARGIN = 0.25
_SIDESTEP = 3.0


def _marker(use: Use) -> Marker:
    for marker, _ in conjured(use.ref):
        if marker.id == use.action.target:
            return marker
    raise use.refusal(f"there is no figure or spell {use.action.target!r} on the table")


def near_side(use: Use, wall: Terrain, at: Point) -> Point:
    if wall.shape is Shape.BOX:
        return fixtures.face(wall, at, use.piece.at)[0]
    outwards = looking.heading(wall.at, use.piece.at)
    return looking.along(wall.at._replace(z=at.z), outwards, wall.length / 2 + _MARGIN)


def _floors(use: Use) -> list[Terrain]:
    """What its subject stands on, if that is a floor with room beneath."""
    at = use.subject.at
    under = space.terrain_at(use.ref.table, at, within=space.LEVEL) if at.z > space.STEP else []
    return [each for each in under if each.kind is TerrainKind.FLOOR]


def _wall(use: Use) -> tuple[Terrain, Point]:
    if use.action.target:
        walls = [(each, each.at) for each in _marker(use).terrain if each.kind is TerrainKind.SOLID]
    else:
        walls = [(each, use.at) for each in fixtures.walls_at(use.ref, use.at)]
    if not walls:
        raise use.refusal(f"there is no wall at {use.action.target or use.at}")
    return max(walls, key=lambda each: each[0].height)


def _check_crumble(use: Use) -> None:
    if use.action.target not in use.ref.pieces:
        aiming.check_reach(use, near_side(use, *_wall(use)))
    elif not _floors(use):
        raise use.refusal(f"{use.subject} is not standing on a floor above the ground")


def _crumble(use: Use, done: Done) -> None:
    ref = use.ref
    if use.action.target in ref.pieces:
        _collapse(use, falls=left_to_table(done, "fall") is not None)
        return
    wall, at = _wall(use)
    if made := next((marker for marker, _ in conjured(ref) if wall in marker.terrain), None):
        fixtures.dismiss(ref, made, use.piece)
        return
    fixtures.close_eyes(ref, wall)
    ref.add_terrain(_doorway(use, wall, at))
    ref.tell(use.piece, f"opens a doorway at {at}")
    placing.settle_all(ref, use.piece)


def _doorway(use: Use, wall: Terrain, at: Point) -> Terrain:
    """It runs through the wall from the side that the caster sees."""
    boxed = wall.shape is Shape.BOX
    depth = 2 * (min(wall.length, wall.width) if boxed else wall.length) + _MARGIN
    angle = (wall.angle + 90 * (boxed and wall.length > wall.width)) % 360
    at = at._replace(z=max(at.z, wall.at.z))
    width, height = use.magic.table.size or (DOOR_WIDTH, DOOR_HEIGHT)
    return Terrain(
        kind=TerrainKind.HOLE, at=at, length=min(depth, DEEPEST_DOOR), width=width, height=height, angle=angle
    )


def _collapse(use: Use, *, falls: bool) -> None:
    """A figure that keeps its feet steps to the edge of the hole. If there is no edge to step to, the floor holds."""
    ref, piece, whole = use.ref, use.subject, use.ref.table
    depth = max([floor.height for floor in _floors(use)]) + _MARGIN
    below = piece.at._replace(z=max(piece.at.z - depth, 0.0))
    across = 2 * (piece.radius + _MARGIN)
    ref.add_terrain(Terrain(kind=TerrainKind.HOLE, at=below, length=across, width=across, height=piece.at.z - below.z))
    if not falls and ref.playing(piece.id):
        if (edge := placing.room_for(ref, piece, piece.at, _SIDESTEP)) is None:
            ref.table = whole
            return
        placing.place(ref, piece, edge)
    ref.tell(piece, "has the floor give way beneath it")
    if falls and ref.playing(piece.id):
        placing.come_down(ref, piece, use.piece)
        placing.came_to_rest(ref, piece.id, "fall")
    placing.settle_all(ref, use.piece)


def _walls(use: Use) -> Iterator[Action]:
    yield from (evolve(use.action, at=at) for at in fixtures.nearest_wall(use, 0.0))


def _table_wide(use: Use) -> tuple[Piece, Effect]:
    """The latest casting of the effect on the whole table that was declared."""
    if not use.action.declare:
        raise BadArgument(f"{use.source} needs a target, or an effect on the whole table as declare")
    lasting, named = naming.lasting(use.action.declare, use.ref.rules.content)
    spell = naming.spell(named, use.ref.rules.content).name if named else ""
    for bearer, effect in reversed(effects.far_reaching(use.ref)):
        if lasting.table_wide and effect.lasting.id == lasting.id and spell in ("", effect.spell):
            return bearer, effect
    raise use.refusal(f"{use.action.declare} is not on the whole table")


def _check_dispel(use: Use) -> None:
    if not use.action.target:
        _table_wide(use)
    elif use.action.target not in use.ref.pieces:
        marker = _marker(use)
        assert marker.at
        boxes = [each for each in marker.terrain if each.shape is Shape.BOX and each.kind is not TerrainKind.FLOOR]
        aiming.check_reach(use, near_side(use, boxes[0], marker.at) if boxes else marker.at)


def _dispel(use: Use, done: Done) -> None:
    if not use.action.target:
        effects.end(use.ref, *_table_wide(use))
    elif use.action.target not in use.ref.pieces:
        fixtures.dismiss(use.ref, _marker(use), use.piece)
    lapse_extras(use.ref)


def is_spell(lasting: Lasting) -> bool:
    return lasting.magic and lasting.origin == "spell"


def lapse_extras(ref: Referee) -> None:
    """An activation that a spell has promised goes with the spell."""
    working = {(piece.id, effect.lasting.id) for piece in ref.on_table for effect in piece.figure.effects}
    ref.extras = tuple(each for each in ref.extras if not each.effect or (each.figure, each.effect) in working)


def _rival_magic(use: Use) -> Iterator[Action]:
    ref, side = use.ref, use.piece.side
    markers = [marker.id for marker, _ in conjured(ref) if marker.player != side]
    names = [
        effect.name for bearer, effect in effects.far_reaching(ref) if effect.lasting.table_wide and bearer.side != side
    ]
    yield from (evolve(use.action, target=id) for id in markers[-2:])
    yield from (evolve(use.action, declare=name) for name in names[-1:])


def end_everywhere(ref: Referee, which: Callable[[Lasting], bool], by: Piece | None = None) -> None:
    """Those effects on every figure, and all that spells have put on the table."""
    for bearer, _ in effects.in_play(ref):
        effects.end_all(ref, bearer, which)
    for marker, _spell in conjured(ref):
        if marker in ref.markers:
            fixtures.dismiss(ref, marker, by)
    lapse_extras(ref)


def _nullify(use: Use, done: Done) -> None:
    """The resolver has dealt with the figures that it could reach."""
    end_everywhere(use.ref, lambda lasting: lasting.magic, use.piece)


PLAYS = {
    "crumble": Play(_crumble, _check_crumble, lambda use, enemy: [None], _walls),
    "dispel": Play(_dispel, _check_dispel, things=_rival_magic),
    "nullify": Play(_nullify),
}
