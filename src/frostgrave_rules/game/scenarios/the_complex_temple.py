"""The Complex Temple."""

from collections.abc import Iterator
from math import dist

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import activations, harm, placing, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Placement, Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios._rewards import award_by_rank
from frostgrave_rules.game.siting import clear, off, pillar
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.resolve.fights import Fight
from frostgrave_rules.resolve.results import Winner

RADIUS, APART, HEIGHT = 0.5, 3.0, 4.0
_COLUMN = "column"
_NEAR_ENOUGH = 0.05  # a route stops a hair short of terrain


class ComplexTemple(Scenario):
    name = "The Complex Temple"

    def set_up(self, ref: Referee) -> None:
        step = APART + 2 * RADIUS
        places = [off(ref.centre, x * step, y * step) for y in (-0.5, 0.5) for x in (-1, 0, 1)]
        clear(ref, APART, *places)
        for at in places:
            ref.add_marker(_COLUMN, at=at, radius=RADIUS, terrain=(pillar(at, HEIGHT),), objective=True)

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        return ()

    def treasure_to_come(self, ref: Referee) -> bool:
        return bool(ref.marked(_COLUMN))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for column in _touched(ref, piece) if how in ("move", "magic") else ():
            _fight(ref, piece, column)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for column in _touched(ref, piece):
            if not activations.refusal(ref, piece, Cost.ACTION):
                yield Action(ActionKind.SPECIAL, figure=piece.id, what="fight column", target=column.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        _fight(ref, piece, next(each for each in ref.markers if each.id == action.target))


def _touched(ref: Referee, piece: Piece) -> list[Marker]:
    """The columns that a figure touches, if it is able to fight them."""
    reach = piece.radius + RADIUS + _NEAR_ENOUGH
    near = [each for each in ref.marked(_COLUMN) if each.at and dist(each.at, piece.at) <= reach]
    return near if near and ref.kit(piece).flags.isdisjoint((Flag.CANNOT_ATTACK, Flag.UNTOUCHABLE)) else []


def _fight(ref: Referee, piece: Piece, column: Marker) -> None:
    assert column.at
    ref.tell(piece, f"fights {column.id}", "action")
    award_by_rank(ref, piece, "fought a column", wizard=30, apprentice=20)
    stone = figure("Temple Column", id=column.id, rules=ref.rules)
    done = Fight.checked(ref.felt(ref[piece.id]), stone, (0, 0), False, ref.rules).exchange(ref.chance)
    ref.consequences()  # a column pushes nobody
    harm.update(ref, done.attacker)
    if done.winner is Winner.DEFENDER or (done.winner is Winner.BOTH and not ref.rules.options.column_falls_on_tie):
        return
    ref.remove_marker(column)
    token = ref.add_token(column.at)
    ref.tell(column.id, f"gives way to {token.id}", "treasure")
    placing.settle_all(ref)
    able = ref.playing(piece.id) and piece.side is not None and not treasure.cannot_take(ref, ref[piece.id], token)
    if able and ref.ask(piece, "pick_up", f"pick up {token.id} at once?", (True, False)):
        treasure.take(ref, ref[piece.id], token)


SCENARIO = ComplexTemple()
