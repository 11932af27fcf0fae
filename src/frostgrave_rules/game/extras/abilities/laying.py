"""What items leave on the table: clouds, traps and ladders. Also the breaking of a conjured wall."""

from collections.abc import Iterable, Iterator
from functools import partial

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.magic import aiming, fixtures
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.magic.uses import Done, Play, Use, conjured
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Marker, Piece
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.magic import Magic
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table.blocks import block_of
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

_LAID = "laid "
_NEAR = 0.1


def _lay(use: Use, done: Done) -> None:
    """It goes where its user stands, who can walk away from it unharmed."""
    table, at, terrain = use.magic.table, use.piece.at, []
    if table.terrain:
        across, _, height = table.size
        terrain.append(
            Terrain(kind=TerrainKind(table.terrain), shape=Shape.CYLINDER, at=at, length=across, height=height)
        )
    radius = table.size[0] / 2 if table.size else 0.0
    use.put_marker(at, _LAID + use.source.id, radius=radius, terrain=tuple(terrain))


def _laid(ref: Referee) -> Iterator[tuple[Marker, Point, Item, Magic]]:
    for marker in ref.markers:
        if marker.at and marker.kind.startswith(_LAID):
            item = naming.item(marker.kind.removeprefix(_LAID), ref.rules.content)
            assert item.use
            yield marker, marker.at, item, item.use


def _traps(ref: Referee, piece: Piece) -> Iterator[tuple[Tripwire, bool]]:
    """Those that a figure would set off, each with whether it works on a figure that only stands near."""
    for marker, at, item, magic in _laid(ref):
        if magic.table.trigger and aiming.fits(ref, magic, piece) and Flag.UNTOUCHABLE not in ref.kit(piece).flags:
            spring = partial(_imprison if magic.resist else _snap, ref, piece, marker, item, magic)
            yield Tripwire(at, magic.table.trigger + piece.radius, spring), magic.resist is not None


def _snap(ref: Referee, piece: Piece, marker: Marker, item: Item, magic: Magic) -> bool:
    if marker in ref.markers:
        ref.remove_marker(marker)
        harm.attack(ref, piece, magic.table.attack, item.name, magic.table.facts, by=ref[marker.caster])
    return False


def _imprison(ref: Referee, piece: Piece, marker: Marker, item: Item, magic: Magic) -> bool:
    """A figure rolls once in a turn. The item goes with its prisoner."""
    assert magic.resist
    tried = f"withstood {marker.id}"
    if marker not in ref.markers or tried in ref[piece.id].turn_tags:
        return False
    ref.tag_for_turn(piece.id, tried)
    stat, against = Stat(magic.resist.stat), magic.resist.against or 0
    if not harm.test(ref, piece, stat, against, name=f"{stat.capitalize()} Roll against {item}").passed:
        owner = ref[marker.caster]
        ref.remove_marker(marker)
        ref.tell(piece, f"is imprisoned in {item}")
        harm.remove(ref, ref[piece.id], Fate.FALLEN, owner)
        for held in [each for each in owner.figure.items if each.id == item.id and not each.charges][:1]:
            harm.update(ref, replacing(ref[owner.id].figure, held, None))
    return False


def _ladder(use: Use) -> Terrain:
    """From the ground to the top of the tallest terrain that its user is beside, or stands on."""
    at, reach = use.piece.at, use.piece.radius + _NEAR
    solid = [each for each in use.ref.table.terrain if each.kind in (TerrainKind.SOLID, TerrainKind.FLOOR)]
    tops = [block.top for block in map(block_of, solid) if block.covers(at.x, at.y, reach)]
    if not tops:
        raise use.refusal(f"{use.piece} is touching nothing to hang it on")
    foot = at._replace(z=0.0)
    return Terrain(kind=TerrainKind.LADDER, shape=Shape.CYLINDER, at=foot, length=2 * reach, height=max(tops))


def _hang(use: Use, done: Done) -> None:
    assert isinstance(use.source, Item)
    use.ref.add_terrain(_ladder(use))
    harm.update(use.ref, replacing(use.ref[use.piece.id].figure, use.source, evolve(use.source, ruined=True)))


def _walls(use: Use) -> Iterator[Marker]:
    (x, y, _), reach = use.piece.at, use.piece.radius + _NEAR
    for marker, _spell in conjured(use.ref):
        if any(each.kind is TerrainKind.SOLID and block_of(each).covers(x, y, reach) for each in marker.terrain):
            yield marker


def _wall(use: Use) -> Marker:
    if wall := next((each for each in _walls(use) if use.action.target in ("", each.id)), None):
        return wall
    raise use.refusal(f"{use.piece} is touching no conjured wall")


def _breaches(use: Use) -> Iterator[Action]:
    return (evolve(use.action, target=each.id) for each in list(_walls(use))[1:])


PLAYS = {
    "lay": Play(_lay),
    "hang": Play(_hang, _ladder),
    "breach": Play(lambda use, done: fixtures.dismiss(use.ref, _wall(use), use.piece), _wall, things=_breaches),
}


class Laid(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        within = [it for each, at, _, it in _laid(ref) if looking.apart(at, piece.at) <= each.radius + TOUCHING]
        names = dict.fromkeys(magic.table.under for magic in within if magic.table.under)
        return [condition(name, ref.rules) for name in names]

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        return (wire for wire, _ in _traps(ref, piece))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for wire, _ in list(_traps(ref, piece)) if how != "move" else ():
            if ref.playing(piece.id) and looking.apart(wire.centre, piece.at) <= wire.radius:
                wire.spring()

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        for marker, _, _, magic in list(_laid(ref)):
            if magic.table.fades == "next_activation" and marker.caster == piece.id:
                fixtures.dismiss(ref, marker)
        for wire, lingers in list(_traps(ref, piece)):
            if lingers and ref.playing(piece.id) and looking.apart(wire.centre, piece.at) <= wire.radius:
                wire.spring()

    def turn_ends(self, ref: Referee) -> None:
        for marker, _, _, magic in list(_laid(ref)):
            if magic.table.fades == "next_activation" and not ref.playing(marker.caster):
                fixtures.dismiss(ref, marker)
