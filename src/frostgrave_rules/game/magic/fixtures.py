"""What spells put on the table: walls, fog, mud, bridges, circles, runes and eyes."""

from collections.abc import Iterator
from functools import partial
from math import atan2, cos, degrees, dist, hypot, inf, radians, sin
from typing import Any

from attrs import evolve

from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import harm, looking, placing, selecting
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.magic import aiming
from frostgrave_rules.game.magic.aiming import SLACK
from frostgrave_rules.game.magic.motion import throw, towards
from frostgrave_rules.game.magic.uses import Done, Play, Use, conjured
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Marker, Piece
from frostgrave_rules.game.travelling import wires_round
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.words.blows import BlowFact, BlowFlag
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.table import space
from frostgrave_rules.table.blocks import block_of
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

NEAR_WALL = 0.3
"""A point this near to a wall is on it."""
_UNFELT = frozenset([Flag.UNTOUCHABLE, TableFlag.SPRINGS_NO_RUNES])
_SKIN = 0.05
_SAMPLES = 6
_STEEPEST = 0.9  # the share of a ramp's length that it can rise by


def dismiss(ref: Referee, marker: Marker, by: Piece | None = None) -> None:
    """Take something off the table, with any eye that is on it. Whatever stood on it falls."""
    ref.tell(marker.id, "vanishes", "effect_ends")
    ref.remove_marker(marker)
    for each in marker.terrain:
        close_eyes(ref, each)
    if any(each.kind in (TerrainKind.SOLID, TerrainKind.FLOOR) for each in marker.terrain):
        placing.settle_all(ref, by)


def close_eyes(ref: Referee, wall: Terrain) -> None:
    for marker, spell in conjured(ref) if wall.kind is TerrainKind.SOLID else ():
        if spell.magic.table.play == "eye" and marker.at and _is_on(wall, marker.at):
            dismiss(ref, marker)


def _is_on(wall: Terrain, at: Point) -> bool:
    block = block_of(wall)
    return block.covers(at.x, at.y, 2 * _SKIN) and block.bottom <= at.z <= block.top


def _add(use: Use, at: Point, **more: Any) -> None:
    if isinstance(use.source, Spell) and use.magic.table.fades_on != use.source.magic.table.fades_on:
        more["fades_on"] = use.magic.table.fades_on
    use.put_marker(at, **more)


def _check_most(use: Use) -> None:
    most = use.magic.table.most
    if most and sum([each.caster == use.piece.id and not each.uncounted for each in use.ref.marked(use.kind)]) >= most:
        raise use.refusal(f"{use.piece} can have only {most} at a time")


def _check_mark(use: Use) -> None:
    _check_most(use)
    aiming.check_reach(use, use.at)


def _mark(use: Use, done: Done) -> None:
    table = use.magic.table
    radius = 0.0 if table.trigger else table.radius or 0.0
    kinds = [TerrainKind(table.terrain)] if table.terrain else []
    round_one = partial(
        Terrain, shape=Shape.CYLINDER, at=use.at, length=2 * radius, height=max(table.size, default=0.0)
    )
    _add(use, use.at, radius=radius, terrain=tuple([round_one(kind=kind) for kind in kinds]))


def _ring(use: Use, done: Done) -> None:
    _mark(use._replace(action=evolve(use.action, at=use.piece.at)), done)


def _screen(use: Use) -> tuple[Terrain, list[Point]]:
    """A wall or a bank of fog about the point, and points along its foot. By default it lies across the view."""
    (length, width, height), at = use.magic.table.size, use.at
    x, y, _ = looking.heading(use.piece.at, at)
    run = looking.heading(at, use.action.toward) if use.action.toward else (-y, x, 0.0)
    kind, angle = TerrainKind(use.magic.table.terrain), degrees(atan2(run[1], run[0]))
    foot = [looking.along(at, run, length * (step / _SAMPLES - 0.5)) for step in range(_SAMPLES + 1)]
    return Terrain(kind=kind, at=at, length=length, width=width, height=height, angle=angle), foot


def _check_clear(use: Use, terrain: Terrain) -> None:
    block = block_of(terrain)
    for each in use.ref.on_table:
        x, y, z = each.at
        if (
            block.covers(x, y, each.radius - SLACK)
            and block.bottom - each.height < z - block.lift(x, y) < block.top - SLACK
        ):
            raise use.refusal(f"{each} is standing in the way")


def _check_wall(use: Use) -> None:
    terrain, foot = _screen(use)
    if not any(aiming.in_reach(use, at) for at in foot):
        raise use.refusal(f'no part of it is in sight and within {use.magic.range:g}" of {use.piece}')
    if dist(space.landing(use.ref.table, looking.body_of(use.at)), use.at) > space.STEP:
        raise use.refusal(f"there is nothing for it to stand on at {use.at}")
    _check_clear(use, terrain)


