"""What the spells of several schools need: moving everyone that they strike, and falling on an area later."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from frostgrave_rules.game.magic import motion, performing
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.resolve.acts import Progress, Working

HELD_FAST = "Held Fast"
"""The condition of a figure that cannot move in this activation."""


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


PLAYS = {"knock_back": Play(knock_back), "scatter": Play(scatter)}
