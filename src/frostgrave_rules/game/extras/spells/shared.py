"""What the spells of several schools need: throwing figures, choosing a place, and compelling an action."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from math import dist, hypot

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.game import combat, harm, moving, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.magic import motion, performing
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Activation, Piece
from frostgrave_rules.game.travelling import is_off_table
from frostgrave_rules.model.effects import lay
from frostgrave_rules.resolve.acts import Progress, Working
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point

HELD_FAST = "Held Fast"
"""The condition of a figure that cannot move in this activation."""
_PERFORM = {
    ActionKind.MOVE: moving.perform,
    ActionKind.LEAVE: moving.perform,
    ActionKind.FIGHT: combat.fight,
    ActionKind.SHOOT: combat.shoot,
    ActionKind.RELOAD: combat.reload,
    ActionKind.PICK_UP: treasure.pick_up,
    ActionKind.DROP: treasure.drop,
}


def each_moved(perform: Callable[[Use, Done], None], use: Use, done: Done) -> None:
    """Carry out a play that moves one target for every figure that the magic has moved."""
    for move in done.consequences:
        if move.kind == "move" and use.ref.playing(move.who.id):
            perform(use._replace(action=evolve(use.action, target=move.who.id)), done._replace(consequences=(move,)))


def _push(use: Use, done: Done) -> None:
    if use.subject.id == use.piece.id:
        use.ref.list_unmodelled([f"{use.source}: which way it throws its own caster."])
    else:
        motion.PLAYS["push"].perform(use, done)


knock_back = partial(each_moved, _push)
scatter = partial(each_moved, motion.PLAYS["blink"].perform)


def unleash(use: Use, roll: int, play: str = "") -> None:
    """Magic that was delayed falls on its area, and `play` follows."""
    ref, use = use.ref, use.on_table(delayed=False, play=play)
    work = Working(ref.rules, use.source, use.magic, ref.who(use.piece), (), "", False)
    performing.take_effect(use, [], work, Progress(use.piece.figure, works=True, roll=roll))


def put_under(ref: Referee, piece: Piece, condition: str) -> None:
    effect = new_effect(naming.condition(condition, ref.rules.content), USUAL_CASTING_ROLL)
    ref.tell(piece, f"now has {effect}", "effect")
    harm.update(ref, lay(ref[piece.id].figure, effect, ref.rules))


def grid(ref: Referee, piece: Piece, inches: float) -> Iterator[Point]:
    """The places to stand within so far of a figure, an inch apart, as a decision can only list its answers."""
    steps = range(-int(inches), int(inches) + 1)
    for east, north in product(steps, steps):
        at = Point(piece.at.x + east, piece.at.y + north)
        if 0 < hypot(east, north) <= inches and not is_off_table(ref, at):
            yield from space.surfaces(ref.table, at.x, at.y, piece.radius, piece.height)


def choose_place(ref: Referee, piece: Piece, question: str, places: Iterable[Point]) -> Point | None:
    """The first is the default."""
    named = {str(at): at for at in places}
    return named[str(ref.ask(piece, "place", question, tuple(named)))] if named else None


def from_enemies(ref: Referee, piece: Piece, at: Point) -> float:
    return min([dist(at, each.at) for each in ref.enemies(piece)], default=0.0)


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
        action = named[str(ref.ask(chooser, "command", f"what does {piece} do?", tuple(named)))]
        _PERFORM[action.kind](ref, ref[piece.id], action)


PLAYS = {"knock_back": Play(knock_back), "scatter": Play(scatter)}
