"""Clouds and mines that a figure makes with a part of its own body."""

from collections.abc import Iterator
from functools import partial
from math import dist

from frostgrave_rules.game import activations, harm, looking, placing, selecting
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.magic import fixtures
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.magic import Magic
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

_CLOUD, _MINE = "cloud of ", "mine of "


def _left(ref: Referee, kind: str) -> Iterator[tuple[Marker, Point, str, Magic]]:
    for marker in ref.markers:
        if marker.at and marker.kind.startswith(kind):
            name, maker = marker.kind.removeprefix(kind), ref[marker.caster].figure
            for magic in [it.use for it in maker.gear + maker.items if it.name == name and it.use][:1]:
                yield marker, marker.at, name, magic


def _beside(use: Use, enemy: Point) -> Iterator[Point]:
    yield looking.along(use.piece.at, looking.heading(use.piece.at, enemy), _clearance(use))


def _clearance(use: Use) -> float:
    return use.piece.radius + use.magic.table.size[0] / 2


def _check_cloud(use: Use) -> None:
    if dist(use.at, use.piece.at) > _clearance(use) + TOUCHING:
        raise use.refusal(f"a cloud at {use.at} would not touch {use.piece}")


def _cloud(use: Use, done: Done) -> None:
    """One that comes by itself is centred on its maker."""
    (across, _, height), at = use.magic.table.size, use.action.at or use.piece.at
    fog = Terrain(kind=TerrainKind.FOG, shape=Shape.CYLINDER, at=at, length=across, height=height)
    use.put_marker(at, _CLOUD + use.source.name, radius=across / 2, terrain=(fog,))


def _check_mine(use: Use) -> None:
    most = use.magic.table.most
    if most and sum([each.caster == use.piece.id for each in use.ref.marked(_MINE + use.source.name)]) >= most:
        raise use.refusal(f"{use.piece} can have only {most} at a time")


def _mine(use: Use, done: Done) -> None:
    use.put_marker(use.piece.at, _MINE + use.source.name)
    activations.finish(use.ref, use.piece)


PLAYS = {"cloud": Play(_cloud, _check_cloud, _beside), "mine": Play(_mine, _check_mine)}


def _is_open_to(ref: Referee, piece: Piece, marker: Marker) -> bool:
    kit = ref.kit(piece)
    return ref.playing(piece.id) and piece.id != marker.caster and Flag.UNTOUCHABLE not in kit.flags


def _came_within(ref: Referee, piece: Piece, how: str, at: Point, reach: float) -> bool:
    """Where it stands, or anywhere on the way that it has just walked."""
    legs = ref.trail if how == "move" and ref.trail and ref.trail[-1].end == piece.at else ()
    passed = any(
        dist(leg.start, at) <= reach or placing.entry(leg.start, leg.end, at, reach) is not None for leg in legs
    )
    return passed or dist(at, piece.at) <= reach


def _explode(ref: Referee, marker: Marker, at: Point, name: str, magic: Magic) -> bool:
    if marker in ref.markers:
        ref.tell(marker.id, "explodes")
        ref.remove_marker(marker)
        near = [it for it in selecting.near(ref, at, (magic.table.radius or 0) + TOUCHING) if it.id != marker.caster]
        harm.attack_each(ref, near, magic.table.attack, name, magic.table.facts, origin=at, by=ref[marker.caster])
    return False


def _mines(ref: Referee, piece: Piece) -> list[Tripwire]:
    return [
        Tripwire(at, (magic.table.trigger or 0) + piece.radius, partial(_explode, ref, marker, at, name, magic))
        for marker, at, name, magic in _left(ref, _MINE)
        if _is_open_to(ref, piece, marker)
    ]


def _breathe(ref: Referee, piece: Piece, how: str) -> None:
    """A cloud `poisons` whoever moves through it; and, if it `scorches`, whoever activates in it."""
    for marker, at, name, magic in _left(ref, _CLOUD):
        resist, reach = magic.table.poisons, marker.radius + piece.radius - TOUCHING
        if not (resist and _is_open_to(ref, piece, marker)) or Flag.POISON_PROOF in ref.kit(piece).flags:
            continue
        if (how or magic.table.scorches is not None) and _came_within(ref, piece, how, at, reach):
            roll = f"{resist.stat.capitalize()} Roll against {name}"
            if not harm.test(ref, piece, Stat(resist.stat), resist.against or 0, Fact.POISON, name=roll).passed:
                harm.change(ref, piece, Change(poison=True))


class Emissions(Hooks):
    def tripwires(self, ref: Referee, piece: Piece) -> list[Tripwire]:
        return _mines(ref, piece)

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for centre, reach, spring in _mines(ref, piece):
            if _came_within(ref, piece, how, centre, reach):
                spring()
        _breathe(ref, piece, how)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        _breathe(ref, piece, "")

    def turn_ends(self, ref: Referee) -> None:
        for marker, _, _, magic in list(_left(ref, _CLOUD)):
            if (span := magic.table.fades_on) and span[0] <= ref.roll(marker.id, "roll to vanish") <= span[-1]:
                fixtures.dismiss(ref, marker)
