"""Magic that moves figures and treasure."""

from collections.abc import Iterator
from math import dist

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import (
    activations,
    bounds,
    engaging,
    harm,
    knacks,
    looking,
    placing,
    pushing,
    travelling,
)
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.magic import aiming
from frostgrave_rules.game.magic.aiming import SLACK
from frostgrave_rules.game.magic.uses import Done, Play, Use, left_to_table
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.words.casting import CastingFlag
from frostgrave_rules.model.words.table import TableFlag
from frostgrave_rules.resolve.adapting import spell_view
from frostgrave_rules.table import paths, space
from frostgrave_rules.table.terrain import Body, Point, TerrainKind

_TOKEN_STEP, _TOKEN_LIFT = 0.25, 0.5
_LONG_WAY = 12.0
_ASIDE = 3.0
_SHOVE_STEP = 0.1


def towards(start: Point, goal: Point, inches: float) -> Point:
    """The point so far along the level line to a goal, or the goal's own if that is nearer."""
    return looking.along(start, looking.heading(start, goal), min(inches, dist(start[:2], goal[:2])))


def check_peaceful(use: Use, piece: Piece, at: Point) -> None:
    body = Body(at, piece.radius, piece.height)
    for enemy in use.ref.enemies(piece):
        if dist(enemy.at[:2], at[:2]) <= enemy.radius + body.radius + TOUCHING and abs(enemy.at.z - at.z) < body.height:
            raise use.refusal(f"{piece} cannot be put into combat with {enemy}")


def _unrepelled(ref: Referee, piece: Piece, direction: Heading, inches: float) -> float:
    """As much of a straight move as magic is allowed to make."""
    for step in range(int(inches / _SHOVE_STEP) + 1):
        if ref.scenario.repels_magic(
            ref, piece, looking.along(piece.at, direction, min((step + 1) * _SHOVE_STEP, inches))
        ):
            return step * _SHOVE_STEP
    return inches


def check_unbarred(use: Use, piece: Piece, at: Point) -> None:
    barriers = [each for hooks in use.ref.hooked("barriers") for each in hooks.barriers(use.ref, piece)]
    if any(dist(centre, at) < radius - SLACK for centre, radius in barriers):
        raise use.refusal(f"{piece} is barred from {at}")
    if use.ref.scenario.repels_magic(use.ref, piece, at):
        raise RuleViolation(use.ref.scenario.name, f"magic cannot move {piece} to {at}")


def check_standing(use: Use, piece: Piece, at: Point) -> None:
    if not placing.can_stand(use.ref, piece, at):
        raise use.refusal(f"{piece} cannot stand at {at}")
    check_unbarred(use, piece, at)


def _check_within(use: Use, start: Point, at: Point) -> None:
    if (most := use.inches) is not None and dist(start, at) > most + SLACK:
        raise use.refusal(f'{at} is {dist(start, at):.1f}" from {start}, and the most is {most:g}"')


def _check_seen(use: Use, at: Point) -> None:
    if not aiming.viewpoint(use, at):
        raise use.refusal(f"{use.piece} has no line of sight to {at}")


def _send(use: Use, done: Done) -> None:
    """Put the subject at the point, if there is one."""
    ref, piece = use.ref, use.subject
    if not (left_to_table(done, "move") and use.action.at and ref.playing(piece.id)):
        return
    if _leaves(use):
        travelling.leave(ref, piece)
        return
    if use.magic.table.halts:
        activations.finish(ref, piece)
        ref.extras = tuple([each for each in ref.extras if each.figure != piece.id])
        ref.change(piece.id, activated=True)
    ref.tell(piece, f"is moved to {use.at}", "move")
    placing.come_down(ref, placing.place(ref, ref[piece.id], use.at), use.piece)
    engaging.land(ref, piece.id)


def _leaves(use: Use) -> Point | None:
    """The point beyond the table's edge that it is aimed at, if it can be and is."""
    at = use.action.at
    return at if use.magic.table.off_table and at and at.z >= 0 and is_off_table(use.ref, at) else None


