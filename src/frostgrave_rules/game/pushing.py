"""Moving a figure against its will, out of any combat and perhaps into another."""

from frostgrave_rules.game import engaging, placing
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.table import space


def is_fixed(ref: Referee, piece: Piece) -> bool:
    kit = ref.kit(piece)
    return kit.is_object or Flag.ROOTED in kit.flags


def throw(
    ref: Referee, piece: Piece, way: Heading, inches: float, by: Piece | None = None, over: float = space.STEP
) -> None:
    """As magic does it: an enemy can force combat where it ends. Ask first whether the figure can be moved."""
    before = ref.foes(piece)
    placing.shove(ref, piece, way, inches, over=over, by=by)
    engaging.land(ref, piece.id, before)


def sweep(
    ref: Referee, piece: Piece, way: Heading, inches: float, by: Piece | None = None, over: float = space.STEP
) -> None:
    """As a current or a fright does it: only the enemies that it ends up touching engage it."""
    if ref.playing(piece.id) and Flag.ROOTED not in ref.kit(piece).flags:
        before = ref.foes(piece)
        placing.shove(ref, piece, way, inches, over=over, by=by)
        engaging.meet(ref, piece, before)
        placing.came_to_rest(ref, piece.id, "push")


def swap(ref: Referee, one: Piece, other: Piece, by: Piece | None = None) -> None:
    """Neither enters combat until `engaging.land` is called for it."""
    ref.tell(one, f"changes places with {other}", "move")
    placing.place(ref, one, other.at)
    placing.place(ref, other, one.at)
    for id in (one.id, other.id):
        if not placing.can_stand(ref, ref[id], ref[id].at):  # its base is the larger
            placing.come_down(ref, ref[id], by)
