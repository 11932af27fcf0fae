"""Carries out what triggers leave to the table."""

from frostgrave_rules.game import activations, harm, looking, placing
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.motion import arrived
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.table import space


class Sequels(Hooks):
    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if not ref.playing(consequence.who.id):
            return
        piece, other = ref[consequence.who.id], ref.pieces.get(consequence.by.id if consequence.by else "")
        if consequence.kind == "extra_action":
            _extra_action(ref, piece, consequence.source)
        elif consequence.kind == "vanish":
            ref.tell(piece, consequence.text or "vanishes")
            harm.remove(ref, piece, Fate.VANISHED)
        elif consequence.kind in ("knock_back", "pull") and other:
            _shift(ref, piece, other, consequence.inches or 0.0, towards=consequence.kind == "pull")


def _extra_action(ref: Referee, piece: Piece, source: str) -> None:
    if activation := activations.of(ref, piece):
        ref.tell(piece, f"gains an action from {source}", "action")
        activations.change(ref, piece, actions=activation.actions + 1, not_moving=activation.not_moving + 1)


def _shift(ref: Referee, piece: Piece, other: Piece, inches: float, *, towards: bool) -> None:
    if ref.kit(piece).is_object or Flag.ROOTED in ref.kit(piece).flags:
        return
    before = ref.foes(piece)
    direction = looking.heading(piece.at, other.at) if towards else placing.away_from(piece, other)
    inches = min(inches, looking.apart(piece, other)) if towards else inches
    placing.shove(ref, piece, direction, inches, over=space.STEP, by=other)
    arrived(ref, piece.id, before)
