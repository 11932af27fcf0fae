"""What an active figure should do, best first. The bot takes the first that is legal."""

from collections.abc import Iterator
from math import dist

from frostgrave_rules.game import activations, engaging, looking, moving, placing, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.machine import is_legal
from frostgrave_rules.game.magic import compulsions
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.play.greedy import errands, spells, worth
from frostgrave_rules.play.greedy.vantage import vantage
from frostgrave_rules.table.terrain import Point

Kind = ActionKind
PATIENCE = 12
"""After this turn a figure takes any fight, so that two sides cannot stand and stare."""
GIVING_UP = 35
"""After this turn whatever treasure is left is taken to be out of reach."""
HURT = 4
_GOOD_SPELL, _ANY_SPELL = 0.4, 0.01
"""Only a good spell is cast before moving, since the move may bring a better one into sight."""
_WORTH_A_DELAY = 0.24
_GOOD_SHOT = 0.05
_FAIR_FIGHT, _WORTH_A_DETOUR = 0.05, 0.6
_LOSING = -0.05
_EXPOSED = 0.12
"""The cost of each enemy that could join in against a figure, beyond the friends that could help it."""
_JOINING, _SAFE, _SUPPORTING = 6.5, 8.5, 11.0
_MOST_WEIGHED = 3
_CONTACT = 0.02
_MAGIC = (Kind.CAST, Kind.USE)


def orders(ref: Referee, piece: Piece) -> Iterator[Action]:
    if foes := ref.foes(piece):
        yield from _in_combat(ref, piece, foes)
        return
    if piece.figure.effects and Flag.FURIOUS in ref.kit(piece).flags and (enemy := compulsions.quarry(ref, piece)):
        yield _towards(piece, enemy.id)
    yield from (each for each in treasure.candidates(ref, piece) if each.kind is Kind.PICK_UP)
    yield from _specials(ref, piece)
    if piece.figure.treasure:
        yield from _carrying(ref, piece)
    elif ref.turn > GIVING_UP:
        yield Action(Kind.LEAVE, figure=piece.id)
    elif worth.is_caster(piece):
        yield from _caster(ref, piece)
    else:
        yield from _soldier(ref, piece)


def _towards(piece: Piece, target: str) -> Action:
    return Action(Kind.MOVE, figure=piece.id, target=target)


def _can_act(ref: Referee, piece: Piece) -> bool:
    return not activations.refusal(ref, piece, Cost.ACTION)


def _is_last(ref: Referee, piece: Piece) -> bool:
    activation = activations.of(ref, piece)
    return activation is None or activation.actions == 1


def _specials(ref: Referee, piece: Piece) -> Iterator[Action]:
    for hooks in ref.hooked("specials"):
        yield from (each for each in hooks.specials(ref, piece) if not each.what.startswith("cancel"))


def _magic(ref: Referee, piece: Piece, least: float) -> Iterator[Action]:
    figure = piece.figure
    kinds = _MAGIC if _can_act(ref, piece) else (Kind.USE,)
    if (figure.items or figure.spells) and (action := spells.best(ref, piece, least, kinds=kinds)):
        yield action


def _in_combat(ref: Referee, piece: Piece, foes: list[Piece]) -> Iterator[Action]:
    """A figure that is losing leaves the attacking to its foe, unless it has to get away or nobody else will."""
    gain, _, foe = max([(worth.fight(ref, piece, each), each.id, each) for each in foes], key=lambda each: each[:2])
    must = piece.figure.treasure or worth.is_caster(piece) or ref.turn > PATIENCE or ref.kit(foe).is_object
    if ref.turn <= PATIENCE and errands.is_spared(ref, piece, foe) and not errands.errand(ref, piece):
        return
    if gain < _LOSING and ref.turn <= PATIENCE and errands.help_is_coming(ref, piece, foe):
        return  # even a figure that has to get away does better to let a friend strike
    if not must and len(ref.foes(foe)) == 1 and gain < _WORTH_A_DETOUR and errands.help_is_coming(ref, piece, foe):
        return  # it holds its foe for a friend, who will strike with support
    if gain > _LOSING or must or foe.figure.treasure:
        yield Action(Kind.FIGHT, figure=piece.id, target=foe.id)


def _carrying(ref: Referee, piece: Piece) -> Iterator[Action]:
    reach = moving.allowance(ref, piece)
    if errands.to_edge(ref, piece.at) > reach * 1.5:
        yield from _magic(ref, piece, _WORTH_A_DELAY)
    if reach * (1 if _is_last(ref, piece) else 1.5) < moving.RUN_FOR_IT:
        yield Action(Kind.RUN, figure=piece.id)
    yield Action(Kind.LEAVE, figure=piece.id)
    # It cannot leave, or the way is blocked.
    yield from (_towards(piece, each.id) for each in errands.quarries(ref, piece)[:1])


