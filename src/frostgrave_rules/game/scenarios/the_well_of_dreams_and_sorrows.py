"""The Well of Dreams and Sorrows."""

from collections.abc import Iterable, Iterator
from math import dist, sqrt

from frostgrave_rules.game import activations, harm
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Placement, Scenario
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.scenarios._rewards import award_by_rank
from frostgrave_rules.game.siting import (
    clear,
    off,
)
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.table.terrain import Point

RADIUS, TREASURE_FROM_WELL = 1.0, 6.0


class Well(Scenario):
    name = "The Well of Dreams and Sorrows"

    def set_up(self, ref: Referee) -> None:
        inches = RADIUS + TREASURE_FROM_WELL
        # It is level with both starting edges or corners; with more players, no place is level with all.
        diagonal = ref.corners or len(ref.warbands) > 2
        at = off(ref.centre, inches / sqrt(2), -inches / sqrt(2)) if diagonal else off(ref.centre, inches, 0)
        clear(ref, RADIUS + 1.5, ref.centre)
        clear(ref, 1.5, at)
        ref.add_marker("well", at=ref.centre, radius=RADIUS)
        ref.add_token(at, central=True)

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        near, far = super().treasure_placements(ref)
        return near._replace(near=ref.tokens[0].at) if ref.tokens else near, far

    def starting_places(self, ref: Referee) -> tuple[str, ...]:
        return super().starting_places(ref)[: 2 if len(ref.warbands) == 2 else None]

    def counts_as_central(self, token: Token) -> bool:
        return False

    def barriers(self, ref: Referee, piece: Piece) -> Iterable[tuple[Point, float]]:
        return ((ref.centre, RADIUS),)

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        # A push stops at the barrier, where the figure's centre is on the brink.
        if how != "move" and dist(piece.at, ref.centre) <= RADIUS + TOUCHING:
            ref.tell(piece, "is knocked into the well")
            harm.slay(ref, piece)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        beside = dist(piece.at, ref.centre) <= RADIUS + piece.radius + TOUCHING
        caster = piece.figure.type.kind in (FigureKind.WIZARD, FigureKind.APPRENTICE)
        if beside and caster and not activations.refusal(ref, piece, Cost.ACTION):
            yield Action(ActionKind.SPECIAL, figure=piece.id, what="drink")

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        ref.tell(piece, "drinks from the well", "action")
        award_by_rank(ref, piece, "drank from the well", wizard=50, apprentice=30)


SCENARIO = Well()
