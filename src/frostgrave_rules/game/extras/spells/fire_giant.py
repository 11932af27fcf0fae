"""Figures that have been knocked off their feet."""

from frostgrave_rules.game import activations
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.extras.spells.shared import HELD_FAST, put_under
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.words.spells import SpellFlag


class Prone(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        """Its move action goes either way; but a figure with only one action may keep that, and stay down."""
        activation = activations.of(ref, piece)
        if SpellFlag.PRONE not in ref.kit(piece).flags or not (activation and activation.actions):
            return
        if activation.actions == 1 and not ref.ask(
            piece, "stand_up", "spend its one action on standing?", (True, False)
        ):
            put_under(ref, piece, HELD_FAST)
            activations.change(ref, piece, must_move=False)
            return
        ref.tell(piece, "stands up", "action")
        activations.spend(ref, piece, Cost.MOVE)
        ref.change(piece.id, moves=piece.moves + 1)
        effects.end_all(ref, piece, lambda lasting: effects.grants(lasting, SpellFlag.PRONE))
