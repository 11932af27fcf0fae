"""Picking out the figures that a rule touches."""

from collections.abc import Iterable, Iterator

from frostgrave_rules.game import looking
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.table.terrain import Point


def is_spellcaster(piece: Piece) -> bool:
    return piece.figure.type.kind in (FigureKind.WIZARD, FigureKind.APPRENTICE)


def members(ref: Referee) -> list[Piece]:
    return [piece for piece in ref.on_table if piece.side is not None and not ref.kit(piece).is_object]


def tangible(ref: Referee) -> list[Piece]:
    """Whatever an attack can reach, objects included."""
    return [piece for piece in ref.on_table if Flag.UNTOUCHABLE not in ref.kit(piece).flags]


def figures(ref: Referee) -> list[Piece]:
    """Objects are part of the scenery."""
    return [each for each in ref.on_table if not ref.kit(each).is_object]


def is_exposed(ref: Referee, piece: Piece) -> bool:
    kit = ref.kit(piece)
    return ref.playing(piece.id) and not kit.is_object and Flag.UNTOUCHABLE not in kit.flags


def exposed(ref: Referee) -> list[Piece]:
    """The figures that a hazard can touch."""
    return [each for each in ref.on_table if is_exposed(ref, each)]


def is_any(ref: Referee, piece: Piece, *kinds: str) -> bool:
    return any(f"self:{kind}" in ref.kit(piece).view.facts for kind in kinds)


def still_there(ref: Referee, pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Each as it now stands, unless what befell an earlier one has taken it off the table."""
    return (ref[each.id] for each in list(pieces) if ref.playing(each.id))


def near(ref: Referee, at: Piece | Point, inches: float) -> list[Piece]:
    return [each for each in ref.on_table if looking.apart(at, each) <= inches]
