"""The actions that move a figure: along a path, towards something, running for it, and leaving the table."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from math import dist

from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import activations, bounds, engaging, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind, offered
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.engaging import FORCING_REACH
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.travelling import gait_of, travel
from frostgrave_rules.game.treasure import TOKEN_RADIUS
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.model.words.creatures import CreatureFlag
from frostgrave_rules.model.words.feats import FeatFact, FeatQuantity
from frostgrave_rules.model.words.table import TableFlag, TableQuantity
from frostgrave_rules.table import leaps, paths, routes
from frostgrave_rules.table.paths import Gait, Leg
from frostgrave_rules.table.terrain import Point

RUN_FOR_IT = 3.0
DOORWAY = 3.0
_SLACK = 1e-6
_SEEPING = 0.02  # the size of what passes through any gap
_FALLEN_FAR = "fallen far"
_NEAREST_ENEMIES, _MOST_DETOURS = 3, 2


def allowance(ref: Referee, piece: Piece, action: Action | None = None) -> float:
    """How far its next move can go. Every move after the first in a turn is at half rate."""
    if action and action.kind is ActionKind.RUN:
        return RUN_FOR_IT + ref.kit(piece).plus(0, TableQuantity.RUN)
    move = ref.kit(piece).move
    return (move / 2 if piece.moves else move) + (move / 2 if action and action.double else 0)


def _rush(ref: Referee, piece: Piece, action: Action) -> float:
    """How much further a move can go if it ends in combat."""
    if action.kind is not ActionKind.MOVE:
        return 0
    more = ref.kit(piece).plus(0, BlowQuantity.RUSH)
    return (more / 2 if piece.moves or action.double else more) + ref.kit(piece).plus(0, BlowQuantity.LUNGE)


def _slide(ref: Referee, piece: Piece, action: Action) -> float:
    """How much further a move can go if it is straight and unhindered."""
    if not (piece.figure.mutations and action.kind is ActionKind.MOVE):
        return 0
    kit = ref.kit(piece)
    more = max(kit.view.sheet.view(FeatFact.SLIDING).value(Stat.MOVE) - kit.move, 0)
    return (more / 2 if piece.moves else more) + more / 2 * action.double


def _is_unhindered(ref: Referee, piece: Piece, legs: Sequence[Leg]) -> bool:
    if not legs or any(leg.how != "walk" for leg in legs):
        return False
    start, end = legs[0].start, legs[-1].end
    met = [placing.entry(start, end, each.at, each.radius + piece.radius - TOUCHING) for each in ref.others(piece)]
    return sum([leg.cost for leg in legs]) <= dist(start, end) + 0.01 and all(part is None for part in met)


def _ends_in_combat(ref: Referee, piece: Piece, legs: Sequence[Leg]) -> bool:
    id = _charged(ref, piece, legs)
    there = id and looking.apart(piece.body._replace(at=legs[-1].end), ref[id]) <= TOUCHING
    return bool(there) and engaging.can_engage(ref, piece, ref[id])


def candidates(ref: Referee, piece: Piece) -> Iterator[Action]:
    """Moves towards the things that matter. Any other path or point is legal too."""
    id, at = piece.id, piece.at
    if activations.refusal(ref, piece, Cost.MOVE, in_combat=TableFlag.DISENGAGES in ref.kit(piece).flags):
        return
    enemies = sorted(ref.enemies(piece), key=lambda enemy: dist(enemy.at, at))[:_NEAREST_ENEMIES]
    for target in [token.id for token in ref.tokens if token.loose] + [enemy.id for enemy in enemies]:
        yield offered(ActionKind.MOVE, id, target)
    for marker in ref.markers:
        if marker.at and not marker.caster and not marker.hidden:
            yield offered(ActionKind.MOVE, id, marker.id)
    yield offered(ActionKind.LEAVE, id)
    run = offered(ActionKind.RUN, id)
    if (
        ref.rules.options.run_for_it
        and piece.figure.treasure
        and allowance(ref, piece) * 1.5 < allowance(ref, piece, run)
    ):
        yield run


def check(ref: Referee, piece: Piece, action: Action) -> None:
    kit = ref.kit(piece)
    activation = activations.check_cost(ref, piece, Cost.MOVE, in_combat=TableFlag.DISENGAGES in kit.flags)
    if held := Flag.ROOTED in kit.flags and kit.view.flagged(Flag.ROOTED):
        raise RuleViolation(held.source, f"{piece} cannot move")
    if action.double and (activation.actions < 2 or activation.must_move):
        raise RuleViolation("Movement", f"{piece} cannot take two moves at once now")
    if _FALLEN_FAR in activation.tags:
        raise RuleViolation("Falling", f"{piece} has used up its movement in a fall")
    if action.kind is ActionKind.RUN and not ref.rules.options.run_for_it:
        raise RuleViolation("Run For It!", "these rules have no such move")
    if action.kind is ActionKind.RUN and (activation.taken or ref.in_deep_water(piece)):
        raise RuleViolation("Run For It!", f"{piece} can only run before it acts, and not in deep water")
    goals = bool(action.path) + bool(action.target) + (action.at is not None)
    if goals > 1 or (goals == 0 and action.kind is ActionKind.MOVE):
        raise BadArgument("a move needs just one of path, target and at")
    if action.path:
        _measured(ref, piece, action)
    elif action.target:
        _target(ref, piece, action.target)
    elif action.at is None:
        _check_leaving(ref, piece, action.what)
    elif action.at.z < 0:
        raise BadArgument(f"a figure cannot move below the table, to {action.at}")
    elif is_off_table(ref, action.at):
        raise RuleViolation("Movement", f"{action.at} is off the table; to go there, leave")


def _check_leaving(ref: Referee, piece: Piece, edge: str) -> None:
    if not ref.exits:
        raise RuleViolation("Movement off the Table", "every edge is closed")
    if edge and edge not in ref.exits:
        raise RuleViolation(ref.scenario.name, f"figures leave by {' or '.join(ref.exits)}, not {edge}")
    if piece.side is None:
        raise RuleViolation("Random Movement", "an uncontrolled creature does not leave the table")
    if Flag.CANNOT_LEAVE in ref.kit(piece).flags or (piece.side != piece.owner and not piece.figure.treasure):
        raise RuleViolation("Movement off the Table", f"{piece} is only under control, and cannot be made to leave")


def _gait(ref: Referee, piece: Piece, action: Action) -> Gait:
    gait = gait_of(ref, piece)
    return gait._replace(climbs=True, nimble=True, swims=True) if action.kind is ActionKind.RUN else gait


def _seeping(ref: Referee, piece: Piece, gait: Gait) -> Gait:
    width = ref.kit(piece).plus(0, FeatQuantity.GIRTH) / 2
    return gait._replace(radius=max(width / 2 - 0.001, _SEEPING), height=max(width, _SEEPING))


def _measured(ref: Referee, piece: Piece, action: Action) -> tuple[Leg, ...]:
    gait = _gait(ref, piece, action)
    try:
        return _measured_as(ref, piece, action, gait)
    except RuleViolation:
        if BlowFlag.SEEPS not in ref.kit(piece).flags:
            raise
        legs = _measured_as(ref, piece, action, _seeping(ref, piece, gait))
        if not (is_off_table(ref, legs[-1].end) or placing.can_stand(ref, piece, legs[-1].end)):
            raise
        return legs


def _measured_as(ref: Referee, piece: Piece, action: Action, gait: Gait) -> tuple[Leg, ...]:
    limit = ref.rules.options.jump_limit
    legs = _with_leaps(ref, piece, gait, action) or paths.measure(
        ref.table, gait, piece.at, action.path, jumps=action.jumps, falls=action.falls, longest_jump=limit
    )
    if not legs:
        return legs
    if len(_short_of_climbing(ref, piece, legs)) < len(legs):
        raise RuleViolation(
            "Horses" if TableFlag.MOUNTED in ref.kit(piece).flags else "Climbing", f"{piece} cannot climb"
        )
    # A fall may be longer than the move that begins it, at the price of the figure's other actions.
    overruns = legs[-1].how == "fall" and action.kind is ActionKind.MOVE
    cost = sum([leg.cost for leg in (legs[:-1] if overruns else legs)])
    over = cost - allowance(ref, piece, action) - _SLACK
    if 0 < over <= _slide(ref, piece, action) and _is_unhindered(ref, piece, legs):
        over = 0
    if over > 0 and not (over <= _rush(ref, piece, action) and _ends_in_combat(ref, piece, legs)):
        raise RuleViolation(
            "Movement", f'that path takes {cost:.2f}", and {piece} can move {allowance(ref, piece, action):g}"'
        )
    end = legs[-1].end
    if is_off_table(ref, end):
        _check_leaving(ref, piece, bounds.edge_beyond(ref, end))
        _check_doorway(ref, legs[-1])
    elif not placing.is_vacant(ref, piece, end):
        raise RuleViolation("Movement", f"another figure is standing at {end}")
    elif gait.flies and not placing.can_stand(ref, piece, end):
        raise RuleViolation("Movement", f"{piece} must land, and there is nothing to stand on at {end}")
    elif gait.aquatic and activations.is_water(ref, piece.at) and not activations.is_water(ref, end):
        raise RuleViolation("Aquatic", f"{piece} will not leave the water")
    for centre, radius in _too_near(ref, piece) if action.kind is ActionKind.RUN else ():
        if any(placing.entry(leg.start, leg.end, centre, radius - _SLACK) is not None for leg in legs):
            raise RuleViolation("Run For It!", f'{piece} cannot run within 1" of an enemy')
    return legs


def _with_leaps(ref: Referee, piece: Piece, gait: Gait, action: Action) -> tuple[Leg, ...] | None:
    """Its legs, if it is a figure that leaps and can make the path's jumps that way."""
    kit = ref.kit(piece)
    whole = TableFlag.BOUNDS in kit.flags and len(action.path) == 1
    most = allowance(ref, piece, action) if whole else kit.plus(0, TableQuantity.LEAP)
    if gait.short_jump:
        most = max(min(most, allowance(ref, piece, action)) - gait.short_jump, 0)
    if not (most and action.jumps):
        return None
    return leaps.measure(ref.table, gait, piece.at, action.path, leaps=action.jumps, falls=action.falls, most=most)


