"""The Mausoleum."""

from math import sqrt

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import placing, treasure
from frostgrave_rules.game.hooks import Placement, Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios._figures import appear
from frostgrave_rules.game.siting import DIAGONALS, clear, cross, off
from frostgrave_rules.game.state import Token
from frostgrave_rules.table.terrain import Point, Terrain

SIDE, HEIGHT, TREASURE_WITHIN = 6.0, 4.0, 9.0


class Mausoleum(Scenario):
    name = "The Mausoleum"

    def set_up(self, ref: Referee) -> None:
        clear(ref, SIDE, ref.centre)
        ref.add_terrain(Terrain(at=ref.centre, length=SIDE, width=SIDE, height=HEIGHT, name="mausoleum"))
        corner = SIDE / 2 + treasure.TOKEN_RADIUS / sqrt(2)
        for x, y in DIAGONALS:
            ref.add_token(off(ref.centre, x * corner, y * corner))
        for at in _doors(ref):
            _raise_skeleton(ref, at)

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        return (Placement(near=ref.centre, within=SIDE / 2 + TREASURE_WITHIN, apart=2 * treasure.TOKEN_RADIUS),)

    def treasure_placed(self, ref: Referee, token: Token, player: int) -> None:
        guard = placing.new_piece(figure("Skeleton", rules=ref.rules), token.at, ref.rules)
        beside = placing.places_round(ref, guard, token.at, guard.radius + treasure.TOKEN_RADIUS, ref.centre)
        _raise_skeleton(ref, next(beside, token.at))

    def turn_ends(self, ref: Referee) -> None:
        doors = _doors(ref)
        _raise_skeleton(ref, ref.draw(None, "roll for the door", doors))


def _doors(ref: Referee) -> list[Point]:
    return cross(ref.centre, SIDE / 2 + 0.5)


def _raise_skeleton(ref: Referee, at: Point) -> None:
    appear(ref, figure("Skeleton", rules=ref.rules), at)


SCENARIO = Mausoleum()
