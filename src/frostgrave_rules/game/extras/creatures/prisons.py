"""Figures that are shut up inside another."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.game import activations, engaging, harm, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.extras.creatures.stirring import Stir
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.habits import Way
from frostgrave_rules.table.terrain import Point

RELEASE = "release"


def _tag(stir: Stir) -> str:
    return f"held by {stir.source} of {stir.id}"


def prisoner(stir: Stir) -> Piece | None:
    return next((each for each in stir.ref.pieces.values() if _tag(stir) in each.tags), None)


def imprison(stir: Stir, subjects: list[Piece]) -> None:
    for piece in [each for each in subjects if stir.ref.playing(each.id)][:1]:
        stir.ref.tell(piece, f"is imprisoned in {stir.bearer}")
        harm.remove(stir.ref, stir.ref.tag(piece.id, _tag(stir)), Fate.VANISHED)


def _held(ref: Referee, piece: Piece) -> Iterator[tuple[Stir, Piece]]:
    for source, aura in ref.kit(piece).view.sheet.auras:
        if aura.then.do is Way.IMPRISON and (held := prisoner(stir := Stir(ref, piece.id, source, aura))):
            yield stir, held


def _ways_out(stir: Stir, held: Piece) -> dict[str, Point]:
    """Places all round its gaoler: as far off as may be, halfway, and beside it."""
    ref, gaoler, inches = stir.ref, stir.bearer, stir.aura.then.inches or 0.0
    gaps = [gaoler.radius + held.radius + inches * part for part in (1, 0.5, 0)]
    return {str(at): at for gap in gaps for at in placing.places_round(ref, held, gaoler.at, gap, ref.centre)}


class Prisons(Hooks):
    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        found = {held.id: _ways_out(stir, held) for stir, held in _held(ref, piece)}
        if found and not activations.refusal(ref, piece, Cost.ACTION):
            yield from (
                Action(ActionKind.SPECIAL, figure=piece.id, what=RELEASE, target=id) for id in found if found[id]
            )

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        stir, held = next(each for each in _held(ref, piece) if each[1].id == action.target)
        places = _ways_out(stir, held)
        at = ref.choose(piece, "place", f"let {held} out where?", places)
        activations.spend(ref, piece, Cost.ACTION)
        tags, figure = tuple([each for each in held.tags if each != _tag(stir)]), evolve(held.figure, treasure=0)
        held = ref.change(held.id, figure=figure, at=at, fate=Fate.PLAYING, tags=tags)
        ref.tell(held, f"is let out at {at}", "arrival")
        engaging.land(ref, held.id)
