"""Calling and commanding spirits."""

from functools import partial

from frostgrave_rules.game import arriving, looking, machine
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.commanding import compel, moves
from frostgrave_rules.game.magic import summons
from frostgrave_rules.game.magic.uses import Done, Play, Use, left_to_table
from frostgrave_rules.table.terrain import Point


def bring(use: Use, name: str, near: Point, side: int | None = None) -> str:
    """Gives the id of the figure that has come, if there was room."""
    ref = use.ref
    piece = arriving.appear(
        ref, arriving.fresh(name, ref.rules), near, side=side, summoner=use.piece.id, source=use.kind
    )
    return piece.id if piece else ""


def _drift_in(use: Use, done: Done) -> None:
    """What is called strays from the point by a d20's inches."""
    if arrival := left_to_table(done, "summon"):
        ref, name = use.ref, arrival.what
        inches = ref.roll(name, "roll for a distance")
        at = looking.along(use.action.at or use.piece.at, looking.random_heading(ref, name), inches)
        if is_off_table(ref, at):
            ref.tell(name, "strays off the table, and is lost")
        else:
            bring(use, name, at._replace(z=0.0))


def _steer(use: Use, done: Done) -> None:
    if left_to_table(done, "activate") and use.ref.playing(use.subject.id):
        compel(use.ref, use.piece, use.subject, partial(_move_or_fight, use))


def _move_or_fight(use: Use) -> list[Action]:
    """It can walk out of a combat with none but the caster's warband."""
    ref, piece = use.ref, use.subject
    foes, away = ref.foes(piece), moves(ref, piece, use.piece)
    charges = [Action(ActionKind.MOVE, figure=piece.id, target=each.id) for each in ref.enemies(piece)]
    fights = [Action(ActionKind.FIGHT, figure=piece.id, target=each.id) for each in foes]
    released = away if foes and all(each.side == use.piece.side for each in foes) else []
    return released + [each for each in (*away, *charges, *fights) if machine.is_legal(ref, each)]


PLAYS = {"drift_in": summons.PLAYS["summon"]._replace(perform=_drift_in), "steer": Play(_steer)}
