"""Where a spellcaster should stand."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import cos, dist, sin, tau
from typing import NamedTuple

from frostgrave_rules.game import looking, moving, placing, turns
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.magic import aiming, motion, offers
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.magic import Aim
from frostgrave_rules.play.greedy import errands, escape, leading, leaps, pace, race, stakes, targets, worth
from frostgrave_rules.play.greedy.leading import IN_CALL
from frostgrave_rules.table.terrain import Point

_BEARINGS = [(cos(tau * step / 8), sin(tau * step / 8), 0.0) for step in range(8)]
_STRIDES = (0.425, 0.85)
"""Shares of its move, short of the whole as the way may not be straight."""
_OUT_OF_REACH = 7.0
_MOST_MARKS, _MOST_ROUTES = 3, 4
_CAST = 0.7
"""A guess at the chance of casting a spell."""
_WORTH_A_MOVE, _SECOND_LEADER = 0.15, 0.33


class _Reason(NamedTuple):
    """A gain from being within some distance of a figure or a point, and in sight of it."""

    gain: float
    mark: Piece | Point
    within: float
    in_sight: bool = True

    @property
    def at(self) -> Point:
        return self.mark.at if isinstance(self.mark, Piece) else self.mark


def in_the_race(ref: Referee, piece: Piece, *, to_cast: bool) -> tuple[float, Point | None]:
    """The gain from moving to where it does most for runners and carriers, and that place, which may be its own."""
    leads = [each for each in _to_lead(ref, piece) if each.gain > _WORTH_A_MOVE]
    spells = [each for each in _to_hurry(ref, piece) if each.gain > _WORTH_A_MOVE] if to_cast else []
    if not leads and not spells:
        return 0.0, None
    spells.sort(key=lambda each: -each.gain)

    def gain(at: Point, *, look: bool = True) -> float:
        def is_met(each: _Reason) -> bool:
            if dist(at, each.at) > each.within:
                return False
            return not (look and each.in_sight) or looking.sees(ref, piece, each.mark, eye=piece.body._replace(at=at))

        return sum([each.gain for each in [*filter(is_met, leads), *islice(filter(is_met, spells), 1)]])

    chief = max(leads + spells, key=lambda each: each.gain).at
    places = _safe(ref, piece, _straight(ref, piece, leads + spells) + _round(ref, piece))
    best = here = gain(piece.at)
    found, tried = piece.at if here else None, 0
    for hope, _, at in sorted([(-gain(at, look=False), dist(at, chief), at) for at in places]):
        if -hope <= best or tried == _MOST_ROUTES:
            break
        if gain(at) > best and placing.can_stand(ref, piece, at):
            tried += 1
            if (there := gain(_end(ref, piece, at))) > best:
                best, found = there, at
    return best - here, found


def _to_lead(ref: Referee, piece: Piece) -> Iterator[_Reason]:
    """Carriers with enemies after them, and runners that will be in a race next turn, do better if they are led."""
    leaders = leading.leaders(ref, piece)
    for each in ref.others(piece):
        carrier = each.side == piece.side and each.figure.treasure and each.activated
        if carrier and all(dist(it.at, each.at) > IN_CALL for it in leaders) and escape.best_way(ref, each).pursuers:
            yield _Reason(escape.best_way(ref, each).risk, each, IN_CALL)
    for id, goal in errands.plan(ref, piece.side).shares.items():
        runner, gait = ref[id], pace.of(ref, ref[id])
        if not goal.is_token or worth.is_caster(runner) or ref.foes(runner):
            continue
        if gait.turns(inches := pace.to_token(ref, runner, runner.at, goal.at)) == 1:
            gain_at, time = partial(stakes.gain, ref, piece.side, goal.id, goal.at), gait.time(inches)
            reason = _Reason(gain_at(time - race.EARLY) - gain_at(time), runner, IN_CALL)
            if not runner.activated:  # it will find its own place, between the two
                reason = _Reason(reason.gain, goal.at, IN_CALL + gait.later_grab, in_sight=False)
            covered = any(dist(each.at, reason.at) <= reason.within for each in leaders)
            yield reason._replace(gain=reason.gain * _SECOND_LEADER) if covered else reason


def _to_hurry(ref: Referee, piece: Piece) -> Iterator[_Reason]:
    """The tokens that it could fetch, and the friends whom a leap would help."""
    for source, magic, action in offers.repertoire(piece.figure, ref.rules):
        use = Use(ref, piece, source, magic, action)
        if magic.table.play == "fetch":
            for token in ref.tokens:
                if token.loose and (token.touched or not token.central):
                    at = motion.towards(token.at, piece.at, use.inches or 0.0)
                    gain = stakes.gain(ref, piece.side, token.id, at, race.soonest(ref, piece.side, at))
                    yield _Reason(_CAST * gain, token.at, aiming.reach(use))
        elif magic.table.play == "leap" and magic.aim is not Aim.SELF:
            for each in ref.others(piece):
                ready = each.side == piece.side and not pace.of(ref, each).left and leaps.is_in_a_hurry(ref, each)
                if ready and (found := leaps.best(use, each)):
                    yield _Reason(_CAST * found[0], each, aiming.reach(use))


def to_shoot(ref: Referee, piece: Piece) -> Point | None:
    """A place within this move that is out of harm's way, and has a view of an enemy to hurt."""
    marks = targets.marks(ref, piece)[:_MOST_MARKS]
    places = _safe(ref, piece, _round(ref, piece)) if marks else []

    def has_a_view(at: Point) -> bool:
        return any(looking.sees(ref, piece, each, eye=piece.body._replace(at=at)) for each in marks)

    places.sort(key=lambda at: min([dist(at, each.at) for each in marks]))
    likely = islice((at for at in places if has_a_view(at) and placing.can_stand(ref, piece, at)), _MOST_ROUTES)
    return next((at for at in likely if has_a_view(_end(ref, piece, at))), None)


def _end(ref: Referee, piece: Piece, at: Point) -> Point:
    """Where a move towards a point would really end."""
    legs = moving.way(ref, piece, Action(ActionKind.MOVE, figure=piece.id, at=at))
    return legs[-1].end if legs else piece.at


def _straight(ref: Referee, piece: Piece, reasons: list[_Reason]) -> list[Point]:
    """Towards each: a whole move, and just far enough to be in call."""
    ground, move = piece.at._replace(z=0.0), moving.allowance(ref, piece)
    enough = [(each.at, min(move, dist(piece.at, each.at) - turns.FOLLOW_WITHIN - piece.radius)) for each in reasons]
    return [motion.towards(ground, at, inches) for at, least in enough for inches in (move, least)]


def _round(ref: Referee, piece: Piece) -> list[Point]:
    (x, y, _), move = piece.at, moving.allowance(ref, piece)
    return [Point(x + dx * move * part, y + dy * move * part) for part in _STRIDES for dx, dy, _ in _BEARINGS]


def _safe(ref: Referee, piece: Piece, places: list[Point]) -> list[Point]:
    threats = [each.at for each in targets.enemies(ref, piece) if not (each.figure.treasure or ref.foes(each))]
    inside = [at for at in places if 1 < at.x < ref.table.width - 1 and 1 < at.y < ref.table.depth - 1]
    return [at for at in inside if all(dist(at, each) > _OUT_OF_REACH for each in threats)]
