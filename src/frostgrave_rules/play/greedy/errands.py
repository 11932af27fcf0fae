"""Who goes where: the sharing out of treasure and objectives, and the choice of an enemy."""

from itertools import combinations
from math import dist, inf
from typing import NamedTuple

from frostgrave_rules.game import engaging
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.play.greedy import worth
from frostgrave_rules.table.terrain import Point

_CLIMBING = 2.0
_RELUCTANCE = 0.4
"""The turns of walking that a figure is spared for each point that it is worth."""
_PINNED = 1.5
"""The turns that it takes to get out of a combat."""
_GUARDING, _IN_TIME = 6.0, 17.0


class Goal(NamedTuple):
    """A token or a marker to go to."""

    id: str
    at: Point
    is_token: bool


def walk(start: Point, end: Point) -> float:
    """A guess at the inches of movement between two places."""
    return dist(start[:2], end[:2]) + _CLIMBING * abs(start.z - end.z)


def to_edge(ref: Referee, at: Point) -> float:
    inches = {"west": at.x, "east": ref.table.width - at.x, "south": at.y, "north": ref.table.depth - at.y}
    return min([inches[edge] for edge in ref.scenario.exits(ref)], default=inf)


def goals(ref: Referee, side: int | None) -> list[Goal]:
    found = [Goal(token.id, token.at, True) for token in ref.tokens if token.loose and not token.held]
    shown = [each for each in ref.markers if not each.hidden and each.objective and each.player in (None, side)]
    found += [Goal(each.id, each.at, False) for each in shown if each.at]
    # With nothing else to say how a token is freed, the way is to be found beside it.
    if not shown and not any(worth.is_objective(each) and each.side != side for each in ref.on_table):
        found += [Goal(token.id, token.at, False) for token in ref.tokens if token.loose and token.held]
    return found


def errand(ref: Referee, piece: Piece) -> Goal | None:
    """Each goal goes to one figure, the quickest and cheapest first."""
    key = f"errands {piece.side}"
    if key not in ref.memo:
        ref.memo[key] = _shared_out(ref, piece.side)
    shares: dict[str, Goal] = ref.memo[key]
    return shares.get(piece.id)


def stake(ref: Referee, piece: Piece, at: Point) -> float:
    """How much haste matters at a place: little where no enemy can come in time, or once the game is won."""
    rivals = [walk(each.at, at) for each in ref.enemies(piece) if not each.figure.treasure]
    return 1.0 if needed(ref, piece.side) < 0 or min(rivals, default=inf) > _IN_TIME else 2.0


def needed(ref: Referee, side: int | None) -> int:
    """How many more tokens a side must take, besides those that it has, to hold most of them."""
    held = [each for each in ref.tokens if each.secured_by == side or (each.carrier and ref[each.carrier].side == side)]
    return sum(not each.lost for each in ref.tokens) // 2 + 1 - len(held)


def _within_grasp(ref: Referee, side: int | None) -> list[Goal]:
    """The safest goals that are enough to win, and any others where it has the upper hand."""

    def hold(goal: Goal) -> float:
        free = [each for each in ref.on_table if not each.figure.treasure and worth.worth(each)]
        return sum((1 if each.side == side else -1) / (walk(each.at, goal.at) + _GUARDING) ** 2 for each in free)

    ranked = sorted([(-hold(goal), goal) for goal in goals(ref, side)])
    least = max(needed(ref, side), 1)
    return [goal for place, (against, goal) in enumerate(ranked) if place < least or against < 0]


def _shared_out(ref: Referee, side: int | None) -> dict[str, Goal]:
    wanted, bids = _within_grasp(ref, side), []
    for piece in ref.on_table if wanted else ():
        if piece.side != side or piece.figure.treasure:
            continue
        kit = worth.plain(ref, piece)
        if kit.move and not kit.is_object and Flag.NO_TREASURE not in kit.flags:
            delay = worth.worth(piece) * _RELUCTANCE + worth.is_archer(piece) / 2 + _PINNED * bool(ref.foes(piece))
            pace = kit.move * 1.5 / (1 + (kit.action_limit is not None) / 2)
            bids += [(walk(piece.at, goal.at) / pace + delay, piece.id, goal) for goal in wanted]
    shares: dict[str, Goal] = {}
    for _, id, goal in sorted(bids):
        if id not in shares and goal not in shares.values():
            shares[id] = goal
    return _swapped(shares, {(id, goal): turns for turns, id, goal in bids})


