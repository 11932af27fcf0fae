"""Hidden pools, and what crawls out of the water."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, bounds, looking, selecting, setting_up
from frostgrave_rules.game.hooks import EDGES, Hooks
from frostgrave_rules.game.kits import kit_of
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.modules.wilderness import land
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.table import space
from frostgrave_rules.table.blocks import block_of
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

POOL, POOL_TARGET = "hidden pool", 8
POOL_RADIUS = 0.99  # 2" across, less a hair so that a neighbour in base contact is not in it
_STEP = 0.25


def _can_sink(ref: Referee, piece: Piece) -> bool:
    on_ground = piece.at.z < space.LEVEL and not activations.is_water(ref, piece.at)
    return on_ground and selecting.is_exposed(ref, piece) and not land.is_airborne(ref, piece)


def _sinks(ref: Referee, piece: Piece) -> bool:
    if land.terrain_roll(ref, piece, POOL_TARGET, "a hidden pool", Fact.FALLING).passed:
        return False
    ref.add_marker(POOL, terrain=(land.water(piece.at, POOL_RADIUS, POOL),))
    ref.tell(piece, "falls into a hidden pool")
    return True


def _test_ground(ref: Referee, player: int, chooser: int) -> None:
    exposed = [each for each in ref.on_table if each.side == player and _can_sink(ref, each)]
    exposed.sort(key=lambda each: -each.figure.treasure)
    if not exposed:
        return
    ids = tuple([each.id for each in exposed])
    piece = ref[str(ref.ask(chooser, "hidden_pool", "who treads on a hidden pool?", ids))]
    for foe in ref.foes(piece) if _sinks(ref, piece) else ():
        if _can_sink(ref, foe):
            _sinks(ref, foe)


def _bank(ref: Referee, pool: Terrain) -> Point:
    """The first dry place from a pool's middle towards the table's."""
    at, block, way = pool.at, block_of(pool), looking.heading(pool.at, ref.centre)
    while block.covers(at.x, at.y, _STEP):
        at = looking.along(at, way, _STEP)
    return at


class Bog(Hooks):
    def turn_ends(self, ref: Referee) -> None:
        for seat, player in enumerate(ref.order) if land.dominant(ref) == "bog" else ():
            _test_ground(ref, player, ref.order[(seat + 1) % len(ref.order)])

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        if any(land.is_on(ref, piece.at, each.terrain[0]) for each in ref.marked(POOL)):
            yield condition("In a Hidden Pool", ref.rules)

    def encounter_site(self, ref: Referee, creatures: list[Figure], looting: bool) -> Point | None:
        if land.dominant(ref) != "bog" or not all(Flag.SWIMMER in kit_of(it, ref.rules).flags for it in creatures):
            return None
        pools = [each for each in ref.table.terrain if each.kind in (TerrainKind.SHALLOW, TerrainKind.DEEP)]
        sites = {f"pool at {each.at}": _bank(ref, each) for each in pools}
        for edge in EDGES:
            at = bounds.home(ref, edge)
            sites[edge] = bounds.just_inside(ref, at)
        player = setting_up.roll_off(ref, tuple(range(len(ref.warbands))), "roll to place the creature", {})[0]
        return ref.choose(player, "encounter_site", "where does the creature appear?", sites)
