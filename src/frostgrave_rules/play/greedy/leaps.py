"""Where a leap should put a runner or a carrier."""

from collections.abc import Iterator
from math import dist

from attrs import evolve

from frostgrave_rules.game import placing
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import errands, escape, pace, race, stakes
from frostgrave_rules.table import paths
from frostgrave_rules.table.terrain import Point

_LANDINGS = [(part, veer) for part in (0.99, 0.85, 0.65) for veer in (0, 0.3, -0.3, 0.65, -0.65)]
"""Shares of a leap, since an arc over a wall takes more, and angles to the straight line."""
_BESIDE = 0.95
_CLEAR = 2.05
"""From centre to centre, out of reach of an enemy that would force combat."""
_WORTH_A_LEAP = 2.0
_PER_INCH, _PER_INCH_TO_A_MARKER = 0.03, 0.15
_OUT_OF_COMBAT = 2.0


def best(use: Use, piece: Piece) -> tuple[float, Point] | None:
    """The gain from magic's throwing a friend onwards, and the place."""
    key = "leap", use.source.id, piece.id
    if key not in use.ref.memo:
        aimed = use._replace(action=evolve(use.action, target=piece.id))
        at = next(_landings(use.ref, piece, aimed.inches or 0.0), None)
        use.ref.memo[key] = at and (gain(use, piece, at), at)
    found: tuple[float, Point] | None = use.ref.memo[key]
    return found


def is_in_a_hurry(ref: Referee, piece: Piece) -> bool:
    return bool(piece.figure.treasure or (errands.errand(ref, piece) and not ref.foes(piece)))


def _landings(ref: Referee, piece: Piece, most: float) -> Iterator[Point]:
    goal = errands.errand(ref, piece)
    aim = goal.at if goal else escape.onwards(ref, piece, most)
    far = min(most, dist(piece.at[:2], aim[:2]) - _BESIDE * bool(goal))
    for part, veer in _LANDINGS if far > _WORTH_A_LEAP else ():
        at = pace.veering(piece.at, aim, far * part, veer)
        at = at._replace(z=0.0) if at.z < ref.rules.options.harmful_fall else at
        clear = all(dist(each.at, at) > _CLEAR for each, _ in race.rivals(ref, piece.side))
        if clear and placing.can_stand(ref, piece, at) and paths.can_leap(ref.table, piece.body, at, most):
            yield at


def gain(use: Use, piece: Piece, at: Point) -> float:
    """The gain from sending a friend to a point."""
    ref, halts = use.ref, use.magic.table.halts
    gait = pace.of(ref, piece).spent() if halts or piece is use.piece else pace.of(ref, piece)
    if piece.figure.treasure:
        return stakes.of_escape(ref, piece, at, gait) + _OUT_OF_COMBAT * bool(ref.foes(piece))
    goal = errands.errand(ref, piece)
    if goal is None or ref.foes(piece):
        return 0.0
    before, after = pace.to_token(ref, piece, piece.at, goal.at), pace.to_token(ref, piece, at, goal.at)
    saved = before - after - pace.of(ref, piece).left * (halts and piece is not use.piece)
    time = gait.time(after)
    rate = _PER_INCH if goal.is_token else _PER_INCH_TO_A_MARKER
    return rate * saved + stakes.gain(ref, piece.side, goal.id, goal.at, time)
