"""Making a figure take one action, of another's choosing."""

from collections.abc import Callable, Iterable
from math import dist

from attrs import evolve

from frostgrave_rules.game import combat, moving, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import grid
from frostgrave_rules.game.state import Activation, Piece

PERFORM = {
    ActionKind.MOVE: moving.perform,
    ActionKind.LEAVE: moving.perform,
    ActionKind.FIGHT: combat.fight,
    ActionKind.SHOOT: combat.shoot,
    ActionKind.RELOAD: combat.reload,
    ActionKind.PICK_UP: treasure.pick_up,
    ActionKind.DROP: treasure.drop,
}


def moves(ref: Referee, piece: Piece, chooser: Piece) -> list[Action]:
    """Every move of one action, those that end furthest from the chooser first."""
    places = sorted(grid(ref, piece, moving.allowance(ref, piece)), key=lambda at: -dist(at, chooser.at))
    return [Action(ActionKind.MOVE, figure=piece.id, at=at) for at in places]


def compel(ref: Referee, chooser: Piece, victim: Piece, ways: Callable[[], Iterable[Action]]) -> None:
    """A figure takes one action out of turn. `ways` lists them once it is active."""
    paused = [(each, ref[each.figure].side) for each in ref.activations]
    ref.activations = (Activation(figure=victim.id, actions=1, not_moving=1),)
    act_as_chosen(ref, chooser, victim, ways())
    ref.activations = tuple(
        [each for each, side in paused if ref.playing(each.figure) and ref[each.figure].side == side]
    )


def act_as_chosen(ref: Referee, chooser: Piece, piece: Piece, ways: Iterable[Action]) -> None:
    if named := {str(evolve(each, figure="")): each for each in ways}:
        action = ref.choose(chooser, "command", f"what does {piece} do?", named)
        PERFORM[action.kind](ref, ref[piece.id], action)