def _check_fog(use: Use) -> None:
    foot = _screen(use)[1]
    if max([looking.apart(use.piece, at) for at in (foot[0], foot[-1])]) > aiming.reach(use):
        raise use.refusal(f'all of it must be within {use.magic.range:g}" of {use.piece}')
    if not any(aiming.viewpoint(use, at) for at in foot):
        raise use.refusal(f"{use.piece} can see no part of it")


def _raise_screen(use: Use, done: Done) -> None:
    terrain = _screen(use)[0]
    _add(use, use.at, terrain=(terrain,))
    if terrain.kind is TerrainKind.SOLID:
        placing.settle_all(use.ref, use.piece)


def _span(use: Use) -> tuple[Terrain, Point]:
    """A bridge from the point, and its far end. By default it is level, and runs away from the caster."""
    (length, width, thickness), start = use.magic.table.size, use.at
    toward = use.action.toward or looking.along(start, looking.heading(use.piece.at, start), length)
    if hypot(toward.x - start.x, toward.y - start.y) < SLACK or abs(toward.z - start.z) > _STEEPEST * dist(
        start, toward
    ):
        raise use.refusal("a bridge that steep cannot be walked on")
    end = placing.between(start, toward, length / dist(start, toward))
    low, high = sorted([start, end], key=lambda each: each.z)
    return Terrain(
        kind=TerrainKind(use.magic.table.terrain),
        at=placing.between(low, high, 0.5)._replace(z=max(low.z - thickness, 0.0)),
        length=dist(low[:2], high[:2]),
        width=width,
        height=thickness,
        angle=degrees(atan2(high.y - low.y, high.x - low.x)),
        rise=high.z - low.z,
    ), end


def _check_bridge(use: Use) -> None:
    _check_most(use)
    terrain, end = _span(use)
    end = use._replace(action=evolve(use.action, at=end)).at
    for step in range(_SAMPLES + 1):
        aiming.check_reach(use, placing.between(use.at, end, step / _SAMPLES))
    _check_clear(use, terrain)


def _build_bridge(use: Use, done: Done) -> None:
    _add(use, use.at, terrain=(_span(use)[0],))
    placing.settle_all(use.ref, use.piece)


def walls_at(ref: Referee, at: Point) -> list[Terrain]:
    return [each for each in space.terrain_at(ref.table, at, within=NEAR_WALL) if each.kind is TerrainKind.SOLID]


def face(wall: Terrain, at: Point, viewer: Point) -> tuple[Point, float]:
    """The place just off a box's side that is nearest to a point, of those that face a viewer; and the way it faces."""
    sides = []
    for quarter in range(4):
        facing, half = wall.angle + 90 * quarter, (wall.width if quarter % 2 else wall.length) / 2
        out = cos(radians(facing)), sin(radians(facing)), 0.0
        depth, seen = [half - (each.x - wall.at.x) * out[0] - (each.y - wall.at.y) * out[1] for each in (at, viewer)]
        sides.append((seen > 0, abs(depth), looking.along(at, out, depth + _SKIN), facing % 360))
    return min(sides)[2:]


def _eye(use: Use) -> tuple[Point, float]:
    for wall in walls_at(use.ref, use.at):
        if wall.shape is Shape.BOX and _is_on(wall, (found := face(wall, use.at, use.piece.at))[0]):
            return found
    raise use.refusal(f"there is no flat-sided terrain at {use.at}")


def _check_eye(use: Use) -> None:
    _check_most(use)
    if use.action.target and use.action.at is not None:
        raise BadArgument(f"{use.source} takes a target or a point, and not both")
    if use.action.target and all(each.target != use.action.target for each in _sockets(use)):
        raise use.refusal(f"{use.action.target!r} is no figure with a socket for it")
    aiming.check_reach(use, use.subject if use.action.target else _eye(use)[0])


def _sockets(use: Use) -> Iterator[Action]:
    for each in use.ref.on_table if use.ref.rules.books else ():
        if BlowFlag.EYE_SOCKET in use.ref.kit(each).flags:
            yield evolve(use.action, target=each.id)


def _open_eye(use: Use, done: Done) -> None:
    if use.action.target:
        marker = use.ref.add_marker(use.kind, bearer=use.action.target, caster=use.piece.id, player=use.piece.owner)
        use.ref.tell(marker.id, f"appears on {use.subject}", "arrival")
    else:
        at, facing = _eye(use)
        _add(use, at, facing=facing)