def _short_of_climbing(ref: Referee, piece: Piece, legs: Sequence[Leg]) -> Sequence[Leg]:
    if ref.kit(piece).flags.isdisjoint((TableFlag.MOUNTED, CreatureFlag.NO_CLIMBING)):
        return legs
    return tuple(takewhile(lambda leg: leg.how != "climb", legs))


def _check_doorway(ref: Referee, leg: Leg) -> None:
    edge = bounds.edge_beyond(ref, leg.end)
    if door := ref.scenario.doorways(ref).get(edge):
        axis = int(edge in ("south", "north"))
        part = (door[axis] - leg.start[axis]) / (leg.end[axis] - leg.start[axis])
        if dist(placing.between(leg.start, leg.end, part), door) > DOORWAY / 2:
            raise RuleViolation(ref.scenario.name, f"the only way off the {edge} edge is the doorway at {door}")


def _way_out(
    ref: Referee, gait: Gait, start: Point, most: float, edges: Sequence[str], barred: list[tuple[Point, float]]
) -> tuple[Leg, ...]:
    doors = {edge: door for edge, door in ref.scenario.doorways(ref).items() if edge in edges}
    if not doors:
        return routes.way_off(ref.table, gait, start, most, edges=edges, barred=barred)
    edge = min(doors, key=lambda each: dist(doors[each], start))
    legs = routes.route(ref.table, gait, start, doors[edge], most, within=DOORWAY / 2, barred=barred)
    end, left = legs[-1].end if legs else start, most - sum([leg.cost for leg in legs])
    if left <= _SLACK or dist(end, doors[edge]) > DOORWAY / 2 + 0.01:
        return legs
    return legs + routes.way_off(ref.table, gait, end, left, edges=(edge,), barred=barred)