def _soldier(ref: Referee, piece: Piece) -> Iterator[Action]:
    goal = errands.errand(ref, piece)
    yield from _magic(ref, piece, _ANY_SPELL)
    if goal and goal.is_token:
        yield from _clearing(ref, piece, goal)
    if goal is None or errands.walk(piece.at, goal.at) > moving.allowance(ref, piece) + 1:
        bow = worth.is_archer(piece)
        if bow:
            yield from _shooting(ref, piece, _GOOD_SHOT * (3 if goal else 1))
        if bow and goal is None and _stands_to_shoot(ref, piece):
            return
        if goal is None:
            yield from _charges(ref, piece, _WORTH_A_DETOUR if bow else _FAIR_FIGHT)
    if goal:
        yield from _making_for(ref, piece, goal)
        if _is_at(ref, piece, goal):
            return
    yield from _advance(ref, piece)


def _is_at(ref: Referee, piece: Piece, goal: errands.Goal) -> bool:
    token = ref.token(goal.id)
    return token is not None and goal.is_token and treasure.touches(piece, token)


def _making_for(ref: Referee, piece: Piece, goal: errands.Goal) -> Iterator[Action]:
    if not _is_at(ref, piece, goal):
        yield _towards(piece, goal.id)


def _clearing(ref: Referee, piece: Piece, goal: errands.Goal) -> Iterator[Action]:
    """An enemy beside a token has to be dealt with before the token can be taken."""
    if dist(piece.at, goal.at) <= moving.allowance(ref, piece) + 1:
        near = treasure.CONTESTED_WITHIN + treasure.TOKEN_RADIUS
        for enemy in errands.enemies(ref, piece):
            if looking.apart(enemy, goal.at) <= near or looking.apart(enemy, piece) <= treasure.CONTESTED_WITHIN:
                yield _towards(piece, enemy.id)


def _shooting(ref: Referee, piece: Piece, least: float) -> Iterator[Action]:
    activation = activations.of(ref, piece)
    yield Action(Kind.RELOAD, figure=piece.id)
    if not activation or not _can_act(ref, piece):
        return
    rated = []
    for enemy in sorted(errands.enemies(ref, piece), key=lambda each: dist(each.at, piece.at) / worth.worth(each)):
        if any(each.side == piece.side for each in looking.combat_of(ref, enemy)):
            continue
        if is_legal(ref, action := Action(Kind.SHOOT, figure=piece.id, target=enemy.id)):
            rated.append((worth.shot(ref, piece, enemy, hasty=activation.moved), action))
            if len(rated) == _MOST_WEIGHED:
                break
    for gain, action in sorted(rated, key=lambda each: -each[0]):
        if gain > least or (gain > 0 and _is_last(ref, piece)):
            yield action


def _stands_to_shoot(ref: Referee, piece: Piece) -> bool:
    activation = activations.of(ref, piece)
    return bool(activation and activation.shots) and ref.turn <= PATIENCE


def _charges(ref: Referee, piece: Piece, least: float) -> Iterator[Action]:
    """The enemies in reach of this move whom it pays to fight. Support makes those already in combat the best."""
    reach = moving.allowance(ref, piece) + 2 * piece.radius
    near = [each for each in errands.enemies(ref, piece) if errands.walk(piece.at, each.at) <= reach]
    rated = [(_charge(ref, piece, each), each.id) for each in near]
    for gain, id in sorted(rated, reverse=True):
        if (gain > least or ref.turn > PATIENCE) and _arrives(ref, piece, ref[id]):
            yield _towards(piece, id)


def _arrives(ref: Referee, piece: Piece, enemy: Piece) -> bool:
    """Whether a charge would get round the terrain, and past every other enemy."""
    legs = moving.way(ref, piece, _towards(piece, enemy.id))
    if not legs or dist(legs[-1].end[:2], enemy.at[:2]) > piece.radius + enemy.radius + _CONTACT:
        return False
    others = [each for each in errands.enemies(ref, piece) if each is not enemy]
    return all(placing.entry(*leg[:2], it.at, it.radius + piece.radius) is None for it in others for leg in legs)


def _charge(ref: Referee, piece: Piece, enemy: Piece) -> float:
    """The gain from going into combat: less with no action left to fight, or among more enemies than friends."""
    near = [each for each in ref.on_table if dist(each.at, enemy.at) < _JOINING and not each.figure.treasure]
    odds = sum(1 if each.side == piece.side else -1 for each in near if not ref.foes(each) and each is not piece) + 1
    pressure = _EXPOSED * max(min(odds, 1), -3) - _EXPOSED * (_is_last(ref, piece) and not ref.foes(enemy))
    return worth.fight(ref, piece, enemy) + errands.urgency(ref, enemy) / 2 + pressure


