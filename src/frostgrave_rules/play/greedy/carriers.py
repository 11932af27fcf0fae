"""Carrying treasure off, and screening those who do."""

from collections.abc import Iterator
from math import dist

from frostgrave_rules.game import moving, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.machine import is_legal
from frostgrave_rules.game.magic import motion
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import (
    escape,
    pace,
    race,
    steps,
    targets,
)
from frostgrave_rules.table.terrain import Point

Kind = ActionKind
_WORTH_A_DELAY = 0.24
_VEERS = (0.4, -0.4, 0.8, -0.8)
_WORTH_SCREENING = 0.2
_AHEAD, _LEAST_AHEAD, _SHORT = 2.5, 1.1, 2.2
"""A guard stands ahead of a carrier, but short of where the enemy could force combat."""
_SHOULDER, _A_STRIDE, _THERE = 1.6, 3.0, 0.3


def orders(ref: Referee, piece: Piece) -> Iterator[Action]:
    reach = moving.allowance(ref, piece)
    edge = escape.best_way(ref, piece).edge if escape.threats(ref, piece.side) else ""
    if pace.to_edge(ref, piece.at) > reach * 1.5:
        yield from steps.magic(ref, piece, _WORTH_A_DELAY)
    if reach * (1 if steps.is_last(ref, piece) else 1.5) < moving.RUN_FOR_IT:
        yield Action(Kind.RUN, figure=piece.id, what=edge)
    leaving = Action(Kind.LEAVE, figure=piece.id, what=edge)
    if edge and any(dist(each.at, piece.at) < reach + 1 for each in ref.others(piece)) and is_legal(ref, leaving):
        yield from _through_a_crowd(ref, piece, leaving)
    yield leaving
    for way_out in ref.marked("way_out"):  # a rule has closed the edges, and opened this
        yield Action(Kind.SPECIAL, figure=piece.id, what="leave", target=way_out.id)
        yield Action(Kind.MOVE, figure=piece.id, target=way_out.id)
    # It cannot leave, or the way is blocked.
    yield from (steps.towards(piece, each.id) for each in targets.quarries(ref, piece)[:1])


def _through_a_crowd(ref: Referee, piece: Piece, leaving: Action) -> Iterator[Action]:
    """If the straight way out would end on another figure, or pass an enemy, a carrier veers."""

    def is_clear(action: Action) -> bool:
        legs = moving.way(ref, piece, action)
        if not legs or not placing.is_vacant(ref, piece, legs[-1].end):
            return False
        free = [each for each, _ in race.rivals(ref, piece.side) if not ref.foes(each)]
        return all(placing.entry(*leg[:2], it.at, it.radius + piece.radius + 1) is None for it in free for leg in legs)

    for veer in () if is_clear(leaving) else _VEERS:
        action = Action(Kind.MOVE, figure=piece.id, at=escape.onwards(ref, piece, moving.allowance(ref, piece), veer))
        if is_legal(ref, action) and is_clear(action):
            yield action


def screening(ref: Referee, piece: Piece) -> Iterator[Action]:
    """Stand in the way of the worst threat to a carrier that no friend is in the way of yet."""
    best = max(_posts(ref, piece), default=None)
    if best and (at := placing.room_for(ref, piece, best[1], _SHORT)):
        there = dist(at, piece.at) < _THERE
        yield Action(Kind.WAIT, figure=piece.id) if there else Action(Kind.MOVE, figure=piece.id, at=at)


def _posts(ref: Referee, piece: Piece) -> Iterator[tuple[float, Point]]:
    left = pace.of(ref, piece).left
    guards = [it.at for it, _ in race.runners(ref, piece.side) if it.activated and it is not piece and not ref.foes(it)]
    for id, (threat, carrier) in escape.threats(ref, piece.side).items():
        ahead = min(_AHEAD, dist(carrier.at, ref[id].at) - _SHORT)
        if threat > _WORTH_SCREENING and ahead > _LEAST_AHEAD and not ref.foes(ref[id]):
            at = motion.towards(carrier.at._replace(z=0.0), ref[id].at, ahead)
            held, late = sum(dist(each, at) < _SHOULDER for each in guards), max(dist(at, piece.at) - left, 0)
            yield threat / (1 + held) / (1 + late / _A_STRIDE), at