def _too_near(ref: Referee, piece: Piece) -> list[tuple[Point, float]]:
    furthest = allowance(ref, piece, offered(ActionKind.RUN)) + 4
    near = [enemy for enemy in ref.enemies(piece) if dist(enemy.at, piece.at) < furthest]
    return [(enemy.at, piece.radius + enemy.radius + FORCING_REACH + 0.01) for enemy in near]


def _goal(ref: Referee, piece: Piece, action: Action) -> tuple[Point, float]:
    """Where a move is heading, and how far short of that it means to stop."""
    if action.at is not None:
        return action.at, 0.0
    at, within = _target(ref, piece, action.target)
    other = ref[action.target] if ref.playing(action.target) else piece
    shy = not ref.allied(piece, other) and not engaging.can_engage(ref, piece, other)
    return at, within + (FORCING_REACH / 2 if shy else 0)


def _target(ref: Referee, piece: Piece, id: str) -> tuple[Point, float]:
    """Where a figure, a token or a marker is, and how far from there a figure touches it."""
    if ref.playing(id) and id != piece.id:
        return ref[id].at, piece.radius + ref[id].radius
    if (token := ref.token(id)) and token.in_play:
        return token.at, piece.radius + TOKEN_RADIUS
    for marker in ref.markers:
        if marker.id == id and marker.at:
            return marker.at, marker.radius + piece.radius if marker.radius else 0.0
    raise RuleViolation("Movement", f"there is no {id!r} on the table for {piece} to move to")


def way(ref: Referee, piece: Piece, action: Action) -> Sequence[Leg]:
    """The legs that a legal move would take, if nothing interrupted it."""
    return _measured(ref, piece, action) if action.path else _short_of_climbing(ref, piece, _routed(ref, piece, action))