def _check_way_off(use: Use, at: Point) -> None:
    ref, piece, most = use.ref, use.subject, use.inches or 0.0
    _check_within(use, piece.at, at)
    if piece.side != piece.owner and not piece.figure.treasure:
        raise use.refusal(f"{piece} is only under control, and cannot be made to leave")
    if ref.scenario.doorways(ref) or not any(bounds.inward(ref, edge, at) < 0 for edge in ref.exits):
        raise RuleViolation(ref.scenario.name, f"{piece} cannot leave the table at {at}")
    check_unbarred(use, piece, at)
    brink = _brink(ref, piece, at)
    if not paths.can_leap(ref.table, piece.body, brink, most - dist(brink, at) + SLACK):
        raise use.refusal(f'no line or arc of {most:g}" takes {piece} to {at}')


def _brink(ref: Referee, piece: Piece, beyond: Point) -> Point:
    """The last place on the line to a point at which a figure's whole base is over the table."""
    parts = [1.0]
    for start, end, size in zip(piece.at[:2], beyond[:2], (ref.table.width, ref.table.depth), strict=True):
        inside = min(max(end, piece.radius), size - piece.radius)
        if inside != end and start != end:
            parts.append(max((inside - start) / (end - start), 0.0))
    return placing.between(piece.at, beyond, min(parts))


def _check_leap(use: Use) -> None:
    if not use.ref.rules.options.leap_from_combat and use.ref.foes(use.subject):
        raise use.refusal(f"{use.subject} is in combat, and cannot move")
    if beyond := _leaves(use):
        _check_way_off(use, beyond)
        return
    ref, piece, at, most = use.ref, use.subject, use.at, use.inches or 0.0
    _check_within(use, piece.at, at)
    landing = space.landing(ref.table, Body(at, piece.radius, piece.height))
    check_peaceful(use, piece, landing)
    check_standing(use, piece, landing)
    if not paths.can_leap(ref.table, piece.body, at, most):
        raise use.refusal(f'no line or arc of {most:g}" takes {piece} to {at}')


def _check_teleport(use: Use) -> None:
    piece, at = use.subject, use.at
    _check_within(use, piece.at, at)
    _check_seen(use, at)
    if not has_flag(use.source, TableFlag.TELEPORTS_INTO_COMBAT):
        check_peaceful(use, piece, at)
    check_standing(use, piece, at)


def _check_lead(use: Use) -> None:
    if use.action.at is None:
        return
    ref, piece, at = use.ref, use.subject, use.at
    _check_within(use, piece.at, at)
    check_peaceful(use, piece, at)
    check_standing(use, piece, at)
    if piece.at.z - at.z >= ref.rules.options.harmful_fall or space.ground(ref.table, at) is TerrainKind.DEEP:
        raise use.refusal(f"{piece} cannot be led into harm at {at}")
    if not paths.can_leap(ref.table, piece.body, at, use.inches or 0.0):
        raise use.refusal(f"terrain keeps {piece} from {at}")


def _check_lure(use: Use) -> None:
    """As a lead; but as far as the spell usually goes, it can be into harm."""
    try:
        _check_lead(use)
    except RuleViolation:
        assert isinstance(use.source, Spell)
        usual, piece = use._replace(magic=use.source.magic), use.subject
        over = use.at._replace(z=max(use.at.z, piece.at.z))  # the drop is no part of the move
        _check_within(usual, piece.at, over)
        landing = space.landing(use.ref.table, piece.body._replace(at=use.at))
        check_peaceful(use, piece, landing)
        check_standing(use, piece, landing)
        if not paths.can_leap(use.ref.table, piece.body, over, usual.inches or 0):
            raise


def _lure(use: Use, done: Done) -> None:
    """A figure that is led to a place far below it walks off the edge."""
    at, z = use.action.at, use.subject.at.z
    if at and z - at.z >= use.ref.rules.options.harmful_fall:
        use = use._replace(action=evolve(use.action, at=at._replace(z=z)))
    _send(use, done)


