"""What figures can see of each other, and how far apart they are."""

from math import cos, dist, radians, sin

from frostgrave_rules.game import knacks
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag, Quantity, Verb
from frostgrave_rules.model.sheets import View
from frostgrave_rules.model.words.casting import CastingQuantity
from frostgrave_rules.model.words.creatures import CreatureFlag, CreatureQuantity
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.model.words.shots import ShotFlag
from frostgrave_rules.model.words.wilderness import WildFlag
from frostgrave_rules.resolve.aiming import Cover, Sight, is_heard, sees_truly
from frostgrave_rules.table import sight, space
from frostgrave_rules.table.blocks import scene_of
from frostgrave_rules.table.terrain import Body, Point

DIRECTIONS = 20
_SKY = 100.0
_CORNER, _STALKS = 0.5, 1.0


def body_of(thing: Piece | Point | Body) -> Body:
    return thing.body if isinstance(thing, Piece) else thing if isinstance(thing, Body) else Body(thing, 0.0, 0.0)


def apart(one: Piece | Point | Body, other: Piece | Point | Body) -> float:
    """Inches between the nearest parts of two bases."""
    return space.gap(body_of(one), body_of(other))


def sees(ref: Referee, piece: Piece, target: Piece | Point, *, eye: Body | None = None, to_shoot: bool = False) -> bool:
    """Line of sight, through darkness and mist, from a figure or from somewhere that it looks out of."""
    eye, body = eye or piece.body, body_of(target)
    if isinstance(target, Piece) and target.id == piece.id:
        return True
    clear = sight.sees(ref.table, eye, body) or (bool(ref.rules.books) and _senses(ref, piece, target, eye))
    if not clear and piece.figure.mutations and eye.radius:  # its own eyes, and not a conjured one
        clear = _round_a_corner(ref, piece, eye, body) is not None or (not to_shoot and _peers(ref, piece, eye, body))
    return clear and not _too_far(ref, piece, target, space.gap(eye, body))


def _round_a_corner(ref: Referee, piece: Piece, eye: Body, target: Body) -> Body | None:
    eyes = sight.corners(ref.table, eye, _CORNER) if MutationFlag.PEERS_ROUND in ref.kit(piece).flags else ()
    return next((each for each in eyes if sight.sees(ref.table, each, target)), None)


def _peers(ref: Referee, piece: Piece, eye: Body, target: Body) -> bool:
    flags, stalks = ref.kit(piece).flags, eye._replace(height=(eye.height + _STALKS) / sight.HEAD)
    if MutationFlag.PEERS_OVER in flags and sight.sees(ref.table, stalks, target):
        return True
    return MutationFlag.PEERS_THROUGH in flags and sight.sees_through_one(ref.table, eye, target)


def eye_on(ref: Referee, piece: Piece, target: Piece | Point) -> Body:
    """Where a figure looks from, at something that it sees."""
    if not piece.figure.mutations or sight.sees(ref.table, piece.body, body_of(target)):
        return piece.body
    return _round_a_corner(ref, piece, piece.body, body_of(target)) or piece.body


def craning(ref: Referee, piece: Piece, target: Piece | Point) -> Body | None:
    """A figure with its neck stretched, if that shows it something."""
    inches = ref.kit(piece).plus(0, CastingQuantity.CRANES)
    tall = piece.body._replace(height=piece.height + inches / sight.HEAD)
    return tall if inches and sees(ref, piece, target, eye=tall, to_shoot=True) else None


def facing(ref: Referee, piece: Piece, other: Piece) -> View:
    """A figure's clauses, with `foe:` speaking of another."""
    return ref.kit(piece).view.sheet.view(*ref.kit(other).view.sheet.as_foe)


def _senses(ref: Referee, piece: Piece, target: Piece | Point, eye: Body) -> bool:
    """Whether it has some way to see past terrain."""
    kit, body = ref.kit(piece), body_of(target)
    if MutationFlag.FOG_SIGHT in kit.flags and sight.sees_through_fog(ref.table, eye, body):
        return True
    if CreatureFlag.SEES_FROM_ABOVE in kit.flags:
        return sight.sees(ref.table, Body(body.at._replace(z=_SKY), 0.0, 0.0), body)
    if CreatureQuantity.SENSES not in kit.view.sheet.clauses:
        return False
    view = facing(ref, piece, target) if isinstance(target, Piece) else kit.view
    return any(apart(piece, target) <= each.amount for each in view.added(CreatureQuantity.SENSES))


