"""Soldiers who activate with a spellcaster: which of them should, and where they wait to do so."""

from math import dist

from frostgrave_rules.game import looking, placing, turns
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import errands, escape, pace, race, worth
from frostgrave_rules.table.terrain import Point

IN_CALL = turns.FOLLOW_WITHIN + 0.9
"""From centre to centre."""
PRESSING = 0.15
"""A soldier in more haste than this goes before its spellcaster, who can then help it on."""
_IF_THERE_IS_ROOM, _FOR_A_LEAP, _WORTH_GUARDING = 0.01, 0.3, 0.35
_UNLED = 0.5
"""The share of a turn that goes by before the Soldier phase."""
_SURE = 0.97
_VEERS = (0, 0.3, -0.3, 0.6, -0.6)


def haste(ref: Referee, piece: Piece, leader: Piece) -> float:
    """How much it matters that a soldier activates in its spellcaster's phase. At 0 it had better wait."""
    if piece.figure.treasure:
        return escape.best_way(ref, piece).risk + _IF_THERE_IS_ROOM
    goal, gait = errands.errand(ref, piece), pace.of(ref, piece)
    if goal is None:
        threats = escape.threats(ref, piece.side).values() if leader.activated else ()
        worst = max([threat for threat, it in threats if dist(it.at, piece.at) < gait.left + 2], default=0.0)
        return worst if worst > _WORTH_GUARDING else 0.0
    if not goal.is_token or ref.foes(piece):
        return _IF_THERE_IS_ROOM
    turns_off = gait.turns(pace.to_token(ref, piece, piece.at, goal.at))
    if turns_off == 0:
        doubt = 1 - race.chance(ref, piece.side, goal.at, _UNLED)
        return doubt + _IF_THERE_IS_ROOM + PRESSING * (goal == errands.plan(ref, piece.side).focus)
    # A runner that is not there yet waits to be helped, unless that is to be by a leap at the end of its move.
    leaps = any(each.spell.magic.table.play == "leap" for each in leader.figure.spells)
    return _FOR_A_LEAP if turns_off > 1 and leaps and not leader.activated else 0.0


def leaders(ref: Referee, piece: Piece) -> list[Piece]:
    """The other spellcasters of its side that have taken their places for the next turn."""
    return [each for each in ref.others(piece) if each.side == piece.side and each.activated and worth.is_caster(each)]


def in_call(ref: Referee, runner: Piece, goal: errands.Goal) -> Point | None:
    """A place near a spellcaster from which a runner could pick up its token next turn, if it cannot in this."""
    gait, inches = pace.of(ref, runner), pace.to_token(ref, runner, runner.at, goal.at)
    if gait.turns(inches) != 1 or race.chance(ref, runner.side, goal.at, gait.time(inches)) > _SURE:
        return None
    rivals = race.rivals(ref, runner.side)
    if inches < gait.left + 1 and any(pace.guess(it.at, goal.at) < way.left + way.later_grab for it, way in rivals):
        return None  # by standing at the token it keeps them from taking it first
    for leader in leaders(ref, runner):
        for veer in _VEERS:
            at = pace.veering(leader.at._replace(z=0.0), goal.at, min(IN_CALL, pace.guess(leader.at, goal.at)), veer)
            if dist(at, runner.at) <= gait.left and _will_do(ref, runner, at, leader, goal.at):
                return at
    return None


def _will_do(ref: Referee, runner: Piece, at: Point, leader: Piece, token: Point) -> bool:
    gait = pace.of(ref, runner)
    return (
        pace.guess(at, token) <= gait.later_grab
        and placing.can_stand(ref, runner, at)
        and looking.sees(ref, runner, leader, eye=runner.body._replace(at=at))
        and pace.to_token(ref, runner, at, token) <= gait.later_grab
        and pace.to_token(ref, runner, runner.at, at) + 1 <= max(gait.left, 1)
    )
