"""The Steam Vents: a warded treasure on an island in a pool, in heat that fells the weak."""

from collections.abc import Iterator
from functools import partial
from math import dist

from attrs import evolve

from frostgrave_rules.game import harm, objectives, siting, treasure
from frostgrave_rules.game.hooks import Placement, Scenario, Tripwire
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.scenarios import _rewards
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table.terrain import Shape, Terrain, TerrainKind

GRATE, GRATE_RADIUS, GRATE_GAP, SCALD = "grate", 0.5, 3.0, 2
POOL, ISLAND, SHORE = 6.0, 1.5, 0.25  # two radii, and the island's height
HEAT = {"Light Armour": 2, "Heavy Armour": 4}
FAINT_BELOW, FAINT_TARGET, WARD = 6, 8, 3


class TheSteamVents(Scenario):
    name = "The Steam Vents"
    crosses_deep_water = True

    def set_up(self, ref: Referee) -> None:
        siting.clear(ref, POOL + 1, ref.centre)
        disc = partial(Terrain, shape=Shape.CYLINDER, at=ref.centre)
        ref.add_terrain(disc(kind=TerrainKind.DEEP, length=2 * POOL), disc(length=2 * ISLAND, height=SHORE))
        for at in siting.square(ref, POOL + GRATE_GAP + GRATE_RADIUS):
            siting.clear(ref, GRATE_RADIUS, at)
            ref.add_marker(GRATE, at=at, radius=GRATE_RADIUS)
        ref.add_token(siting.from_centre(ref, 0, 0, SHORE), central=True, held="warded until it is touched")

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        return (Placement(near=ref.centre, within=POOL + 4, beyond=POOL, apart=4),) * 2

    def exits(self, ref: Referee) -> tuple[str, ...]:
        return siting.starting_edges(ref)

    def game_begins(self, ref: Referee) -> None:
        for piece in ref.on_table:
            for armour in piece.figure.of_kind(ItemKind.ARMOUR)[-1:]:
                if lost := min(HEAT.get(armour.type, 0), piece.figure.health - 1):
                    ref.tell(piece, f"starts {lost} Health down in the heat")
                    ref.change(piece.id, figure=evolve(piece.figure, health=piece.figure.health - lost))

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if piece.figure.health >= FAINT_BELOW or not _feels_heat(ref, piece):
            return
        if not harm.test(ref, piece, Stat.WILL, FAINT_TARGET, name="Will Roll against the heat").passed:
            ref.tell(piece, "passes out")
            harm.remove(ref, ref[piece.id], Fate.VANISHED)  # not fallen, as it needs no survival roll

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for grate in ref.marked(GRATE):
            if grate.at and not objectives.touches(piece, grate):
                yield Tripwire(grate.at, grate.radius + piece.radius, partial(_scald, ref, piece.id))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if how != "move" and any(objectives.touches(piece, grate) for grate in ref.marked(GRATE)):
            _scald(ref, piece.id)
        if dist(piece.at[:2], ref.centre[:2]) <= ISLAND + piece.radius and abs(piece.at.z - SHORE) < TOUCHING:
            _rewards.award_by_rank(ref, piece, "standing on the island", soldier=5, apprentice=10, wizard=20)
        if any(token.held and treasure.touches(piece, token) for token in ref.tokens):
            ref.award(piece.side, "setting off the treasure's ward", experience=20)
            objectives.release(ref)
            harm.attack(ref, piece, WARD, "The treasure's ward", (Fact.ELEMENTAL, Fact.MAGIC))


def _feels_heat(ref: Referee, piece: Piece) -> bool:
    return ref.kit(piece).view.sheet.facts.isdisjoint(("self:undead", "self:construct"))


def _scald(ref: Referee, id: str) -> bool:
    if _feels_heat(ref, ref[id]):
        harm.hurt(ref, ref[id], SCALD, "from a steam vent")
    return False


SCENARIO = TheSteamVents()
