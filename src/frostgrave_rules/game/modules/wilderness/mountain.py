"""The precipice, avalanches and hidden caves."""

from frostgrave_rules.game import bounds, harm, looking, pushing, selecting
from frostgrave_rules.game.hooks import EDGES
from frostgrave_rules.game.modules.wilderness import land
from frostgrave_rules.game.modules.wilderness.blasts import BlastHooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.table.terrain import Point

PRECIPICE, CLINGS_ON = "precipice", 14
AVALANCHE_ON, AVALANCHE_TARGET, SCATTER = 18, 16, 3.0
CAVE_ON = 11


def _cliffs(ref: Referee) -> list[str]:
    return [EDGES[each.number] for each in ref.marked(PRECIPICE)]


def _avalanche(ref: Referee) -> None:
    edges = [each for each in EDGES if each not in _cliffs(ref)]
    edge = ref.draw(None, "roll for the avalanche's edge", edges)
    ref.tell("An avalanche", f"comes from the {edge}")
    downhill = looking.heading(bounds.home(ref, edge), ref.centre)
    # The furthest go first, so that nobody is stopped by a figure that is about to be swept on.
    for id in [each.id for each in sorted(ref.on_table, key=lambda each: -bounds.inward(ref, edge, each.at))]:
        if not (ref.playing(id) and selecting.is_exposed(ref, ref[id])):
            continue
        if margin := land.terrain_roll(ref, ref[id], AVALANCHE_TARGET, "the avalanche").margin:
            land.spill_treasure(ref, ref[id], SCATTER)
            harm.hurt(ref, ref[id], margin, "from the avalanche")
            pushing.sweep(ref, ref[id], downhill, margin)


class Mountain(BlastHooks):
    pending = "rumbling"

    def minds_blasts(self, ref: Referee) -> bool:
        return land.dominant(ref) == "mountain"

    def blast(self, ref: Referee, places: list[Point], radius: float) -> None:
        if ref.roll(None, "roll for an avalanche") >= AVALANCHE_ON:
            _avalanche(ref)

    def game_begins(self, ref: Referee) -> None:
        edges = [each for each in EDGES if each not in ref.edges and ref.scenario.exits(ref) != (each,)]
        if edges and land.dominant(ref) == "mountain":
            edge = ref.draw(None, "roll for the precipice", edges)
            ref.add_marker(PRECIPICE, number=EDGES.index(edge))
            ref.tell(f"The {edge} edge", "is a precipice")

    def closed_edges(self, ref: Referee) -> list[str]:
        return _cliffs(ref)

    def shoved(self, ref: Referee, piece: Piece, towards: Point, by: Piece | None) -> None:
        over = any(
            bounds.inward(ref, it, piece.at) < TOUCHING and bounds.inward(ref, it, towards) < 0 for it in _cliffs(ref)
        )
        if not over or land.is_airborne(ref, piece):
            return
        if not land.terrain_roll(ref, piece, CLINGS_ON, "the precipice", Fact.FALLING).passed:
            ref.tell(piece, "goes over the precipice")
            harm.slay(ref, ref[piece.id], by)

    def encounter_site(self, ref: Referee, creatures: list[Figure], looting: bool) -> Point | None:
        if not looting or land.dominant(ref) != "mountain" or ref.roll(None, "roll for a hidden cave") < CAVE_ON:
            return None
        inches = ref.roll(None, "roll for the cave's distance from the centre")
        return harm.resting_place(ref, looking.along(ref.centre, looking.random_heading(ref, None), inches))
