"""Creatures that are treasure, and teleport away from whoever comes for it."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, harm, looking
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.extras.creatures import leaps
from frostgrave_rules.game.extras.creatures.stirring import Stir, all_stirs, stirs_of
from frostgrave_rules.game.extras.creatures.upshots import set_off
from frostgrave_rules.game.hooks import Heading, Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Fate, Piece, Token
from frostgrave_rules.model.entries import Aura
from frostgrave_rules.model.habits import Cue
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.conclave import ConclaveFlag, ConclaveQuantity

READ = "read pages"
_HOLDS = "holds a token"


def teleport_die(rules: Ruleset) -> int:
    if (sides := rules.options.mimic_teleport_die) is None:
        raise RuleViolation(
            "Mimics",
            "a mimic teleports a random distance, and our source does not say on what die: "
            "set the option mimic_teleport_die to its number of sides",
        )
    return sides


def swallow(ref: Referee, piece: Piece, token: Token) -> None:
    """The token goes about with it, and still counts as never picked up."""
    ref.change_token(token.id, carrier=piece.id, at=piece.at)
    figure = evolve(piece.figure, treasure=len(ref.carried_by(piece)))
    ref.change(piece.id, figure=figure, tags=tuple(dict.fromkeys((*piece.tags, _HOLDS))))


def _is_treasure(ref: Referee, piece: Piece) -> bool:
    return ConclaveFlag.ANIMATED_TREASURE in ref.kit(piece).flags and not piece.member


def _is_startled(ref: Referee, piece: Piece) -> bool:
    within = ref.kit(piece).plus(0, ConclaveQuantity.FLITS_WITHIN)
    enemies = [each for each in ref.enemies(piece) if not ref.kit(each).is_object] if within else []
    return any(looking.apart(piece, each) <= within + TOUCHING for each in enemies)


def _to_furthest_edge(ref: Referee, piece: Piece) -> Heading:
    x, y, _ = piece.at
    ways = {(1, 0): ref.table.width - x, (0, 1): ref.table.depth - y, (-1, 0): x, (0, -1): y}
    furthest = [way for way, inches in ways.items() if inches >= max(ways.values()) - TOUCHING]
    return (*ref.draw(piece, "roll for the edge", furthest), 0.0)


def _flit(ref: Referee, id: str) -> None:
    for stir in stirs_of(ref, ref[id], Cue.WILL_FLIT):
        set_off(stir, stir.reached())
    direction = _to_furthest_edge(ref, ref[id])
    inches = ref.roll(ref[id], "roll for the distance", teleport_die(ref.rules))
    leaps.teleport(Stir(ref, id, "fleeing", Aura()), direction, inches)
    for stir in stirs_of(ref, ref[id], Cue.HAS_FLITTED) if ref.playing(id) else ():
        if seen := [each for each in stir.reached() if looking.picks_out(ref, ref[id], each)]:
            combat = looking.combat_of(ref, seen[0])
            set_off(stir, [ref.draw(ref[id], "roll for who is struck", combat)])


def _pages(piece: Piece) -> str:
    return f"reading the pages of the {piece.figure.type.name}"


class Flitting(Hooks):
    def creature_phase_begins(self, ref: Referee) -> None:
        for stir in all_stirs(ref, Cue.CREATURE_PHASE):
            set_off(stir, stir.reached())
        for id in [each.id for each in ref.on_table if each.side is None]:
            if ref.playing(id) and _is_startled(ref, ref[id]):
                _flit(ref, id)

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.kind is ActionKind.DROP and _HOLDS in piece.tags:
            raise RuleViolation("Mimics", f"{piece} is the treasure, and cannot drop it")

    def dropped(self, ref: Referee, piece: Piece, token: Token) -> None:
        if _HOLDS in piece.tags and ref.playing(piece.id) and piece.figure.health:
            swallow(ref, piece, token)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if piece.fate is Fate.FALLEN and _HOLDS not in piece.tags and _is_treasure(ref, piece):
            ref.tell(piece, f"becomes {ref.add_token(harm.resting_place(ref, piece.at)).id}", "treasure")

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if not is_spellcaster(piece):
            return
        for other in [each for each in ref.on_table if each.side is None]:
            within = ref.kit(other).plus(0, ConclaveQuantity.READ_WITHIN)
            if within and looking.apart(piece, other) <= within + TOUCHING:
                read = any((each.player, each.what) == (piece.side, _pages(other)) for each in ref.feats)
                if not (read or activations.refusal(ref, piece, Cost.ACTION)):
                    yield Action(ActionKind.SPECIAL, figure=piece.id, what=READ, target=other.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        other = ref[action.target]
        activations.spend(ref, piece, Cost.ACTION)
        ref.award(piece.side, _pages(other), experience=ref.kit(other).plus(0, ConclaveQuantity.READING_EXPERIENCE))
