"""Which enemies to attack, and which to leave alone."""

from math import dist, inf

from frostgrave_rules.game import engaging, looking
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.play.greedy import errands, escape, pace, worth

_GUARDING = 6.0
_VITAL, _USEFUL, _BY_A_TOKEN = 2.0, 0.7, 0.4
_PER_URGENCY = 1.0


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
    if len(idle) != 1 or errands.needed(ref, piece.side) <= 0:
        return None
    if len(rivals) > 1:  # the carriers have to fall first, and their treasure be picked up
        return idle[0] if sum(each.side == piece.side for each in ref.on_table) > 2 * len(rivals) else None
    free = [token for token in ref.tokens if token.loose and not token.held]
    return rivals[0] if free and all(dist(token.at, rivals[0].at) > _GUARDING / 2 for token in free) else None


def _is_open(ref: Referee, piece: Piece, enemy: Piece) -> bool:
    return not (enemy.figure.effects or piece.figure.effects) or engaging.can_engage(ref, piece, enemy)


def urgency(ref: Referee, side: int | None, enemy: Piece) -> float:
    """What stopping an enemy is worth, apart from the harm that is done to it."""
    if worth.is_objective(enemy):
        return _VITAL
    if enemy.figure.treasure:
        short = errands.needed(ref, side)
        return 0.0 if short <= 0 else _VITAL if short > sum([token.loose for token in ref.tokens]) else _USEFUL
    if holds_a_carrier(ref, side, enemy):
        return _VITAL
    nearest = min([dist(goal.at, enemy.at) for goal in errands.plan(ref, side).shares.values()], default=inf)
    threat = escape.threats(ref, side).get(enemy.id, (0.0,))[0]
    return max(_BY_A_TOKEN * (1 - nearest / _GUARDING), threat)


def holds_a_carrier(ref: Referee, side: int | None, enemy: Piece) -> bool:
    return any(each.figure.treasure and each.side == side for each in ref.foes(enemy))


def marks(ref: Referee, piece: Piece) -> list[Piece]:
    """The enemies that can be shot at with no risk to a friend, the near and the dear first."""
    clear = [it for it in enemies(ref, piece) if all(each.side != piece.side for each in looking.combat_of(ref, it))]
    return sorted(clear, key=lambda each: (dist(each.at, piece.at) + _GUARDING) / _prize(ref, piece.side, each))


def _prize(ref: Referee, side: int | None, enemy: Piece) -> float:
    """What an enemy's fall is worth."""
    key = "prize", side, enemy.id
    if key not in ref.memo:
        ref.memo[key] = worth.worth(enemy) + _PER_URGENCY * urgency(ref, side, enemy)
    return float(ref.memo[key])


def harm(ref: Referee, side: int | None, enemy: Piece, damage: worth.Damage) -> float:
    """The gain from doing some damage to an enemy."""
    return _prize(ref, side, enemy) * worth.share_lost(damage, enemy.figure.health)


def help_is_coming(ref: Referee, piece: Piece, foe: Piece) -> bool:
    """Whether a free soldier that has yet to activate could join a figure's fight in one move."""
    for each in ref.others(piece):
        free = each.side == piece.side and not (each.activated or each.figure.treasure or worth.is_caster(each))
        near = free and not worth.is_archer(each) and pace.walk(each.at, foe.at) <= worth.plain(ref, each).move
        if near and not ref.foes(each):
            return True
    return False


def quarries(ref: Referee, piece: Piece) -> list[Piece]:
    """The enemies to make for, the best first. A carrier that will be gone before it is caught comes last."""

    def appeal(enemy: Piece) -> float:
        inches = pace.walk(piece.at, enemy.at)
        if enemy.figure.treasure and not ref.foes(enemy) and inches > 3 * pace.to_edge(ref, enemy.at) + 9:
            return 0.0
        pinned = 0.4 * any(each.side == piece.side for each in ref.foes(enemy))
        return ((0.2 if enemy.side is not None else 0.1) + pinned + urgency(ref, piece.side, enemy)) / (inches + 2)

    return sorted(enemies(ref, piece), key=appeal, reverse=True)
