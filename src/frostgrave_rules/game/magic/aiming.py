"""Whom and what magic can be aimed at, and who is caught in it."""

from collections.abc import Iterator
from math import cos, inf, radians, sin

from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import activations, looking
from frostgrave_rules.game.magic.uses import Use, conjured
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.magic import Aim, Magic, Spell
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.casting import CastingFlag, CastingQuantity
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.resolve import deeds
from frostgrave_rules.resolve.acts import Mark
from frostgrave_rules.resolve.aiming import Sight, check_shootable, pick_victim
from frostgrave_rules.table import sight
from frostgrave_rules.table.terrain import Body, Point

SLACK = 1e-6
_SIDES = {
    "friend": "a member of its own warband",
    "member": "a permanent member of its own warband",
    "enemy": "an enemy",
    "no_rival": "a friend or a wild creature",
}


def viewpoint(use: Use, target: Piece | Point) -> Body | None:
    """Where the user sees something from: where it stands, or else through an eye that it has made."""
    if looking.sees(use.ref, use.piece, target, to_shoot=bool(use.piece.figure.mutations) and deeds.shoots(use.magic)):
        return looking.eye_on(use.ref, use.piece, target)
    return _eye_on(use, target) or next((each.body for each in lookouts(use, target)), None) or _craning(use, target)


def _craning(use: Use, target: Piece | Point) -> Body | None:
    if not use.piece.figure.mutations or has_flag(use.source, MutationFlag.FROM_HANDS):
        return None
    able = isinstance(use.source, Spell) or use.magic.spell or has_flag(use.source, MutationFlag.FROM_HEAD)
    return looking.craning(use.ref, use.piece, target) if able else None


def lookouts(use: Use, target: Piece | Point) -> Iterator[Piece]:
    """The friends through whom alone a caster can see something."""
    ref, piece = use.ref, use.piece
    if isinstance(use.source, Spell) and shared_sight(ref, piece):
        friends = [each for each in ref.others(piece) if each.side == piece.side and shared_sight(ref, each)]
        if not looking.sees(ref, piece, target) and not _eye_on(use, target):
            yield from (each for each in friends if each is target or looking.sees(ref, each, target))


def shared_sight(ref: Referee, piece: Piece) -> str:
    """The handle of the item with which it can still share its sight."""
    return next((each.handle for each in ref.kit(piece).view.find(CastingFlag.SHARES_SIGHT) if each.charges), "")


def _eye_on(use: Use, target: Piece | Point) -> Body | None:
    ref, piece = use.ref, use.piece
    x, y, _ = looking.body_of(target).at
    for marker, spell in conjured(ref) if isinstance(use.source, Spell) else ():
        if marker.caster == piece.id and marker.bearer and spell.magic.table.play == "eye":
            if looking.sees(ref, piece, target, eye=ref[marker.bearer].body):
                return ref[marker.bearer].body
        elif marker.caster == piece.id and marker.at and spell.magic.table.play == "eye":
            # A critical gives an eye a perch, from which it sees all round.
            eye, angle = Body(marker.to or marker.at, 0.0, 0.0), radians(marker.facing)
            ahead = (x - marker.at.x) * cos(angle) + (y - marker.at.y) * sin(angle) >= 0
            if (ahead or marker.to) and looking.sees(ref, piece, target, eye=eye):
                return eye
    return None


def reach(use: Use) -> float:
    return inf if use.magic.range is None else use.magic.range + SLACK


def _distance(use: Use, target: Piece | Point) -> float:
    eye = _eye_on(use, target) if use.ref.rules.options.range_from_wizard_eye else None
    if eye is None:
        return looking.apart(use.piece, target)
    direct = looking.apart(use.piece, target) if looking.sees(use.ref, use.piece, target) else inf
    return min(direct, looking.apart(eye, target))


def in_reach(use: Use, target: Piece | Point) -> bool:
    return _distance(use, target) <= reach(use) and viewpoint(use, target) is not None


