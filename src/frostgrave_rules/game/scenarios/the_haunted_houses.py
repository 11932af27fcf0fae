"""The Haunted Houses."""

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game.hooks import Placement, Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios._figures import appear
from frostgrave_rules.game.siting import COMPASS, THICK, beyond, clear, cross, door, off, walls
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.table.terrain import Point

SIDE, HEIGHT, HUTS_OUT = 4.0, 3.0, 6.0
GHOUL_FROM, WRAITH_FROM = 7, 17
_UNEXPLORED = "hut"
_DOORS = ("south", "north", "west", "south", "east")  # of the central hut, and then of the others by the compass


class HauntedHouses(Scenario):
    name = "The Haunted Houses"

    def set_up(self, ref: Referee) -> None:
        huts = [ref.centre, *cross(ref.centre, HUTS_OUT)]
        clear(ref, SIDE + 0.5, *huts)
        for number, (at, facing) in enumerate(zip(huts, _DOORS, strict=True)):
            name = f"hut {number + 1}"
            ref.add_terrain(*walls(at, SIDE, HEIGHT, name), door(at, SIDE, facing, name))
            ref.add_marker(_UNEXPLORED, at=at, number=number)
            ref.add_token(at, central=not number)

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        return ()

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if piece.at.z < HEIGHT:
            _explore(ref, piece.at, piece)

    def picked_up(self, ref: Referee, piece: Piece, token: Token) -> None:
        _explore(ref, token.at, piece)

    def token_moved(self, ref: Referee, token: Token, by: Piece) -> None:
        _explore(ref, token.at, by)


def _explore(ref: Referee, at: Point, by: Piece) -> None:
    for hut in ref.marked(_UNEXPLORED) if by.side is not None else ():
        if hut.at and not beyond(at, hut.at, SIDE):
            ref.remove_marker(hut)
            if name := _occupant(ref, ref.roll(by, "roll for what is in the hut")):
                (x, y), back = COMPASS[_DOORS[hut.number]], SIDE / 2 - THICK - 0.5
                appear(ref, figure(name, rules=ref.rules), off(hut.at, -x * back, -y * back))
                ref.award(by.side, "discovering a creature in a hut", once=False, experience=15)


def _occupant(ref: Referee, roll: int) -> str:
    if roll == WRAITH_FROM:
        return ref.rules.options.haunted_seventeen
    return "Wraith" if roll > WRAITH_FROM else "Ghoul" if roll >= GHOUL_FROM else ""


SCENARIO = HauntedHouses()
