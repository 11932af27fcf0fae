"""Mutants that activate out of the usual order: twice in a turn, or together with a distant friend."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, looking, turns
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Extra, Phase, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.words.mutations import MutationFlag, MutationQuantity
from frostgrave_rules.model.words.table import TableFlag

GROUP = "form a group"
_SOLDIERS = (FigureKind.SOLDIER, FigureKind.CREATURE)


class Celerity(Hooks):
    def turn_begins(self, ref: Referee) -> None:
        """Each activation comes at the end of its phase, unless that phase is the figure's own."""
        for piece in [each for each in ref.on_table if each.figure.mutations]:
            if MutationFlag.TWO_PHASES in ref.kit(piece).flags:
                kind, wild = piece.figure.type.kind, piece.side is None
                if wild or kind is not FigureKind.WIZARD:
                    ref.extras += (Extra(figure=piece.id, phase=Phase.WIZARD, last=True),)
                ref.extras += (Extra(figure=piece.id, phase=Phase.SOLDIER, last=wild or kind not in _SOLDIERS),)


class Telepathy(Hooks):
    tactical = True

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if piece.side is None or not any(each.figure.mutations for each in ref.on_table):
            return
        if all(each.figure == piece.id and not each.taken for each in ref.activations):
            partners = [each for each in ref.others(piece) if each.side == piece.side and _can_join(ref, piece, each)]
            yield from (Action(ActionKind.SPECIAL, figure=piece.id, what=GROUP, target=each.id) for each in partners)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.change(ref, piece, must_move=True)
        activations.begin(ref, ref[action.target], group=True)


def _can_join(ref: Referee, piece: Piece, other: Piece) -> bool:
    """Either can be the telepath. A spellcaster joins only in its own phase."""
    kits = ref.kit(piece), ref.kit(other)
    within = max([each.plus(0, MutationQuantity.GROUPS_WITHIN) for each in kits])
    if not within or other.activated or any(each.figure == other.id and each.last for each in ref.extras):
        return False
    if any(Flag.NO_GROUP in each.flags or TableFlag.STEED in each.flags for each in kits):
        return False
    early = Flag.NO_FOLLOWING in kits[1].flags and ref.phase is not Phase.SOLDIER
    due = (other.figure.type.kind in _SOLDIERS and not early) or other == turns.leader_of(ref, other.side or 0)
    return due and looking.apart(piece, other) <= within + TOUCHING