def _routed(ref: Referee, piece: Piece, action: Action) -> Sequence[Leg]:
    gait, most = _gait(ref, piece, action), allowance(ref, piece, action)
    if not ref.rules.books:
        return _routed_as(ref, piece, action, gait, most)
    if more := _slide(ref, piece, action):
        legs = _routed_as(ref, piece, action, gait, most + more)
        if _is_unhindered(ref, piece, legs):
            return legs
    if more := _rush(ref, piece, action):
        legs = _routed_as(ref, piece, action, gait, most + more)
        if _ends_in_combat(ref, piece, legs):
            return legs
    legs = _routed_as(ref, piece, action, gait, most)
    if BlowFlag.SEEPS in ref.kit(piece).flags and (action.target or action.at is not None):
        # It takes a gap only if that brings it nearer, to a place with room for its base.
        slim, goal = _routed_as(ref, piece, action, _seeping(ref, piece, gait), most), _goal(ref, piece, action)[0]
        nearer = slim and dist(slim[-1].end, goal) < dist(legs[-1].end if legs else piece.at, goal) - TOUCHING
        if nearer and placing.can_stand(ref, piece, slim[-1].end):
            return slim
    return legs


def _routed_as(ref: Referee, piece: Piece, action: Action, gait: Gait, most: float) -> Sequence[Leg]:
    barred = [each for hooks in ref.hooked("barriers") for each in hooks.barriers(ref, piece)]
    barred += _too_near(ref, piece) if action.kind is ActionKind.RUN else []
    if not action.target and action.at is None:
        edges = (action.what,) if action.what else ref.exits
        return _past_friends(ref, piece, gait, _way_out(ref, gait, piece.at, most, edges, barred), most, barred)
    goal, within = _goal(ref, piece, action)
    legs = routes.route(ref.table, gait, piece.at, goal, most, within=within, barred=barred)
    if (
        within
        and legs
        and dist(legs[-1].end[:2], goal[:2]) <= within + 0.01
        and not placing.is_vacant(ref, piece, legs[-1].end)
    ):
        # A friend has the near side, so go round to a free one.
        for free in placing.places_round(ref, piece, goal, within, legs[-1].end):
            return routes.route(ref.table, gait, piece.at, free, most, barred=barred)
    return _past_friends(ref, piece, gait, legs, most, barred) if legs and legs[-1].end != action.at else legs


def _past_friends(
    ref: Referee, piece: Piece, gait: Gait, legs: Sequence[Leg], most: float, barred: list[tuple[Point, float]]
) -> Sequence[Leg]:
    """A move that would run out on top of a friend ends beside it, rather than at the back of the queue."""
    end = legs[-1].end if legs else piece.at
    in_the_way = [each for each in ref.on_table if dist(each.at, end) < each.radius + piece.radius - _SLACK]
    friend = next((each for each in in_the_way if ref.allied(each, piece) and each.id != piece.id), None)
    if friend is None or is_off_table(ref, end):
        return legs
    places = placing.places_round(ref, piece, friend.at, friend.radius + piece.radius, end)
    for free in islice((at for at in places if dist(at, piece.at) <= dist(end, piece.at)), _MOST_DETOURS):
        beside = routes.route(ref.table, gait, piece.at, free, most, barred=barred)
        if beside and placing.is_vacant(ref, piece, beside[-1].end) and dist(beside[-1].end, free) < piece.radius:
            return beside
    return legs


def perform(ref: Referee, piece: Piece, action: Action) -> None:
    follow(ref, piece, action, way(ref, piece, action))


def follow(ref: Referee, piece: Piece, action: Action, legs: Sequence[Leg]) -> None:
    """Make a move by these legs."""
    move, charged = ref.kit(piece).move, _charged(ref, piece, legs)
    if charged and not engaging.sets_out(ref, piece, ref[charged]):
        return
    for _ in range(1 + action.double):
        activations.spend(ref, piece, Cost.MOVE, moved=True)
    falls = [leg.start.z - leg.end.z for leg in legs if leg.how == "fall"]
    overrun = falls and (max(falls) > move or sum([leg.cost for leg in legs]) > allowance(ref, piece, action) + _SLACK)
    if action.kind is ActionKind.RUN or (overrun and ref.rules.options.long_fall_ends_activation):
        activations.finish(ref, piece)
    elif overrun:
        activations.tag(ref, piece, _FALLEN_FAR)
    piece = ref.change(piece.id, moves=piece.moves + 1 + action.double)
    travel(ref, piece, legs, charging=charged, moves=1 + action.double)


def walk(ref: Referee, piece: Piece, legs: Sequence[Leg], charging: str = "") -> None:
    """Spend a move on legs that a creature's own rule has found."""
    activations.spend(ref, piece, Cost.MOVE, moved=True)
    travel(ref, ref.change(piece.id, moves=piece.moves + 1), legs, charging=charging)


def _charged(ref: Referee, piece: Piece, legs: Sequence[Leg]) -> str:
    """The enemy that these legs end in contact with."""
    for enemy in ref.enemies(piece) if legs else ():
        if dist(legs[-1].end[:2], enemy.at[:2]) <= piece.radius + enemy.radius + 0.01:
            return enemy.id
    return ""
