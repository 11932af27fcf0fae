"""The Worm Hunts."""

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import harm, placing, treasure
from frostgrave_rules.game.hooks import Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios._figures import appear
from frostgrave_rules.game.scenarios._rewards import killer
from frostgrave_rules.game.siting import chosen, sides_of
from frostgrave_rules.game.state import Piece

SURFACES_FROM = 16
_WORM = "the worm"


class WormHunts(Scenario):
    name = "The Worm Hunts"

    def creature_phase_begins(self, ref: Referee) -> None:
        tokens, primary = [token for token in ref.tokens if token.in_play], ref.order[0]
        if not tokens or any(_WORM in piece.tags for piece in ref.pieces.values()):
            return
        if ref.roll(primary, "roll for the worm") + sum(token.touched for token in ref.tokens) < SURFACES_FROM:
            return
        token = ref.draw(primary, "roll for the token", tokens)
        worm = placing.new_piece(figure("Giant Worm", rules=ref.rules), token.at, ref.rules)
        inches = worm.radius + (ref[token.carrier].radius if token.carrier else treasure.TOKEN_RADIUS)
        at = chosen(ref, primary, f"place the worm on which side of {token.id}?", sides_of(ref, worm, token.at, inches))
        appear(ref, worm.figure, at or token.at, _WORM, harm.OWN_REWARD)

    def damaged(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if by and _WORM in piece.tags:
            ref.award(by.side, "damaging the worm", experience=20)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        ref.award(killer(piece, by, _WORM), "killing the worm", experience=50)


SCENARIO = WormHunts()
