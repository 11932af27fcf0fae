"""Secret passages: a high Initiative Roll lets one figure, and its group, make a move through walls."""

from collections.abc import Iterator

from frostgrave_rules.game import activations
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.words.table import TableFlag, TableQuantity

FOUND_ON, EXPERTS_FIND_ON = 20, 19
TAKE = "take secret passage"
_INSIDE, _KNOWS = "In a Secret Passage", "knows a secret passage"


def _finds(ref: Referee, piece: Piece, natural: int) -> bool:
    kit = ref.kit(piece)
    expert = TableFlag.FINDS_PASSAGES in kit.flags
    least = EXPERTS_FIND_ON - kit.plus(0, TableQuantity.PASSAGE_ROLLS) if expert else FOUND_ON
    return natural >= least and not kit.is_object


class SecretPassages(Hooks):
    def initiative_rolled(self, ref: Referee, player: int, natural: int) -> None:
        ours = [each for each in ref.on_table if each.side == player]
        if finders := tuple([each.id for each in ours if _finds(ref, each, natural)]):
            piece = ref[str(ref.ask(player, "secret_passage", "who finds a secret passage?", finders))]
            ref.tell(piece, "finds a secret passage")
            ref.tag_for_turn(piece.id, _KNOWS)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if _KNOWS in piece.turn_tags and not activations.refusal(ref, piece, Cost.FREE):
            yield Action(ActionKind.SPECIAL, figure=piece.id, what=TAKE)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        ref.untag(piece.id, _KNOWS)
        for each in ref.activations:
            put_under(ref, ref[each.figure], _INSIDE)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        effects.end_named(ref, piece, _INSIDE)


HOOKS = (SecretPassages(),)
