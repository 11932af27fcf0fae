"""How far lasting effects reach, and when they end."""

from collections import Counter
from collections.abc import Iterable

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import new_effect
from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.resolve.stat_rolls import school_of, shaking_off

_MOVES = {"move": "move", "magic": "magic_move"}


class Durations(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Effect]:
        if not (reaching := effects.far_reaching(ref)):
            return ()
        found, doses = [], Counter((each.lasting.id, each.spell) for each in piece.figure.effects)
        for bearer, effect in reaching:
            dose = effect.lasting.id, effect.spell
            room = doses[dose] < (effect.lasting.most or 1)
            if (
                room
                and bearer.id != piece.id
                and _reaches(ref, bearer, effect, piece)
                and not _is_proof(ref, piece, effect)
            ):
                doses[dose] += 1
                found.append(effect)
        return found

    def turn_begins(self, ref: Referee) -> None:
        for piece in ref.on_table:
            _shake_off(ref, piece, "start_of_turn")

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        _expire(ref, piece, "next_activation")
        for effect in piece.figure.effects:
            least = effect.lasting.ends_on
            if least and ref.roll(piece, f"roll for {effect} to end") >= least:
                effects.end(ref, piece, effect)
        _shake_off(ref, piece, "on_activation")

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        _expire(ref, piece, "activation")
        _shake_off(ref, piece, "after_activation")

    def turn_ends(self, ref: Referee) -> None:
        for piece in ref.on_table:
            _expire(ref, piece, "turn")
            _shake_off(ref, piece, "end_of_turn")

    def game_begins(self, ref: Referee) -> None:
        effects.reveal(ref)

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if how in _MOVES:
            _expire(ref, piece, _MOVES[how])
        effects.reveal(ref)

    def picked_up(self, ref: Referee, piece: Piece, token: Token) -> None:
        _expire(ref, piece, "treasure")
        _expire(ref, piece, "pick_up")

    def dropped(self, ref: Referee, piece: Piece, token: Token) -> None:
        _expire(ref, piece, "treasure")
        if not piece.figure.treasure:
            _expire(ref, piece, "empty_hands")


def _reaches(ref: Referee, bearer: Piece, effect: Effect, piece: Piece) -> bool:
    lasting = effect.lasting
    if lasting.aura is None:
        return True
    if lasting.aura_for_friends:
        return ref.allied(bearer, piece) and looking.apart(bearer, piece) <= lasting.aura
    return looking.apart(bearer.at if ref.rules.options.cloud_from_centre else bearer, piece) <= lasting.aura


def _is_proof(ref: Referee, piece: Piece, effect: Effect) -> bool:
    """Against a spell that reaches it from another figure."""
    sheet = sheet_of(piece.figure, ref.rules)
    if not (Flag.SPELL_PROOF in sheet.clauses and effect.lasting.magic):
        return False
    return bool(sheet.view(f"spell:{effect.lasting.key}", *school_of(effect, ref.rules)).flagged(Flag.SPELL_PROOF))


def _expire(ref: Referee, piece: Piece, moment: str) -> None:
    for effect in ref[piece.id].figure.effects:
        if effect.lasting.ends == moment and ref.playing(piece.id):
            effects.end(ref, piece, effect)
            if effect.lasting.becomes:
                after = naming.lasting(effect.lasting.becomes, ref.rules.content)[0]
                following = new_effect(after, effect.casting_roll, caster=effect.caster)
                effects.give(ref, piece, following)


def _shake_off(ref: Referee, piece: Piece, moment: str) -> None:
    for effect in ref[piece.id].figure.effects:
        if effect.lasting.shake_off == moment and ref.playing(piece.id):
            ref.tell(piece, f"tries to shake off {effect}")
            tested = shaking_off(ref.chance, ref.rules, ref.who(piece), ref.felt(ref[piece.id]), effect)
            harm.update(ref, tested.figure)