def _advance(ref: Referee, piece: Piece) -> Iterator[Action]:
    """Close on an enemy, but stop short of a fight that it would lose; or else stand by the treasure."""
    for enemy in errands.quarries(ref, piece)[:_MOST_WEIGHED]:
        close = errands.walk(piece.at, enemy.at) <= moving.allowance(ref, piece) + 2 * piece.radius + 1
        bold = ref.turn > PATIENCE or not close
        if not bold and (worth.is_archer(piece) or _charge(ref, piece, enemy) <= _FAIR_FIGHT):
            return
        yield _towards(piece, enemy.id)
    yield from (_towards(piece, goal.id) for goal in errands.goals(ref, piece.side)[:_MOST_WEIGHED])


def _caster(ref: Referee, piece: Piece) -> Iterator[Action]:
    """It casts first if it has a good spell, and otherwise moves in search of one."""
    goal = errands.errand(ref, piece)
    if goal and _is_guarded(ref, piece, goal):
        goal = None
    near = (
        goal is not None
        and not _is_last(ref, piece)
        and errands.walk(piece.at, goal.at) <= moving.allowance(ref, piece)
    )
    if not near and not _is_last(ref, piece) and piece.figure.health > 2 * HURT:
        yield from (each for each in _charges(ref, piece, _WORTH_A_DETOUR) if ref.foes(ref[each.target]))
    if not near:
        yield from _magic(ref, piece, _ANY_SPELL if _is_last(ref, piece) else _GOOD_SPELL)
    if _is_last(ref, piece) and piece.moves and goal is None and ref.turn <= PATIENCE and piece.figure.health > HURT:
        return
    yield from _caster_moves(ref, piece, goal)
    if not _is_last(ref, piece):
        yield from _magic(ref, piece, _ANY_SPELL)


def _is_guarded(ref: Referee, piece: Piece, goal: errands.Goal) -> bool:
    """Whether going for a goal would mean a fight at poor odds, when spells could clear the way."""
    if ref.turn > PATIENCE or _is_at(ref, piece, goal):
        return False
    guards = [each for each in errands.enemies(ref, piece) if dist(each.at, goal.at) < _JOINING / 2]
    return any(not ref.foes(each) and worth.fight(ref, piece, each) < _FAIR_FIGHT for each in guards)


def _caster_moves(ref: Referee, piece: Piece, goal: errands.Goal | None) -> Iterator[Action]:
    others = any(each.side == piece.side and not worth.is_caster(each) for each in ref.on_table)
    if piece.figure.health <= HURT and goal is None and _can_be_spared(ref, piece):
        yield Action(Kind.LEAVE, figure=piece.id)
    threats = [
        each
        for each in errands.enemies(ref, piece)
        if not each.figure.treasure and engaging.could_force(ref, each, piece)
    ]
    threat = min(threats, key=lambda each: dist(each.at, piece.at), default=None)
    inches = dist(threat.at, piece.at) if threat else 2 * _SUPPORTING
    if goal:
        yield from _clearing(ref, piece, goal) if goal.is_token else ()
        yield from _making_for(ref, piece, goal)
    elif not others and not errands.goals(ref, piece.side):
        yield from _advance(ref, piece)
    elif not _is_last(ref, piece) and (view := vantage(ref, piece)):
        yield Action(Kind.MOVE, figure=piece.id, at=view)
    elif threat and inches < _SAFE:
        yield _step(ref, piece, threat.at, -min(_SAFE + 1 - inches, moving.allowance(ref, piece)))
    elif (carriers := [each for each in errands.quarries(ref, piece) if each.figure.treasure]) and (
        room := min(dist(carriers[0].at, piece.at) - _SAFE / 2, inches - _SAFE)
    ) > 1:
        yield _step(ref, piece, carriers[0].at, room)
    elif inches > _SUPPORTING and (tokens := [token.at for token in ref.tokens if token.in_play]):
        at = min(tokens, key=lambda each: dist(each, ref.centre))
        if (room := min(inches - _SUPPORTING + 2, dist(at, piece.at) - _SAFE / 2)) > 1:
            yield _step(ref, piece, at, room)


def _can_be_spared(ref: Referee, piece: Piece) -> bool:
    return errands.needed(ref, piece.side) <= 0 and any(each.side == piece.side for each in ref.others(piece))


def _step(ref: Referee, piece: Piece, towards: Point, inches: float) -> Action:
    x, y, _ = looking.along(piece.at, looking.heading(piece.at, towards), inches)
    at = Point(min(max(x, 1), ref.table.width - 1), min(max(y, 1), ref.table.depth - 1))
    return Action(Kind.MOVE, figure=piece.id, at=at)
