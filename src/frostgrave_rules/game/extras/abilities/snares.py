"""Traps that a soldier lays."""

from collections.abc import Iterator
from functools import partial

from frostgrave_rules.game import activations, harm, looking
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.table import TableQuantity

SNARE, RADIUS, HARM, TARGET = "set trap", 0.5, 1, 20
_SET, _HELD = "has set a trap", "held by a trap"


def _spring(ref: Referee, id: str, snare: Marker) -> bool:
    """Its owner chooses what it does. The move goes on."""
    assert snare.player is not None
    if snare not in ref.markers:
        return False
    ref.remove_marker(snare)
    ref.tell(ref[id], f"springs {snare.id}")
    if ref.ask(snare.player, "set_trap", f"harm {ref[id]}, or hold it?", ("harm", "hold")) == "hold":
        if not harm.test(ref, ref[id], Stat.MOVE, TARGET, name="Move Roll against a trap").passed:
            ref.tell(ref.tag(id, _HELD), "will lose its next activation")
    elif ref.rules.options.set_traps_attack:
        harm.attack(ref, ref[id], HARM, "A trap", by=ref[snare.caster])
    else:
        harm.hurt(ref, ref[id], HARM, "A trap", by=ref[snare.caster])
    return False


class Snares(Hooks):
    tactical = True

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        has_one = piece.tags.count(_SET) < ref.kit(piece).plus(0, TableQuantity.SETS_TRAPS)
        if has_one and piece.side is not None and not activations.refusal(ref, piece, Cost.ACTION):
            yield Action(ActionKind.SPECIAL, figure=piece.id, what=SNARE)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        ref.tag(piece.id, _SET)
        ref.add_marker(SNARE, at=piece.at, radius=RADIUS, caster=piece.id, player=piece.side)
        ref.tell(piece, f"sets a trap at {piece.at}", "action")

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for snare in ref.marked(SNARE):
            if snare.at and snare.caster != piece.id and Flag.UNTOUCHABLE not in ref.kit(piece).flags:
                yield Tripwire(snare.at, snare.radius + piece.radius, partial(_spring, ref, piece.id, snare))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for wire in list(self.tripwires(ref, piece)) if how != "move" else ():
            if ref.playing(piece.id) and looking.apart(wire.centre, piece.at) < wire.radius:
                wire.spring()

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if _HELD in piece.tags:
            ref.untag(piece.id, _HELD)
            ref.tell(piece, "loses its activation to a trap")
            activations.finish(ref, piece)
