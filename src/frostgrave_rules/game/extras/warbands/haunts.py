"""What a haunted wizard loses by a game against the one who haunts it."""

from frostgrave_rules._names import key
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.reporting import member_id
from frostgrave_rules.game.state import Fate

LOST = 20


class Haunts(Hooks):
    def game_ends(self, ref: Referee) -> None:
        for player, warband in enumerate(ref.warbands):
            for caster, rival in warband.haunts:
                piece = ref.pieces.get(member_id(player, caster))
                for seat, other in enumerate(ref.warbands) if piece and piece.fate is not Fate.FALLEN else ():
                    if seat != player and key(other.name) == key(rival) and other.wizard in other.fielded:
                        ref.award(seat, f"being haunted by {piece}", experience=-LOST)
