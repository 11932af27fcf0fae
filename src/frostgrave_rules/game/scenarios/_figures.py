"""Bringing on a scenario's own creatures."""

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import arriving, placing, treasure
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.table.terrain import Point

FIERY_SHOT = (Fact.SHOT, Fact.ELEMENTAL, Fact.MAGIC)


def appear(ref: Referee, creature: Figure, near: Point, *tags: str) -> Piece | None:
    return arriving.appear(ref, creature, near, source=ref.scenario.name, tags=tags)


def bring(ref: Referee, name: str, near: Point, *tags: str) -> Piece | None:
    return appear(ref, figure(name, rules=ref.rules), near, *tags)


def bring_beside(ref: Referee, name: str, token: Token, *tags: str) -> Piece | None:
    guard = placing.new_piece(figure(name, rules=ref.rules), token.at, ref.rules)
    beside = placing.places_round(ref, guard, token.at, guard.radius + treasure.TOKEN_RADIUS, token.at)
    return bring(ref, name, next(beside, token.at), *tags)
