"""The chance of being first to a token."""

from math import dist, exp

from frostgrave_rules.game import looking, turns
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.play.greedy import pace, worth
from frostgrave_rules.table.terrain import Point

EARLY = 0.4
"""The share of a turn that a soldier gains by activating with a spellcaster."""
PINNED = 1.5
"""The turns that it takes to get out of a combat."""
_HEAD_START, _SHARPNESS = 0.3, 3.5
_CONTEST = 2.0
"""From the centre of a token to that of a figure which keeps it from being picked up."""
_NEVER = 10.0
_SOON_OFF, _PER_INCH_CARRIED = 11.0, 0.022


def can_run(ref: Referee, piece: Piece) -> bool:
    kit = worth.plain(ref, piece)
    return bool(kit.move) and not (piece.figure.treasure or kit.is_object or Flag.NO_TREASURE in kit.flags)


def runners(ref: Referee, side: int | None) -> list[tuple[Piece, pace.Pace]]:
    key = "runners", side
    if key not in ref.memo:
        ref.memo[key] = [(it, pace.of(ref, it)) for it in ref.on_table if it.side == side and can_run(ref, it)]
    found: list[tuple[Piece, pace.Pace]] = ref.memo[key]
    return found


def rivals(ref: Referee, side: int | None) -> list[tuple[Piece, pace.Pace]]:
    """The enemies that are not on their way off with treasure."""
    key = "rivals", side
    if key not in ref.memo:
        free = [it for it in ref.on_table if it.side != side and not it.figure.treasure and worth.worth(it)]
        ref.memo[key] = [(it, pace.of(ref, it)) for it in free]
    found: list[tuple[Piece, pace.Pace]] = ref.memo[key]
    return found


def _contest(ref: Referee, side: int | None, at: Point) -> tuple[float, float]:
    """The turns until an enemy can keep a token from being picked up, and the chance of getting away with it."""
    key = "contest", side, at
    found: tuple[float, float] | None = ref.memo.get(key)
    if found is None:
        time = _NEVER
        for each, gait in rivals(ref, side):
            inches = max(dist(each.at, at) - _CONTEST, 0)
            time = min(time, (inches / 2 if inches <= gait.left else inches - gait.left + gait.turn / 2) / gait.turn)
        found = ref.memo[key] = time, 1 - _PER_INCH_CARRIED * min(max(pace.to_edge(ref, at) - _SOON_OFF, 0), _SOON_OFF)
    return found


def time_of(ref: Referee, runner: Piece, token: Point) -> float:
    """The turns until a figure can pick up a token."""
    inches, gait = pace.to_token(ref, runner, runner.at, token), pace.of(ref, runner)
    return gait.time(inches) - EARLY * (gait.turns(inches) == 1 and runner.activated and is_led(ref, runner))


def soonest(ref: Referee, side: int | None, at: Point) -> float:
    """A guess at when any soldier could pick up a token that lay at a point."""
    times = [gait.time(pace.guess(each.at, at)) + worth.is_caster(each) for each, gait in runners(ref, side)]
    return min(times, default=_NEVER)


def is_led(ref: Referee, soldier: Piece) -> bool:
    """Whether it stands where it could activate with a spellcaster."""
    casters = [each for each in ref.on_table if each.side == soldier.side and worth.is_caster(each)]
    return any(looking.apart(it, soldier) <= turns.FOLLOW_WITHIN and looking.sees(ref, it, soldier) for it in casters)


def chance(ref: Referee, side: int | None, at: Point, time: float) -> float:
    """That a token which can be picked up in so many turns ends up ours."""
    theirs, getaway = _contest(ref, side, at)
    return getaway / (1 + exp(-_SHARPNESS * (theirs - min(time, _NEVER) + _HEAD_START)))