def check_reach(use: Use, target: Piece | Point) -> None:
    if (inches := _distance(use, target)) > reach(use):
        raise use.refusal(f'{use.source} reaches {use.magic.range:g}", and {target} is {inches:.1f}" away')
    if viewpoint(use, target) is None:
        raise use.refusal(f"{use.piece} has no line of sight to {target}")


def on_side(use: Use, other: Piece) -> bool:
    side, ours = use.magic.table.side, use.ref.allied(use.piece, other)
    if side == "member":
        lasts = other.figure.permanent or Flag.ILLUSION in use.ref.kit(other).flags
        return other.owner == other.side == use.piece.side and lasts
    return not side or (not ours if side == "enemy" else ours or (side == "no_rival" and other.side is None))


def fits(ref: Referee, magic: Magic, piece: Piece) -> bool:
    """Whether it is a kind of figure that the magic works on."""
    if not (magic.only or magic.spares):
        return True
    view = ref.kit(piece).view  # for an organic construct it depends on the spell, which the resolver knows
    if magic.lasting and view.sheet.view(f"spell:{magic.lasting.key}").flagged(BlowFlag.MOUNT_IS_TARGET):
        return True
    return magic.works_on(view.facts) or (
        BlowFlag.ORGANIC in view.sheet.clauses and magic.works_on(view.facts - {"self:construct"})
    )


def is_area(use: Use) -> bool:
    lone = use.magic.lone_target and getattr(use.ref.rules.options, use.magic.lone_target)
    return use.magic.aim in (Aim.AREA, Aim.EVERYONE) and not lone


def is_blast(use: Use) -> bool:
    """Whether it is an area about a point."""
    return use.magic.aim is Aim.AREA and use.magic.table.radius is not None


def picked(use: Use, *, things: bool) -> list[Piece]:
    """The figures that an action singles out, checked. `things` is whether its target can be something else."""
    ref, action, aim = use.ref, use.action, use.magic.aim
    if action.targets and aim is not Aim.PAIR:
        raise BadArgument(f"{use.source} takes no targets")
    if aim is Aim.PAIR:
        return [_checked(use, id) for id in pair(use)]
    if things and (aim is Aim.NOBODY or action.target not in ref.pieces):
        return []
    if aim is Aim.NOBODY or is_area(use):
        if action.target:
            raise BadArgument(f"{use.source} takes no target")
        if is_blast(use):
            struck = [each for each in ref.others(use.piece) if _is_hit_directly(use, each) and in_reach(use, each)]
            check_reach(use, struck[0] if struck else use.at)
        return []
    if aim is Aim.SELF and action.target not in ("", use.piece.id):
        raise use.refusal(f"{use.source} works on its user alone")
    if not action.target and aim not in (Aim.SELF, Aim.FRIEND):
        raise BadArgument(f"{use.source} needs a target")
    return [_checked(use, action.target or use.piece.id)]


def pair(use: Use) -> tuple[str, ...]:
    ids = (use.action.target,) * bool(use.action.target) + use.action.targets
    ids = (use.piece.id, *ids) if len(ids) == 1 else ids
    if len(ids) != 2 or ids[0] == ids[1]:
        raise BadArgument(f"{use.source} needs two figures as targets, or one other than its caster as target")
    return ids


def _checked(use: Use, id: str) -> Piece:
    ref, piece, aim = use.ref, use.piece, use.magic.aim
    if not ref.playing(id):
        raise use.refusal(f"there is no figure {id!r} on the table")
    target = ref[id]
    if not on_side(use, target):
        raise use.refusal(f"{piece} can only aim {use.source} at {_SIDES[use.magic.table.side]}")
    if id == piece.id:
        if aim not in (Aim.SELF, Aim.FRIEND, Aim.ANY, Aim.PAIR):
            raise use.refusal(f"{piece} cannot aim {use.source} at itself")
        return target
    check_reach(use, target)
    if ref.rules.books and deeds.shoots(use.magic):
        check_shootable(ref.felt(target), Sight(distance=looking.apart(piece, target)), ref.rules)
    if aim is Aim.BURST and use.magic.table.clear_view:
        others = [each.body for each in ref.others(piece)]
        if sight.screened(viewpoint(use, target) or piece.body, target.body, others):
            raise use.refusal(f"another figure hides part of {target}")
    return target


