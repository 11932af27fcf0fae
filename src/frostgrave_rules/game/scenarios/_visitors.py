"""Creatures that a scenario brings on, and the experience that figures earn for a visit or a kill."""

from frostgrave_rules.game import engaging, placing
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios._sites import COMPASS, cross
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.table.terrain import Point


def appear(ref: Referee, creature: Figure, near: Point, *tags: str) -> None:
    if piece := placing.arrive(ref, creature, near, source=ref.scenario.name, tags=tags):
        meet(ref, piece)


def meet(ref: Referee, piece: Piece) -> None:
    """A figure that has been put down touching enemies is in combat with them."""
    for foe in ref.foes(piece):
        if ref.playing(piece.id):
            engaging.join(ref, ref[piece.id], foe)


def sides_of(ref: Referee, piece: Piece, at: Point, inches: float) -> dict[str, Point]:
    """The places so far from a point where a figure can stand, by compass direction."""
    places = zip(COMPASS, cross(at, inches), strict=True)
    return {name: place for name, place in places if placing.can_stand(ref, piece, place)}


def chosen(ref: Referee, chooser: Piece | int, question: str, places: dict[str, Point]) -> Point | None:
    if len(places) < 2:
        return next(iter(places.values()), None)
    return places[str(ref.ask(chooser, "place", question, tuple(places)))]


def reward_caster(ref: Referee, piece: Piece, deed: str, *, wizard: int, apprentice: int) -> None:
    kind = piece.figure.type.kind
    if experience := {FigureKind.WIZARD: wizard, FigureKind.APPRENTICE: apprentice}.get(kind):
        ref.award(piece.owner, f"the {kind} {deed}", experience=experience)


def killer(piece: Piece, by: Piece | None, tag: str) -> int | None:
    """The player who has just killed a figure with this tag, if any has."""
    return by.side if by and piece.fate is Fate.FALLEN and tag in piece.tags else None
