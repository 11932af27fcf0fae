"""The Keep."""

from math import dist

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import engaging, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Placement, Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios._rewards import award_by_rank
from frostgrave_rules.game.siting import chosen, clear, cross, sides_of
from frostgrave_rules.game.state import Piece
from frostgrave_rules.table.terrain import Point

RADIUS, DISCS_OUT = 1.25, 6.0
_QUARTERS = (-1, 2, 1, 0)  # anticlockwise, for each five faces of the die: left, opposite, right, and staying put


class Keep(Scenario):
    name = "The Keep"

    def set_up(self, ref: Referee) -> None:
        discs = cross(ref.centre, DISCS_OUT)
        clear(ref, RADIUS + 1, *discs)
        super().set_up(ref)
        for at in discs:
            ref.add_marker("disc", at=at, radius=RADIUS)
            ref.add_token(at)

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        return ()

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        token = ref.token(action.target) if action.kind in (ActionKind.CAST, ActionKind.USE) else None
        if token and _disc_under(ref, token.at) is not None:
            raise RuleViolation(self.name, f"{token.id} is on a disc, where no spell can target it")

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if how not in ("move", "magic") or (disc := _disc_under(ref, piece.at)) is None:
            return
        if quarters := _QUARTERS[(ref.roll(piece, "roll for the disc") - 1) // 5]:
            _transport(ref, piece, cross(ref.centre, DISCS_OUT)[(disc + quarters) % 4])


def _disc_under(ref: Referee, at: Point) -> int | None:
    return next((number for number, disc in enumerate(cross(ref.centre, DISCS_OUT)) if dist(at, disc) <= RADIUS), None)


def _transport(ref: Referee, piece: Piece, disc: Point) -> None:
    places = sides_of(ref, piece, disc, 1.0) | ({"centre": disc} if placing.can_stand(ref, piece, disc) else {})
    if at := chosen(ref, piece, "arrive on which part of the disc?", places) or placing.room_for(ref, piece, disc):
        ref.tell(piece, f"is transported to {at}", "move")
        award_by_rank(ref, piece, "was transported", wizard=30, apprentice=20)
        engaging.meet(ref, placing.place(ref, ref[piece.id], at))


SCENARIO = Keep()
