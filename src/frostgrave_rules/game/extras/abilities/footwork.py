"""A free step that nobody can catch, and the fear of heights."""

from collections.abc import Iterator, Sequence
from math import dist

from frostgrave_rules.game import activations, harm, looking, placing
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import motion
from frostgrave_rules.game.magic.aiming import SLACK
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.feats import FeatQuantity
from frostgrave_rules.table import paths
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point

HIGH = 1.0


def _check_step(use: Use) -> None:
    piece, most = use.piece, use.inches or 0.0
    if Flag.ROOTED in use.ref.kit(piece).flags:
        raise use.refusal(f"{piece} cannot move")
    if dist(piece.at, use.at) > most + SLACK or not paths.can_leap(use.ref.table, piece.body, use.at, most + SLACK):
        raise use.refusal(f'no step of {most:g}" takes {piece} to {use.at}')
    motion.check_peaceful(use, piece, use.at)
    motion.check_standing(use, piece, use.at)


def _step(use: Use, done: Done) -> None:
    use.ref.tell(placing.place(use.ref, use.ref[use.piece.id], use.at), f"steps to {use.at}", "move")
    placing.came_to_rest(use.ref, use.piece.id, "move")


def _away(use: Use, enemy: Point) -> Iterator[Point]:
    yield looking.along(use.piece.at, looking.heading(enemy, use.piece.at), use.inches or 0.0)


PLAYS = {"step": Play(_step, _check_step, _away)}


class Vertigo(Hooks):
    def cuts_move_short(self, ref: Referee, piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        against = max([each.amount for each in ref.kit(piece).view.added(FeatQuantity.FEARS_HEIGHTS)], default=0)
        if not (against and any(leg.end.z > max(leg.start.z, HIGH) + SLACK for leg in legs)):
            return False
        if harm.test(ref, piece, Stat.WILL, against, name="Will Roll to climb").passed:
            return False
        # It has made no move, and has lost just one action.
        ref.change(piece.id, moves=max(ref[piece.id].moves - moves, 0))
        if activation := activations.of(ref, piece):
            activations.change(ref, piece, actions=activation.actions + moves - 1)
        return True
