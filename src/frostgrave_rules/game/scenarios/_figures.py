"""Bringing creatures on, and picking out the figures that a rule touches."""

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import engaging, placing, treasure
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.figures import Figure, FigureKind
from frostgrave_rules.table.terrain import Point

FIERY_SHOT = (Fact.SHOT, Fact.ELEMENTAL, Fact.MAGIC)


def appear(ref: Referee, creature: Figure, near: Point, *tags: str) -> Piece | None:
    if piece := placing.arrive(ref, creature, near, source=ref.scenario.name, tags=tags):
        meet(ref, piece)
    return piece


def bring(ref: Referee, name: str, near: Point, *tags: str) -> Piece | None:
    return appear(ref, figure(name, rules=ref.rules), near, *tags)


def bring_beside(ref: Referee, name: str, token: Token, *tags: str) -> Piece | None:
    guard = placing.new_piece(figure(name, rules=ref.rules), token.at, ref.rules)
    beside = placing.places_round(ref, guard, token.at, guard.radius + treasure.TOKEN_RADIUS, token.at)
    return bring(ref, name, next(beside, token.at), *tags)


def meet(ref: Referee, piece: Piece) -> None:
    """A figure that has been put down touching enemies is in combat with them."""
    for foe in ref.foes(piece):
        if ref.playing(piece.id):
            engaging.join(ref, ref[piece.id], foe)


def is_spellcaster(piece: Piece) -> bool:
    return piece.figure.type.kind in (FigureKind.WIZARD, FigureKind.APPRENTICE)


def members(ref: Referee) -> list[Piece]:
    return [piece for piece in ref.on_table if piece.side is not None and not ref.kit(piece).is_object]


def exposed(ref: Referee) -> list[Piece]:
    """The figures that an attack can reach."""
    return [piece for piece in ref.on_table if Flag.UNTOUCHABLE not in ref.kit(piece).flags]
