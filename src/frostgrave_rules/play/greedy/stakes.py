"""What it is worth to be sooner at a token, or sooner away with one."""

from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import errands, escape, pace, race, worth
from frostgrave_rules.table.terrain import Point

_THE_GAME = 12.0
"""What winning is worth, in soldiers."""
_IN_ANY_CASE = 0.05
"""Each token counts for this share of the game, even if it does not look like the one that decides it."""
_A_CARRIER = 10.0
"""What it is worth to take a carrier from certain capture to safety."""
_GETAWAY = 0.15


def of_escape(ref: Referee, carrier: Piece, at: Point, gait: pace.Pace) -> float:
    """What it would be worth if a carrier were at a point, with a pace."""
    return _carrying(ref, carrier) * (escape.best_way(ref, carrier).risk - escape.way_out(ref, carrier, at, gait).risk)


def of_safety(ref: Referee, carrier: Piece) -> float:
    """What it would be worth if nobody could touch a carrier."""
    way = escape.best_way(ref, carrier)
    return _carrying(ref, carrier) * way.risk * bool(way.pursuers)


def _carrying(ref: Referee, carrier: Piece) -> float:
    return _A_CARRIER if errands.needed(ref, carrier.side) >= 0 else _A_CARRIER / 2


def of_speed(ref: Referee, piece: Piece, factor: float) -> float:
    """What it would be worth if a carrier or a runner were so many times as quick."""
    gait, goal = pace.of(ref, piece).times(factor), errands.errand(ref, piece)
    if piece.figure.treasure:
        return of_escape(ref, piece, piece.at, gait)
    if goal is None or not goal.is_token or worth.is_caster(piece) or ref.foes(piece):
        return 0.0
    time = gait.time(pace.to_token(ref, piece, piece.at, goal.at))
    getting_away = (factor - 1) * min(1 - _chances(ref, piece.side)[goal.id], _GETAWAY) * _A_CARRIER
    return max(gain(ref, piece.side, goal.id, goal.at, time), 0) + getting_away


def _chances(ref: Referee, side: int | None) -> dict[str, float]:
    key = "chances", side
    if key not in ref.memo:
        runners = {goal.id: ref[id] for id, goal in errands.plan(ref, side).shares.items()}
        found = ref.memo[key] = {}
        for token in ref.tokens:
            if token.loose and not token.held:
                runner = runners.get(token.id)
                time = race.time_of(ref, runner, token.at) if runner else race.soonest(ref, side, token.at)
                found[token.id] = race.chance(ref, side, token.at, time)
    chances: dict[str, float] = ref.memo[key]
    return chances


def gain(ref: Referee, side: int | None, token: str, at: Point, time: float) -> float:
    """What it would be worth if a token lay at a point, and could be picked up at a time."""
    chances = _chances(ref, side)
    if token not in chances:
        return 0.0
    taken = [1.0]  # the chance of each number of the other tokens
    for id, each in chances.items():
        if id != token:
            taken = [lost * (1 - each) + won * each for lost, won in zip([*taken, 0.0], [0.0, *taken], strict=True)]
    short = errands.needed(ref, side) - 1
    decides = taken[short] if 0 <= short < len(taken) else 0.0
    return _THE_GAME * (decides + _IN_ANY_CASE) * (race.chance(ref, side, at, time) - chances[token])
