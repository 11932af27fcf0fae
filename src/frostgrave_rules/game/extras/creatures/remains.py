"""What comes of a creature's fall: an item for its killer, or its own return."""

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.game import engaging, harm, looking, placing, reporting
from frostgrave_rules.game.extras.creatures.stirring import stirs_of
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.reporting import PRIZE
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.arming import with_best_weapon
from frostgrave_rules.model.habits import Cue
from frostgrave_rules.model.sheets import starting_health
from frostgrave_rules.model.words.conclave import ConclaveQuantity
from frostgrave_rules.resolve.events import Consequence


def _leave(ref: Referee, fallen: Piece, killer: Piece | None, name: str) -> None:
    item = naming.item(name, ref.rules.content)
    if killer and killer.side is not None and ref.playing(killer.id) and looking.apart(killer, fallen) <= TOUCHING:
        ref.tell(killer, f"takes {item}")
        harm.update(ref, with_best_weapon(evolve(killer.figure, items=(*killer.figure.items, item))))
        ref.award(killer.side, f"killing {fallen}", item=item.name)
    else:
        token = ref.add_token(harm.resting_place(ref, fallen.at), tags=(PRIZE + item.name,))
        ref.tell(fallen, f"leaves {item} as {token.id}", "treasure")


def _restore(ref: Referee, piece: Piece) -> None:
    figure = evolve(piece.figure, effects=(), poisoned=False)
    if at := placing.room_for(ref, piece, harm.resting_place(ref, piece.at)):
        figure = evolve(figure, health=starting_health(figure, ref.rules))
        ref.tell(ref.change(piece.id, figure=figure, at=at, fate=Fate.PLAYING, side=None), "rises again", "arrival")
        engaging.land(ref, piece.id)


class Remains(Hooks):
    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind == Cue.FALLS and consequence.by:
            fallen = ref[consequence.who.id]
            for stir in stirs_of(ref, fallen, Cue.FALLS):
                if stir.aura.then.leaves:
                    _leave(ref, fallen, ref.pieces.get(consequence.by.id), stir.aura.then.leaves)

    def turn_ends(self, ref: Referee) -> None:
        for piece in [each for each in ref.pieces.values() if each.fate is Fate.FALLEN and each.owner is None]:
            least = ref.kit(piece).plus(0, ConclaveQuantity.RETURNS_ON)
            if least and ref.roll(piece, "roll to return") >= least:
                _restore(ref, piece)

    def game_ends(self, ref: Referee) -> None:
        for token in ref.tokens:
            if name := reporting.prize_in(token):
                ref.award(token.secured_by, f"securing {token.id}", item=name)
