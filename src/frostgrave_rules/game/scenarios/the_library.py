"""The Library."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.game import activations, bounds, harm, moving, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import EDGES, Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import clear, off
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

FROM_DOORWAY, BREAKING_FREE = 6.0, 14
_AISLE, _SHELF, _HEIGHT = 4.0, 4.5, 3.0


class Library(Scenario):
    name = "The Library"
    favoured_treasure = ("scroll", "grimoire")

    def set_up(self, ref: Referee) -> None:
        ref.table = evolve(ref.table, terrain=tuple(_maze(ref)))
        doors = self.doorways(ref).values()
        clear(ref, FROM_DOORWAY - 2, *doors)
        for at in doors:
            ref.add_marker("doorway", at=at, radius=moving.DOORWAY / 2)
        ref.add_token(ref.centre, central=True, held="frozen to the floor")

    def doorways(self, ref: Referee) -> dict[str, Point]:
        return {edge: bounds.home(ref, edge) for edge in EDGES}

    def starting_places(self, ref: Referee) -> tuple[str, ...]:
        return EDGES

    def deployment_zone(self, ref: Referee, player: int) -> tuple[Point, float]:
        return bounds.home(ref, ref.edges[player]), FROM_DOORWAY

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for token in ref.tokens:
            if token.held and treasure.touches(piece, token) and not activations.refusal(ref, piece, Cost.ACTION):
                yield Action(ActionKind.SPECIAL, figure=piece.id, what="break free", target=token.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        if harm.test(ref, piece, Stat.FIGHT, BREAKING_FREE, name="Fight Roll to break the ice").passed:
            ref.change_token(action.target, held="")
            ref.tell(piece, f"breaks {action.target} free", "treasure")

    def game_ends(self, ref: Referee) -> None:
        for token in ref.tokens:
            if token.central:
                ref.award(token.secured_by, "a scroll with the central treasure", treasure="scroll")


def _maze(ref: Referee) -> Iterator[Terrain]:
    """Shelves laid like a basket weave, so that no aisle runs far, with heaps of books in some of the gaps."""
    columns, rows = [int((side / 2 - _SHELF / 2) / _AISLE) for side in (ref.table.width, ref.table.depth)]
    for column in range(-columns, columns + 1):
        for row in range(-rows, rows + 1):
            at = off(ref.centre, column * _AISLE, row * _AISLE)
            if (column + 2 * row) % 7 == 0:
                yield Terrain(kind=TerrainKind.ROUGH, at=at, length=2.5, width=2.5)
            else:
                yield Terrain(at=at, length=_SHELF - 0.7, width=0.6, height=_HEIGHT, angle=90.0 * ((column + row) % 2))


SCENARIO = Library()
