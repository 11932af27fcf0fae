"""Forest fires."""

from collections.abc import Iterator
from itertools import product
from math import dist, hypot

from attrs import evolve

from frostgrave_rules.game import harm, looking, placing, selecting
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.modules.wilderness import land
from frostgrave_rules.game.modules.wilderness.blasts import BlastHooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.siting import grid
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.table.blocks import block_of
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

FIRE, CATCHES_ON, BURNS_FOR, SMOKE_FROM = "fire", 15, 3, 4
_AMID = "amid the flames"
_STEP = 0.1
_NO_SPREAD = "Forest Fires: the source gives no distance for their spreading; set fire_spreads_within."
_SMOKE = "Forest Fires: the smoke's Will Roll, whose damage the source does not give, and its -2 to spells' shots."
_TRUNKS = "Spells in the Wilderness: Push passes through trees, Crumble spares them, and fire ends a Wizard Eye on one."


def _bases(ref: Referee) -> list[Terrain]:
    """Trees and undergrowth. Of the pieces that share a name, the longest is the base."""
    plants = [each for each in ref.table.terrain if each.kind is TerrainKind.SOFT or land.is_called(each, "tree")]
    return list({each.name or each: each for each in sorted(plants, key=lambda each: each.length)}.values())


def _burning(ref: Referee) -> list[Terrain]:
    alight = {each.to for each in ref.marked(FIRE)}
    return [each for each in _bases(ref) if each.at in alight] if alight else []


def _is_in(at: Point, bases: list[Terrain], within: float = 0.0) -> bool:
    return any(it.covers(at.x, at.y, within) and at.z <= it.top + within for it in map(block_of, bases))


def _are_near(one: Terrain, other: Terrain, inches: float) -> bool:
    """Measured from points of the first, a tenth of an inch apart."""
    reach = hypot(one.length, one.width) / 2
    if dist(one.at[:2], other.at[:2]) > reach + hypot(other.length, other.width) / 2 + inches:
        return False
    steps, here, there = range(-int(reach / _STEP) - 1, int(reach / _STEP) + 2), block_of(one), block_of(other)
    points = ((one.at.x + x * _STEP, one.at.y + y * _STEP) for x, y in product(steps, steps))
    return any(here.covers(x, y, _STEP / 2) and there.covers(x, y, inches + _STEP / 2) for x, y in points)


def _kindle(ref: Referee, base: Terrain) -> None:
    name = base.name or f"The undergrowth at {base.at}"
    if ref.roll(name, "roll for catching fire") < CATCHES_ON:
        return
    ref.add_marker(FIRE, to=base.at)
    ref.tell(name, "catches fire")
    if len(ref.marked(FIRE)) >= SMOKE_FROM:
        ref.list_unmodelled([_SMOKE])
    for piece in [each for each in ref.on_table if _is_in(each.at, [base]) and selecting.is_exposed(ref, each)]:
        _offer_flight(ref, piece, base)


def _meets_enemy(ref: Referee, piece: Piece, at: Point) -> bool:
    return any(looking.apart(piece.body._replace(at=at), enemy) <= TOUCHING for enemy in ref.enemies(piece))


def _offer_flight(ref: Referee, piece: Piece, base: Terrain) -> None:
    burning, free = _burning(ref), grid(ref, piece, hypot(base.length, base.width) + 1)
    clear = [at for at in free if not _is_in(at, burning) and not _meets_enemy(ref, piece, at)]
    refuge = min(clear, key=lambda at: dist(at, piece.at), default=None)
    if refuge and (piece.side is None or ref.ask(piece, "flee_fire", "flee the fire?", (True, False))):
        ref.tell(placing.place(ref, piece, refuge), f"flees to {refuge}", "move")
        placing.came_to_rest(ref, piece.id, "push")
    else:
        ref.tag(piece.id, _AMID)


def _burn(ref: Referee, piece: Piece) -> None:
    if selecting.is_exposed(ref, piece):
        harm.hurt(ref, piece, BURNS_FOR, "from the fire", (Fact.HAZARD, Fact.ELEMENTAL))


def _way(ref: Referee, piece: Piece, how: str) -> Iterator[Point]:
    walked = how == "move" and ref.trail and ref.trail[-1].end == piece.at
    for leg in ref.trail if walked else ():
        steps = int(dist(leg.start, leg.end) / _STEP) + 1
        yield from (placing.between(leg.start, leg.end, step / steps) for step in range(steps))
    yield piece.at


class Forest(BlastHooks):
    pending = "sparks"

    def minds_blasts(self, ref: Referee) -> bool:
        return land.dominant(ref) == "forest" or (land.dominant(ref) == "bog" and ref.rules.options.bog_fires)

    def game_begins(self, ref: Referee) -> None:
        for trunk in [each for each in land.features(ref, "tree") if each.kind is TerrainKind.SOLID]:
            land.replace(ref, trunk, evolve(trunk, climbable=False))
            ref.list_unmodelled([_TRUNKS])

    def blast(self, ref: Referee, places: list[Point], radius: float) -> None:
        for base in _bases(ref):
            if any(_is_in(at, [base], radius) for at in places) and base not in _burning(ref):
                _kindle(ref, base)

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        if len(ref.marked(FIRE)) >= SMOKE_FROM:
            yield condition("Smoke", ref.rules)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        super().activation_begins(ref, piece)
        if ref.playing(piece.id) and _is_in(ref[piece.id].at, _burning(ref)):
            _burn(ref, ref[piece.id])

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if not (ref.playing(piece.id) and (burning := _burning(ref))):
            return
        inside, entries = _AMID in piece.tags, 0
        for at in _way(ref, piece, how):
            was, inside = inside, _is_in(at, burning)
            entries += inside and not was
        ref.change(piece.id, tags=(*[tag for tag in ref[piece.id].tags if tag != _AMID], *[_AMID] * inside))
        for _ in range(entries):
            if ref.playing(piece.id):
                _burn(ref, ref[piece.id])

    def turn_ends(self, ref: Referee) -> None:
        super().turn_ends(ref)
        burning, inches = _burning(ref), ref.rules.options.fire_spreads_within
        for base in [each for each in _bases(ref) if each not in burning] if burning else ():
            if inches is None:
                ref.list_unmodelled([_NO_SPREAD])
            elif any(_are_near(base, each, inches) for each in burning):
                _kindle(ref, base)
