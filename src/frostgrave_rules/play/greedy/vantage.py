"""Where a spellcaster with nothing in sight should go."""

from math import cos, dist, sin, tau

from frostgrave_rules.game import looking, moving, placing
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import errands, worth
from frostgrave_rules.table.terrain import Point

_BEARINGS = [(cos(tau * step / 8), sin(tau * step / 8), 0.0) for step in range(8)]
_STRIDES = (0.425, 0.85)
"""Shares of its move, short of the whole as the way may not be straight."""
_OUT_OF_REACH = 7.0
_MOST_MARKS, _A_LEAP = 3, 3.0


def vantage(ref: Referee, piece: Piece) -> Point | None:
    """A place within this move that is out of harm's way, and has a view of a friend to hurry or an enemy to hurt."""
    free = [each for each in errands.enemies(ref, piece) if not ref.foes(each)]
    marks = sorted(free, key=lambda each: dist(each.at, piece.at) / worth.worth(each))[:_MOST_MARKS]
    return _seeing(ref, piece, _to_hurry(ref, piece), free) or _seeing(ref, piece, marks, free)


def _to_hurry(ref: Referee, piece: Piece) -> list[Piece]:
    """The friends whom a leap would help in a race."""
    if all(known.spell.magic.table.play != "leap" for known in piece.figure.spells):
        return []
    racing = []
    for each in ref.others(piece):
        if each.side == piece.side and each.activated and not ref.foes(each):
            goal = errands.errand(ref, each)
            far = goal.at if goal and dist(goal.at, each.at) > _A_LEAP else each.at if each.figure.treasure else None
            racing += [each] if far and errands.stake(ref, each, far) > 1 else []
    return racing


def _seeing(ref: Referee, piece: Piece, marks: list[Piece], threats: list[Piece]) -> Point | None:
    if not marks:
        return None
    ground, move = piece.at._replace(z=0.0), moving.allowance(ref, piece)
    places = [looking.along(ground, bearing, move * part) for part in _STRIDES for bearing in _BEARINGS]
    for at in sorted(places, key=lambda at: min([dist(at, each.at) for each in marks])):
        inside = 1 < at.x < ref.table.width - 1 and 1 < at.y < ref.table.depth - 1
        if inside and all(each.figure.treasure or dist(at, each.at) > _OUT_OF_REACH for each in threats):
            eye = piece.body._replace(at=at)
            if any(looking.sees(ref, piece, each, eye=eye) for each in marks) and placing.can_stand(ref, piece, at):
                return at
    return None
