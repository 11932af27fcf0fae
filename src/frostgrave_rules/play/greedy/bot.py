"""The bot itself: set-up, the order of activation, and decisions."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import cos, dist, inf, sin, tau

from frostgrave_rules.chance.choices import Answer, Decision
from frostgrave_rules.chance.dice import checked_seed
from frostgrave_rules.game import moving, turns
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.machine import is_legal, referee
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Phase, Piece, State
from frostgrave_rules.play.greedy import carters, casters, errands, leading, orders, pace, targets, worth
from frostgrave_rules.play.greedy.opening import opening
from frostgrave_rules.table.terrain import Point

Kind = ActionKind
_SET_UP = (Phase.TREASURE, Phase.EDGES, Phase.DEPLOYMENT)
_MOVES = (Kind.MOVE, Kind.LEAVE, Kind.RUN)
_WATCHFUL = 6
"""From this turn each route is looked at before it is taken, which is too slow to do from the start."""
_A_STEP, _SIDESTEP = 0.1, 3.0
_MOST_WILL = 3
_HOPELESS = -0.5
_SCREENING = 7.0
"""An enemy this near to a runner or a carrier is stopped whatever the odds."""
_GOLDEN = 0.6180339887


class GreedyBot:
    """Shares out the treasure and carries it off, and fights, shoots and casts by the odds.

    What it does depends only on its seed and on the state, so one bot can play any number of games.
    """

    def __init__(self, seed: int) -> None:
        self._seed = checked_seed(seed) % 1_000_003

    def act(self, state: State, actions: Sequence[Action], /) -> Action:
        """A legal action, which need not be one of those listed."""
        ref = referee(state)
        if ref.player is None:
            return actions[0]
        if ref.phase in _SET_UP:
            wanted = opening(ref, actions, self._seed)
        else:
            wanted = self._deeds(ref) if ref.activations else _activations(ref)
        return next((action for action in wanted if is_legal(ref, action)), None) or actions[-1]

    def choose(self, state: State, decision: Decision, /) -> Answer:
        """The decision's advice, except where the table says more."""
        ref = referee(state)
        piece = ref.pieces.get(decision.who.id)
        if piece and decision.kind == "force_combat" and decision.source in ref.pieces:
            return _forces(ref, piece, ref[decision.source])
        if piece and decision.kind == "push_back":
            return _after_winning(ref, piece, decision.answers)
        if piece and decision.kind == "empower_will" and decision.against is not None and decision.total is not None:
            short = decision.against - decision.total
            if short in decision.answers and short <= min(_MOST_WILL, piece.figure.health - casters.HURT - 1):
                return short
        if decision.kind == "drive":
            return carters.steer(ref, decision)
        return decision.advice

    def _deeds(self, ref: Referee) -> Iterator[Action]:
        piece = ref[next((each for each in ref.activations if each.must_move), ref.activations[0]).figure]
        for action in orders.orders(ref, piece):
            if action.kind not in _MOVES or ref.turn < _WATCHFUL or not _friends_near(ref, piece):
                yield action
            elif is_legal(ref, action) and (legs := moving.way(ref, piece, action)):
                yield self._sidestep(ref, piece) if _is_blocked(ref, piece, legs[-1].end) else action
        yield Action(Kind.WAIT, figure=piece.id)

    def _sidestep(self, ref: Referee, piece: Piece) -> Action:
        angle = tau * _GOLDEN * (self._seed + ref.turn + piece.moves)
        at = Point(piece.at.x + _SIDESTEP * cos(angle), piece.at.y + _SIDESTEP * sin(angle), piece.at.z)
        return Action(Kind.MOVE, figure=piece.id, at=at)


def _is_blocked(ref: Referee, piece: Piece, end: Point) -> bool:
    """Whether a short move would end on a friend, and so come to nothing."""
    if dist(end, piece.at) > 2 * piece.radius + 1:
        return False
    return any(dist(each.at, end) < each.radius + piece.radius - _A_STEP for each in _friends_near(ref, piece))


def _friends_near(ref: Referee, piece: Piece) -> list[Piece]:
    friends = [each for each in ref.others(piece) if each.side == piece.side]
    return [each for each in friends if dist(each.at, piece.at) < 3 * piece.radius + each.radius + 1]


def _activations(ref: Referee) -> Iterator[Action]:
    """Most soldiers wait for their own phase, to see where the enemy has gone."""
    must, may = turns.due(ref)
    early = []
    if may and (leader := turns.leader_of(ref, ref.order[ref.seat])):
        ranked = sorted([(-leading.haste(ref, each, leader), worth.worth(each), each.id) for each in may])
        early = [id for haste, _, id in ranked if -haste > (leading.PRESSING if must else 0)]
    for id in early + [each.id for each in sorted(must, key=partial(_place_in_line, ref))]:
        yield Action(Kind.ACTIVATE, figure=id)
    yield Action(Kind.END_PHASE)


def _place_in_line(ref: Referee, piece: Piece) -> tuple[bool, bool, float, float]:
    """Those near a token go first. One that fights alone comes last, so that help can reach it."""
    foes = ref.foes(piece)
    alone = bool(foes) and all(len(ref.foes(foe)) == 1 for foe in foes)
    nearest = min([dist(token.at, piece.at) for token in ref.tokens if token.loose], default=inf)
    near = not foes and nearest < pace.of(ref, piece).grab + 1
    return alone, not near, nearest if near else -piece.figure.treasure, worth.worth(piece)


def _forces(ref: Referee, piece: Piece, enemy: Piece) -> bool:
    if piece.figure.treasure or (worth.is_caster(piece) and not enemy.figure.treasure):
        return False
    near = [each for each in ref.others(piece) if each.side == piece.side and dist(each.at, enemy.at) < _SCREENING]
    screens = any(each.figure.treasure or errands.errand(ref, each) for each in near)
    return bool(enemy.figure.treasure) or screens or worth.fight(ref, piece, enemy) > _HOPELESS


def _after_winning(ref: Referee, piece: Piece, answers: tuple[Answer, ...]) -> Answer:
    """Break off before help can reach the loser, unless it is outnumbered already or has treasure."""
    foes = ref.foes(piece)
    part = next(each for each in ("push", "step_back", "stay") if each in answers)  # some foes cannot be pushed
    if piece.figure.treasure or worth.is_caster(piece):
        return "step_back" if "step_back" in answers and not piece.figure.treasure else part
    if not foes or any(each.figure.treasure or worth.is_objective(each) for each in foes):
        return "stay"
    if errands.errand(ref, piece):
        return part
    supported = len(foes) == 1 and (len(ref.foes(foes[0])) > 1 or targets.help_is_coming(ref, piece, foes[0]))
    return "stay" if supported else part
