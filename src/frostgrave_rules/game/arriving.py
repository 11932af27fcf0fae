"""Creatures that come onto the table in the middle of a game, perhaps straight into combat."""

from functools import lru_cache
from typing import Any

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import engaging, placing
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.table.terrain import Point


@lru_cache(maxsize=256)
def fresh(name: str, rules: Ruleset) -> Figure:
    return figure(name, permanent=False, rules=rules)


def appear(ref: Referee, creature: Figure, near: Point, **more: Any) -> Piece | None:
    """`more` are fields of its piece. None if there is no room for it."""
    if piece := placing.arrive(ref, creature, near, **more):
        engaging.meet(ref, piece)
    return piece


def appear_beside(ref: Referee, creature: Figure, other: Piece, **more: Any) -> Piece | None:
    beside = placing.contact_with(ref, placing.new_piece(creature, ref.centre, ref.rules), other)
    return appear(ref, creature, beside or other.at, **more)


def bring(ref: Referee, name: str, near: Point, source: str, side: int | None = None) -> Piece | None:
    return appear(ref, fresh(name, ref.rules), near, source=source, side=side)