def _swapped(shares: dict[str, Goal], turns: dict[tuple[str, Goal], float]) -> dict[str, Goal]:
    """Two runners change goals if the later of them is then there sooner, which gives the long run to the quick."""
    for one, other in combinations(list(shares), 2):
        ours, theirs = shares[one], shares[other]
        if turns[one, theirs] ** 2 + turns[other, ours] ** 2 < turns[one, ours] ** 2 + turns[other, theirs] ** 2:
            shares[one], shares[other] = theirs, ours
    return shares


def enemies(ref: Referee, piece: Piece) -> list[Piece]:
    """Those that are worth attacking, and that can be."""
    key = f"enemies {piece.id}"
    if key not in ref.memo:
        open_to = [each for each in ref.enemies(piece) if not is_spared(ref, piece, each) and worth.worth(each)]
        ref.memo[key] = [each for each in open_to if _is_open(ref, piece, each)]
    found: list[Piece] = ref.memo[key]
    return found


def is_spared(ref: Referee, piece: Piece, enemy: Piece) -> bool:
    key = f"spared {piece.side}"
    if key not in ref.memo:
        ref.memo[key] = _spared(ref, piece)
    return ref.memo[key] is enemy


def _spared(ref: Referee, piece: Piece) -> Piece | None:
    """The last rival, while the win still lies loose on the table: its fall would end the game too soon."""
    rivals = [each for each in ref.enemies(piece) if each.side is not None]
    idle = [each for each in rivals if not each.figure.treasure]
    if len(idle) != 1 or needed(ref, piece.side) <= 0:
        return None
    if len(rivals) > 1:  # the carriers have to fall first, and their treasure be picked up
        return idle[0] if sum(each.side == piece.side for each in ref.on_table) > 2 * len(rivals) else None
    free = [token for token in ref.tokens if token.loose and not token.held]
    return rivals[0] if free and all(dist(token.at, rivals[0].at) > _GUARDING / 2 for token in free) else None


def _is_open(ref: Referee, piece: Piece, enemy: Piece) -> bool:
    return not (enemy.figure.effects or piece.figure.effects) or engaging.can_engage(ref, piece, enemy)


def urgency(ref: Referee, enemy: Piece) -> float:
    """What stopping an enemy is worth, apart from the harm that is done to it."""
    if enemy.figure.treasure or worth.is_objective(enemy):
        return 2.0
    at_stake = [each for each in ref.tokens if each.loose or (each.carrier and ref[each.carrier].side != enemy.side)]
    nearest = min([dist(token.at, enemy.at) for token in at_stake], default=inf)
    return 0.4 * max(1 - nearest / _GUARDING, 0)


def help_is_coming(ref: Referee, piece: Piece, foe: Piece) -> bool:
    """Whether a free soldier that has yet to activate could join a figure's fight in one move."""
    for each in ref.others(piece):
        free = each.side == piece.side and not (each.activated or each.figure.treasure or worth.is_caster(each))
        near = free and not worth.is_archer(each) and walk(each.at, foe.at) <= worth.plain(ref, each).move
        if near and not ref.foes(each):
            return True
    return False


def quarries(ref: Referee, piece: Piece) -> list[Piece]:
    """The enemies to make for, the best first. A carrier that will be gone before it is caught comes last."""

    def appeal(enemy: Piece) -> float:
        inches = walk(piece.at, enemy.at)
        if enemy.figure.treasure and not ref.foes(enemy) and inches > 3 * to_edge(ref, enemy.at) + 9:
            return 0.0
        pinned = 0.4 * any(each.side == piece.side for each in ref.foes(enemy))
        return ((0.2 if enemy.side is not None else 0.1) + pinned + urgency(ref, enemy)) / (inches + 2)

    return sorted(enemies(ref, piece), key=appeal, reverse=True)