def nearest_wall(use: Use, height: float) -> Iterator[Point]:
    """A point at some height in the nearest wall that a figure cannot see over."""
    at, tall = use.piece.at, use.piece.height
    walls = [each for each in use.ref.table.terrain if each.kind is TerrainKind.SOLID and each.height > tall]
    if wall := min(walls, key=lambda each: dist(each.at, at), default=None):
        yield wall.at._replace(z=wall.at.z + height)


def _in_between(use: Use, enemy: Point) -> Iterator[Point]:
    """Half way to the enemy, or as near to that as it reaches."""
    yield towards(use.piece.at, enemy, min(dist(use.piece.at, enemy) / 2, use.magic.range or inf))


def _ahead(use: Use, enemy: Point) -> Iterator[Point]:
    yield towards(use.piece.at, enemy, 2 * use.piece.radius)


PLAYS = {
    "mark": Play(_mark, _check_mark, _in_between),
    "ring": Play(_ring, _check_most),
    "wall": Play(_raise_screen, _check_wall, _in_between),
    "fog": Play(_raise_screen, _check_fog, _in_between),
    "bridge": Play(_build_bridge, _check_bridge, _ahead),
    "eye": Play(_open_eye, _check_eye, lambda use, enemy: nearest_wall(use, use.piece.height), _sockets),
}


class Fixtures(Hooks):
    def barriers(self, ref: Referee, piece: Piece) -> Iterator[tuple[Point, float]]:
        for marker, spell in conjured(ref):
            table, facts = spell.magic.table, ref.kit(piece).view.facts
            if marker.at and not facts.isdisjoint(table.bars) and facts.isdisjoint(table.admits):
                yield marker.at, marker.radius + piece.radius

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for marker, spell, at, reach in _traps(ref, piece):
            yield from wires_round(piece, at, reach, partial(_explode, ref, marker, spell))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for marker, spell, at, reach in list(_traps(ref, piece)) if how != "move" else ():
            if dist(at, piece.at) <= reach:
                _explode(ref, marker, spell)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        for marker, spell in conjured(ref) if piece.fate is Fate.FALLEN else ():
            if spell.magic.table.fades == "with_caster" and marker.caster == piece.id:
                dismiss(ref, marker)

    def turn_begins(self, ref: Referee) -> None:
        for marker, spell in conjured(ref):
            if spell.magic.table.fades == "new_turn":
                _fade(ref, marker, spell)

    def turn_ends(self, ref: Referee) -> None:
        for marker, spell in conjured(ref):
            due = {
                "turn_end": True,
                "later_turn_end": marker.turn < ref.turn,
                "unattended": not ref.playing(marker.caster),
            }
            if due.get(spell.magic.table.fades):
                _fade(ref, marker, spell)


def _fade(ref: Referee, marker: Marker, spell: Spell) -> None:
    if marker.fades_on == ():
        return
    least, most = marker.fades_on or spell.magic.table.fades_on
    if least <= ref.roll(marker.id, "roll to vanish", spell.magic.table.fade_die) <= most:
        dismiss(ref, marker)


def _traps(ref: Referee, piece: Piece) -> Iterator[tuple[Marker, Spell, Point, float]]:
    """Those that a figure would set off, each with how near its centre must come."""
    for marker, spell in conjured(ref):
        trigger, outsider = spell.magic.table.trigger, not piece.member or piece.owner != marker.player
        if trigger and outsider and marker.at and _UNFELT.isdisjoint(ref.kit(piece).flags):
            yield marker, spell, marker.at, trigger + piece.radius


def _explode(ref: Referee, marker: Marker, spell: Spell) -> bool:
    """The move goes on, if the figure is still standing and has not been thrown."""
    if marker in ref.markers and marker.at:
        ref.tell(marker.id, "explodes")
        ref.remove_marker(marker)
        near = [each.id for each in ref.on_table if looking.apart(marker.at, each) <= (spell.magic.table.radius or 0)]
        detonate(ref, spell, marker.at, by := ref.pieces.get(marker.caster))
        for id in filter(ref.playing, near if marker.throws else ()):
            throw(ref, ref[id], marker.at, marker.throws, by)
        return bool(marker.throws)
    return False


def detonate(ref: Referee, spell: Spell, at: Point, by: Piece | None = None) -> None:
    """A rune's attack on every figure near it."""
    table, facts = spell.magic.table, (Fact.MAGIC, BlowFact.AREA, f"spell:{spell.key}", *spell.magic.table.facts)
    near, origin = selecting.near(ref, at, table.radius or 0), at if Fact.SHOT in facts else None
    harm.attack_each(ref, near, table.attack, spell.name, facts, origin=origin, by=by)
    ref.emit("detonated", spell, at)
