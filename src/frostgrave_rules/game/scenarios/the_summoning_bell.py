"""The Summoning Bell: creatures pour in until someone climbs the tower and stops it."""

from collections.abc import Iterator
from functools import partial

from frostgrave_rules.game import activations, encounters, harm, objectives, siting
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import CORNERS, Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table.terrain import Terrain, TerrainKind

BELL, SILENCE_TARGET = "bell", 16
TOWER, STOREY = 5.0, 3.0


class TheSummoningBell(Scenario):
    name = "The Summoning Bell"
    random_encounters = False

    def set_up(self, ref: Referee) -> None:
        siting.clear(ref, TOWER, ref.centre)
        part = partial(Terrain, name="bell tower")
        for up in (0, STOREY):
            ref.add_terrain(part(at=siting.from_centre(ref, 0, 0, up), length=TOWER, width=TOWER, height=STOREY))
        for east, north in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            foot = siting.from_centre(ref, east * (TOWER + 1) / 2, north * (TOWER + 1) / 2)
            ref.add_terrain(part(kind=TerrainKind.LADDER, at=foot, length=1.5, width=1.5, height=2 * STOREY))
        ref.add_marker(BELL, at=siting.from_centre(ref, 0, 0, 2 * STOREY), radius=0.5, objective=True)
        ref.add_token(siting.from_centre(ref, 1, 0, 2 * STOREY), central=True, held="bound while the bell rings")

    def game_begins(self, ref: Referee) -> None:
        for corner in CORNERS:
            encounters.wander_in(ref, corner)

    def turn_ends(self, ref: Referee) -> None:
        for _ in range(2 if ref.marked(BELL) else 1):
            encounters.wander_in(ref)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for bell in ref.marked(BELL):
            if objectives.touches(piece, bell):
                yield from objectives.offer(ref, piece, "silence bell", bell.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        if harm.test(ref, piece, Stat.WILL, SILENCE_TARGET, name="Will Roll to silence the bell").passed:
            ref.remove_marker(ref.marked(BELL)[0])
            objectives.release(ref)
            ref.award(piece.side, "stopping the bell", experience=40)


SCENARIO = TheSummoningBell()