def _too_far(ref: Referee, piece: Piece, target: Piece | Point, inches: float) -> bool:
    limits = [each.sight_limit(ref, piece) for each in ref.hooked("sight_limit")]
    kit = ref.kit(piece)
    for each in ref.hooked("seen_from"):
        if not (each.dark and ShotFlag.NIGHT_EYES in kit.flags):
            limits.append(each.seen_from(ref, target))
    for each in ref.hooked("sight_between"):
        if not (each.dark and ShotFlag.NIGHT_EYES in kit.flags):
            limits.append(each.sight_between(ref, piece, target))
    limits.append(kit.sight)
    if isinstance(target, Piece) and ref.kit(target).seen_from is not None:
        limits += [each.amount for each in facing(ref, target, piece).find(Quantity.SEEN_FROM, Verb.AT_MOST)]
    return any(limit is not None and inches > limit for limit in limits)


def is_roofed(ref: Referee, piece: Piece) -> bool:
    return space.tops(scene_of(ref.table), piece.at.x, piece.at.y, 0.0)[-1] >= piece.at.z + piece.height


def is_in_gloom(ref: Referee, piece: Piece) -> bool:
    return any(each.dark for each in (*ref.hooked("seen_from"), *ref.hooked("sight_between"))) or is_roofed(ref, piece)


def notices(ref: Referee, piece: Piece, target: Piece) -> bool:
    """Whether a figure can be picked out at all, walls aside."""
    theirs = ref.kit(target)
    flags = theirs.flags
    unseen = Flag.UNSEEN in theirs.view.sheet.clauses and facing(ref, target, piece).flagged(Flag.UNSEEN)
    if Flag.UNTOUCHABLE in flags or not unseen:
        return Flag.UNTOUCHABLE not in flags
    kit = ref.kit(piece)
    return (
        ShotFlag.SEES_UNSEEN in kit.flags
        or sees_truly(kit.view, apart(piece, target))
        or is_heard(theirs.view, apart(piece, target))
        or only_feels(ref, piece, target)
    )


def picks_out(ref: Referee, piece: Piece, target: Piece) -> bool:
    return notices(ref, piece, target) and sees(ref, piece, target)


def only_feels(ref: Referee, piece: Piece, target: Piece) -> bool:
    """Whether it can find an invisible figure well enough to fight it, but not to aim at it."""
    ours, theirs = ref.kit(piece).flags, ref.kit(target).flags
    return CreatureFlag.FINDS_CASTERS in ours and {Flag.UNSEEN, Flag.CASTS} <= theirs and Flag.CLEAR_SIGHTED not in ours


def line_of_fire(ref: Referee, origin: Piece | Point | Body, target: Piece, *, hasty: bool = False) -> Sight:
    """Cover and intervening terrain. The target's own combat is not in the way of a shot into it."""
    eye = body_of(origin)
    ignored = {each.id for each in combat_of(ref, target)}
    between = [each.body for each in ref.on_table if each.id not in ignored and each.at != eye.at]
    aimed_from = eye_on(ref, origin, target) if isinstance(origin, Piece) else eye
    cover, intervening = sight.obstruction(ref.table, aimed_from, target.body, between)
    if Cover(cover) is Cover.NONE and WildFlag.IN_LIGHT_COVER in ref.kit(target).flags:
        cover = Cover.LIGHT.value
    return Sight(Cover(cover), intervening, hasty, space.gap(eye, target.body))


def combat_of(ref: Referee, piece: Piece) -> list[Piece]:
    """A figure, and then everyone linked to it by combat."""
    linked = {piece.id: piece}
    waiting = [piece]
    while waiting:
        for foe in ref.foes(waiting.pop(0)):
            if foe.id not in linked:
                linked[foe.id] = foe
                waiting.append(foe)
    return list(linked.values())


def heading(start: Point, end: Point) -> Heading:
    """The level unit vector from one point towards another; east if they are one above the other."""
    length = dist(start[:2], end[:2])
    return ((end.x - start.x) / length, (end.y - start.y) / length, 0.0) if length > 1e-9 else (1.0, 0.0, 0.0)


def bearing(angle: float) -> Heading:
    """The level unit vector so many degrees anticlockwise from east."""
    return round(cos(radians(angle)), 12), round(sin(radians(angle)), 12), 0.0


def random_heading(ref: Referee, subject: Piece | str | None) -> Heading:
    """A d20 gives one of twenty directions, anticlockwise from east."""
    face = ref.roll(subject, "roll for a direction", DIRECTIONS)
    if knacks.rerolls_direction(ref):
        face = ref.roll(subject, "roll for a direction", DIRECTIONS)
    return bearing(360 * (face - 1) / DIRECTIONS)


def along(start: Point, direction: Heading, inches: float) -> Point:
    return Point(*[each + inches * part for each, part in zip(start, direction, strict=True)])


EIGHT_WAYS = {
    name: bearing(45 * turn)
    for turn, name in enumerate(
        ("east", "north_east", "north", "north_west", "west", "south_west", "south", "south_east")
    )
}