def caught(use: Use) -> list[Piece]:
    """Everyone in an area."""
    ref, magic = use.ref, use.magic
    if magic.aim is Aim.EVERYONE:
        return list(ref.on_table)
    if magic.table.delayed:
        return []
    if magic.table.radius is not None:
        return _around(use, use.at)
    near = [each for each in ref.others(use.piece) if looking.apart(use.piece, each) <= reach(use)]
    near = [each for each in near if on_side(use, each) and fits(ref, magic, each) and use.is_in_line(each)]
    near = [each for each in near if not magic.table.in_sight or viewpoint(use, each)]
    most = magic.table.nearest
    return near if most is None else sorted(near, key=lambda each: looking.apart(use.piece, each))[:most]


def _around(use: Use, centre: Piece | Point) -> list[Piece]:
    ref, table, origin = use.ref, use.magic.table, looking.body_of(centre)
    near = [each for each in ref.on_table if _from_centre(use, origin, each) <= (table.radius or 0) + SLACK]
    return [each for each in near if not table.in_sight or sight.sees(ref.table, origin, each.body)]


def _from_centre(use: Use, centre: Body, piece: Piece) -> float:
    table = use.magic.table
    if table.column is not None:
        centre = Body(centre.at._replace(z=min(piece.at.z, table.column)), table.size[0] / 2, 0.0)
    return looking.apart(centre, piece)


def at_risk(use: Use, targets: list[Piece]) -> list[Piece]:
    """Those who are targeted, and anyone else that a shot could fall on."""
    targets = caught(use) if is_area(use) else targets
    if deeds.shoots(use.magic) and not is_blast(use):
        targets = [each for target in targets for each in looking.combat_of(use.ref, target)]
    if use.magic.aim is Aim.BURST:
        targets = targets + [each for target in targets for each in _around(use, target)]
    return list({each.id: each for each in targets}.values())


def mark(use: Use, target: Piece, origin: Body | Point | None = None) -> Mark:
    """A figure as a resolver is told of it. A shot comes from `origin`, or else from the user."""
    ref, piece, target, line = use.ref, use.piece, use.ref[target.id], Sight()
    if deeds.shoots(use.magic):
        activation = activations.of(ref, piece)
        origin = origin or viewpoint(use, target) or piece.body
        line = looking.line_of_fire(ref, origin, target, hasty=bool(activation and activation.moved))
        line = line._replace(distance=looking.apart(piece, target)) if _minds_distance(ref, target) else line
    return Mark(ref.felt(target), ref.who(target), line, target.id == piece.id, ref.allied(piece, target))


def _minds_distance(ref: Referee, target: Piece) -> bool:
    return CastingQuantity.CATCHES_ON in ref.kit(target).view.sheet.clauses


def volleys(use: Use, targets: list[Piece]) -> Iterator[list[Mark]]:
    """Whom magic that has worked falls on. Each list is settled before the next is worked out."""
    ref, shot = use.ref, deeds.shoots(use.magic)
    if is_blast(use):
        yield [mark(use, each, None if _is_hit_directly(use, each) else use.at) for each in caught(use)]
        return
    targets = caught(use) if is_area(use) else targets
    if not shot:
        yield [mark(use, each) for each in (at_risk(use, targets) if use.magic.aim is Aim.BURST else targets)]
        return
    for target in targets:
        if ref.playing(target.id):
            struck = _struck(use, ref[target.id])
            splash = _around(use, struck) if use.magic.aim is Aim.BURST else []
            yield [mark(use, struck), *[mark(use, each, struck.body) for each in splash if each.id != struck.id]]


def _is_hit_directly(use: Use, target: Piece) -> bool:
    return use.magic.table.direct_hit and looking.apart(use.at, target) <= SLACK


def _struck(use: Use, target: Piece) -> Piece:
    ref, combat = use.ref, looking.combat_of(use.ref, target)
    combat = [each for each in combat if each.id != use.piece.id or not use.magic.table.spares_user]
    return combat[pick_victim(ref.chance, ref.who(use.piece), [ref.who(each) for each in combat])]