def _onwards(use: Use, enemy: Point) -> Iterator[Point]:
    """Towards the nearest edge with treasure, and otherwise towards the nearest loose token."""
    ref, piece = use.ref, use.subject
    x, y, z = piece.at
    near = -_TOKEN_STEP if use.magic.table.off_table else 1
    east, north = ref.table.width - near, ref.table.depth - near
    edges = [Point(near, y, z), Point(east, y, z), Point(x, near, z), Point(x, north, z)]
    goals = edges if piece.figure.treasure else [token.at for token in ref.tokens if token.loose]
    goal, most = min(goals or [enemy], key=lambda each: dist(each, piece.at)), use.inches or _LONG_WAY
    if dist(goal, piece.at) > 1:
        yield from (towards(piece.at, goal, inches) for inches in (most, most / 2))


def _away(use: Use, enemy: Point) -> Iterator[Point | None]:
    yield None
    yield looking.along(use.subject.at, placing.away_from(use.subject, use.piece), use.inches or 0.0)


def _shove(use: Use, direction: Heading, inches: float) -> None:
    ref, piece = use.ref, use.subject
    before, inches = ref.foes(piece), _unrepelled(ref, piece, direction, inches)
    placing.shove(ref, piece, direction, inches, over=space.STEP, by=use.piece)
    if dist(ref[piece.id].at, piece.at) > TOUCHING / 2:  # a figure that is not shifted has made no move
        engaging.land(ref, piece.id, before)


def _make_way(ref: Referee, piece: Piece, direction: Heading, inches: float) -> None:
    """Whoever stands where a figure will stop steps aside, to just out of contact."""
    end = space.slide(ref.table, piece.body, direction, _unrepelled(ref, piece, direction, inches), over=space.STEP)
    room = Body(placing.short_of_barriers(ref, piece, end), piece.radius + 2 * TOUCHING, piece.height)
    for other in ref.others(piece) if room.at != piece.at else ():
        overlaps = dist(other.at[:2], room.at[:2]) < other.radius + piece.radius - SLACK
        if overlaps and -other.height < other.at.z - room.at.z < piece.height and not ref.kit(other).is_object:
            rest = [each.body._replace(radius=each.radius + 2 * TOUCHING) for each in ref.others(other)]
            if aside := space.room_near(ref.table, other.body, [room, *rest], within=_ASIDE):
                ref.tell(placing.place(ref, other, aside), f"steps aside to {aside}", "move")


def _push(use: Use, done: Done) -> None:
    """Level, unless the caster is below its target."""
    move = left_to_table(done, "move")
    if move and use.ref.playing(use.subject.id) and not knacks.stands_firm(use.ref, use.subject):
        start, end = use.piece.at, use.subject.at
        x, y, z = [(b - a) / dist(start, end) for a, b in zip(start, end, strict=True)]
        direction = (x, y, z) if end.z - start.z > space.STEP else looking.heading(start, end)
        _make_way(use.ref, use.subject, direction, move.inches or 0.0)
        _shove(use, direction, move.inches or 0.0)


def _blink(use: Use, done: Done) -> None:
    if (move := left_to_table(done, "move")) and use.ref.playing(use.subject.id):
        _shove(use, _random_way(use), move.inches or 0.0)


def _random_way(use: Use) -> Heading:
    ref, caster = use.ref, use.ref[use.piece.id]
    way = looking.random_heading(ref, use.subject)
    if isinstance(use.source, Spell) and ref.rules.books:
        gem = spell_view(ref.felt(caster), use.source, ref.rules).flagged(CastingFlag.REROLLS_DIRECTION)
        if gem and ref.ask(
            caster, "reroll_direction", "roll again for the direction?", (False, True), source=gem.source
        ):
            return looking.random_heading(ref, use.subject)
    return way


