"""The cues that come of a blow, a move or a forced combat, and getting out of a foe's reach."""

from collections.abc import Sequence
from math import dist

from frostgrave_rules.game import activations, engaging, harm
from frostgrave_rules.game.extras.creatures.stirring import stirs_of
from frostgrave_rules.game.extras.creatures.upshots import RAISED, set_off
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.habits import Cue
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.table.paths import Leg


class Grips(Hooks):
    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind == Cue.FIGURE_STRUCK and consequence.by:
            for stir in stirs_of(ref, ref[consequence.by.id], Cue.FIGURE_STRUCK):
                if stir.source == consequence.source and stir.reaches(foe := ref[consequence.who.id]):
                    set_off(stir, [foe])

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        for each in [each for each in ref.on_table if each.summoner == piece.id and RAISED in each.tags]:
            ref.tell(each, "crumbles to dust")
            harm.remove(ref, each, Fate.VANISHED)

    def forced(self, ref: Referee, enemy: Piece, piece: Piece) -> None:
        for stir in stirs_of(ref, piece, Cue.FIGURE_FORCES):
            if stir.reaches(ref[enemy.id]):
                set_off(stir, [ref[enemy.id]])

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for stir in stirs_of(ref, piece, Cue.RUNS) if how == "move" else ():
            if sum([dist(leg.start, leg.end) for leg in ref.trail]) >= (stir.aura.then.inches or 0) - TOUCHING:
                set_off(stir, stir.reached())

    def cuts_move_short(self, ref: Referee, piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        if BlowFlag.SLIPS_AWAY in ref.kit(piece).flags:
            activations.tag(ref, piece, *map(engaging.slipped, ref.foes(piece)))
        return False
