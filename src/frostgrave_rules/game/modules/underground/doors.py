"""Doors: solid until they are opened, which takes an action or two inches of a move."""

from collections.abc import Iterator, Sequence

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, moving, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.modules import props
from frostgrave_rules.game.objectives import offer
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece, State
from frostgrave_rules.game.travelling import gait_of, travel
from frostgrave_rules.table import paths
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Table, Terrain, TerrainKind

DOOR, OPEN, OPEN_ON_THE_MOVE, INCHES = "door", "open door", "open door on the move", 2.0
_OWES, _RULE = "owes a door", "Doors"


def _doors(table: Table) -> list[Terrain]:
    return [each for each in table.terrain if each.name.lower().split()[:1] == [DOOR]]


def _owes(ref: Referee, piece: Piece) -> bool:
    activation = activations.of(ref, piece)
    return activation is not None and _OWES in activation.tags


class Doors(Hooks):
    def check_start(self, state: State) -> None:
        for each in _doors(state.table):
            if each.kind is not TerrainKind.SOLID:
                raise RuleViolation(_RULE, f"the door at {each.at} must be solid, and stand in a gap between walls")

    def game_begins(self, ref: Referee) -> None:
        for door in _doors(ref.table):
            props.take_off(ref, door)
            ref.add_marker(DOOR, at=door.at, radius=min(door.length, door.width or door.length) / 2, terrain=(door,))
            ref.list_unmodelled([f"{_RULE}: none is opened in the middle of a move, or by a creature, or shut again."])

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for door in [each for each in ref.marked(DOOR) if props.is_beside(piece, each.terrain[0])]:
            yield from offer(ref, piece, OPEN, door.id, Cost.EITHER)
            if moving.allowance(ref, piece) >= INCHES and not _owes(ref, piece):
                yield from offer(ref, piece, OPEN_ON_THE_MOVE, door.id, Cost.MOVE)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.what == OPEN:
            activations.spend(ref, piece, Cost.EITHER)
        else:
            activations.tag(ref, piece, _OWES)
        ref.tell(piece, f"opens {action.target}", "action")
        ref.remove_marker(next(each for each in ref.markers if each.id == action.target))
        placing.settle_all(ref)

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if not _owes(ref, piece) or action.kind is ActionKind.WAIT:
            return
        if action.kind not in (ActionKind.MOVE, ActionKind.LEAVE):
            raise RuleViolation(_RULE, f"{piece} has begun a move by opening a door, and must make it")
        most = moving.allowance(ref, piece, action) - INCHES
        if action.path and sum([leg.cost for leg in moving.way(ref, piece, action)]) > most + 1e-6:
            raise RuleViolation(_RULE, f'the door leaves {piece} {most:g}" of this move')

    def cuts_move_short(self, ref: Referee, piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        """`piece` has these moves counted already."""
        if not (activation := activations.of(ref, piece)) or _OWES not in activation.tags:
            return False
        activations.change(ref, piece, tags=tuple([tag for tag in activation.tags if tag != _OWES]))
        most = ref.kit(piece).move / 2 * (moves + (piece.moves == moves)) - INCHES
        if sum([leg.cost for leg in legs]) <= most + 1e-6:
            return False
        travel(ref, piece, paths.cut(ref.table, gait_of(ref, piece), legs, most), moves=moves)
        return True