def _aimed_blink(use: Use, done: Done) -> None:
    """The caster picks one of the directions that a die could have given."""
    if (move := left_to_table(done, "move")) and use.ref.playing(use.subject.id):
        ways = tuple(range(0, 360, 360 // looking.DIRECTIONS))
        angle = use.ref.ask(use.piece, "direction", "send it how many degrees anticlockwise from east?", ways)
        _shove(use, looking.bearing(int(angle)), move.inches or 0.0)


def throw(ref: Referee, piece: Piece, origin: Point, inches: float, by: Piece | None) -> None:
    """Straight away from a blast. Like any magic movement, it tears free a figure that is held."""
    if not (ref.kit(piece).is_object or Flag.UNTOUCHABLE in ref.kit(piece).flags):
        pushing.throw(ref, piece, looking.heading(origin, piece.at), inches, by)


def _check_swap(use: Use) -> None:
    one, other = [use.ref[id] for id in aiming.pair(use)]
    if looking.apart(one, other) > (use.inches or 0.0) + SLACK:
        raise use.refusal(f'{one} and {other} are more than {use.inches:g}" apart')
    check_unbarred(use, one, other.at)
    check_unbarred(use, other, one.at)


def _swap(use: Use, done: Done) -> None:
    ref, ids = use.ref, aiming.pair(use)
    if not (left_to_table(done, "swap") and all(map(ref.playing, ids))):
        return
    one, other = [ref[id] for id in ids]
    before = {id: ref.foes(ref[id]) for id in ids}
    pushing.swap(ref, one, other, use.piece)
    for id in ids:
        engaging.land(ref, id, before[id])


def move_token(use: Use, token: Token, at: Point) -> None:
    at = harm.resting_place(use.ref, at)
    use.ref.change_token(token.id, at=at)
    use.ref.tell(token.id, f"is moved to {at}", "treasure")
    use.ref.emit("token_moved", token, use.ref[use.piece.id])


def _check_fetch(use: Use) -> None:
    token = use.ref.token(use.action.target)
    if token is None or not token.loose:
        raise use.refusal(f"there is no loose token {use.action.target!r} on the table")
    if token.held or (token.central and not token.touched and not use.magic.table.any_token):
        raise use.refusal(f"{token.id} is {token.held or 'the central treasure, and has not yet been picked up'}")
    aiming.check_reach(use, token.at)
    _check_within(use, token.at, use.at)


def _fetch(use: Use, done: Done) -> None:
    """It floats in a straight line, and drops at the last place where it could be seen."""
    token = use.ref.token(use.action.target)
    assert token
    at, steps = token.at, int(dist(token.at, use.at) / _TOKEN_STEP) + 1
    for step in range(1, steps + 1):
        ahead = placing.between(token.at, use.at, step / steps)
        if not aiming.viewpoint(use, ahead._replace(z=ahead.z + _TOKEN_LIFT)):
            break
        at = ahead
    move_token(use, token, at)


def _tokens(use: Use) -> Iterator[Action]:
    for token in use.ref.tokens:
        if token.loose and 1 < dist(token.at, use.piece.at) <= aiming.reach(use) + use.piece.radius:
            inches = min(use.inches or 0.0, dist(token.at, use.piece.at) - 1)
            yield evolve(use.action, target=token.id, at=towards(token.at, use.piece.at, inches))


def _check_snatch(use: Use) -> None:
    if not use.subject.figure.treasure:
        raise use.refusal(f"{use.subject} carries no treasure")
    _check_within(use, use.subject.at, use.at)
    _check_seen(use, use.at)


def _snatch(use: Use, done: Done) -> None:
    for token in done.tokens if left_to_table(done, "move_treasure") else ():
        if token.carrier == use.action.target:
            move_token(use, token, use.at)


def _homewards(use: Use, enemy: Point) -> Iterator[Point]:
    yield towards(use.subject.at, use.piece.at, use.inches or 0.0)


PLAYS = {
    "leap": Play(_send, _check_leap, _onwards),
    "teleport": Play(_send, _check_teleport, _onwards),
    "lead": Play(_send, _check_lead, _away, on_user=True),
    "lure": Play(_lure, _check_lure, _away, on_user=True),
    "push": Play(_push),
    "blink": Play(_blink, on_user=True),
    "aimed_blink": Play(_aimed_blink, on_user=True),
    "swap": Play(_swap, _check_swap),
    "fetch": Play(_fetch, _check_fetch, lambda use, enemy: (), _tokens),
    "snatch": Play(_snatch, _check_snatch, _homewards),
}
