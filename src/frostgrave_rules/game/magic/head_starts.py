"""Magic that lets figures activate before the Wizard phase of the next turn."""

from frostgrave_rules.game import activations, turns
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.uses import Done, Play, Use, left_to_table, spell_of
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Phase, Piece
from frostgrave_rules.model.lasting import Effect

_PLAY, _ACTING = "head_start", "acting early"


def _tag(turn: int) -> str:
    """A figure's place among the castings follows it."""
    return f"head start in turn {turn}: "


def _queue(ref: Referee, turn: int) -> list[Piece]:
    """Those who were promised a head start in a turn, the latest first."""
    tag = _tag(turn)
    places = {int(it.removeprefix(tag)): each for each in ref.pieces.values() for it in each.tags if it.startswith(tag)}
    return [places[place] for place in sorted(places, reverse=True)]


def _promise(use: Use, done: Done) -> None:
    ref, turn = use.ref, use.ref.turn + 1
    if left_to_table(done, "activate"):
        ref.tell(use.subject, "will activate first in the next turn")
        ref.tag(use.subject.id, f"{_tag(turn)}{len(_queue(ref, turn))}")


def _promised_by(ref: Referee, effect: Effect) -> bool:
    spell = spell_of(ref, effect.lasting.id.partition(":")[2])
    return spell is not None and spell.magic.table.play == _PLAY


def _start_next(ref: Referee) -> bool:
    for piece in _queue(ref, ref.turn):
        spells = [effect for effect in piece.figure.effects if _promised_by(ref, effect)]
        if spells and ref.playing(piece.id) and not piece.activated:  # unless it has been dispelled
            if all(each.id != piece.id for each in _queue(ref, ref.turn + 1)):
                effects.end(ref, piece, *spells)
            activations.begin(ref, ref.tag_for_turn(piece.id, _ACTING))
            return True
    return False


class HeadStarts(Hooks):
    def turn_begins(self, ref: Referee) -> None:
        _start_next(ref)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        if _ACTING in piece.turn_tags:
            ref.untag(piece.id, _ACTING)
            if not _start_next(ref):
                turns.begin_phase(ref, Phase.WIZARD)  # afresh, as who is near a wizard may have changed

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        self.activation_ends(ref, ref[piece.id])


PLAYS = {_PLAY: Play(_promise)}
