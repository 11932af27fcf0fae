"""The criticals that move figures, or what a spell has made."""

from functools import partial
from math import dist

from attrs import evolve

from frostgrave_rules.game import engaging, harm, looking, placing
from frostgrave_rules.game.actions import passes
from frostgrave_rules.game.magic import motion
from frostgrave_rules.game.magic.aiming import SLACK
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.modules.criticals import lingering, picking
from frostgrave_rules.game.modules.criticals.picking import NO
from frostgrave_rules.game.state import Fate, Marker, Piece
from frostgrave_rules.game.travelling import gait_of, travel
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.criticals import Twist
from frostgrave_rules.table import routes
from frostgrave_rules.table.terrain import Point


def carry_out(use: Use, twist: Twist) -> None:
    if twist.lures:
        _lure(use, twist.lures)
    if twist.roams:
        _roam(use)
    if twist.returns_on:
        use.ref.tell(use.piece, "leaves the table")
        piece = use.ref.tag(use.piece.id, f"{lingering.RETURNS_ON}{twist.returns_on}")
        harm.remove(use.ref, piece, Fate.VANISHED)


def can_stand(use: Use, piece: Piece, at: Point) -> bool:
    return passes(motion.check_standing, use, piece, at)


def _barred(use: Use) -> list[Piece]:
    """The figures that the spell keeps out."""
    ref, table = use.ref, use.magic.table
    kinds = [(each, ref.kit(each).view.facts) for each in ref.on_table]
    return [each for each, facts in kinds if not facts.isdisjoint(table.bars) and facts.isdisjoint(table.admits)]


def _lure(use: Use, inches: float) -> None:
    ref, caster = use.ref, use.piece
    for id in [each.id for each in sorted(_barred(use), key=partial(looking.apart, caster)) if each.side is None]:
        piece = ref[id]
        if ref.playing(id) and not (ref.foes(piece) or {Flag.ROOTED, Flag.DORMANT} & ref.kit(piece).flags):
            within = piece.radius + caster.radius
            legs = routes.route(ref.table, gait_of(ref, piece), piece.at, caster.at, inches, within=within)
            travel(ref, piece, legs, charging=caster.id)


def _roam(use: Use) -> None:
    ref, caster = use.ref, use.piece
    _go_anywhere(use, caster)
    friends = [each.id for each in ref.others(caster) if each.side == caster.side and not ref.kit(each).is_object]
    if friends and (id := ref.ask(caster, "further_target", "who else moves?", (NO, *friends))) in friends:
        _go_anywhere(use, ref[str(id)])


def _go_anywhere(use: Use, piece: Piece) -> None:
    ref, before = use.ref, use.ref.foes(piece)
    if at := picking.spot(ref, use.piece, f"Move {piece}", piece.at, partial(can_stand, use, piece), optional=True):
        ref.tell(placing.place(ref, piece, at), f"is moved to {at}", "move")
        engaging.land(ref, piece.id, before)


def shift(use: Use, marker: Marker, inches: float) -> None:
    """In a straight line, which cannot take it over anything that it keeps out."""
    ref, start, barred = use.ref, marker.at or use.at, _barred(use)

    def allowed(at: Point) -> bool:
        touches = (placing.entry(start, at, each.at, marker.radius + each.radius) for each in barred)
        return dist(start, at) <= inches + SLACK and all(each is None for each in touches)

    if at := picking.spot(ref, use.piece, f"Move {marker.id}", start, allowed, most=inches, optional=True):
        ref.change_marker(marker.id, at=at)
        ref.tell(marker.id, f"is moved to {at}", "move")


def bend(use: Use, marker: Marker) -> None:
    """A line keeps its first stretch, and turns a right angle for the rest."""
    ref, (line,) = use.ref, marker.terrain
    question = f"turn {marker.id} after how many inches (negative for a right turn)?"
    turns = [way * inches for inches in range(1, int(line.length)) for way in (1, -1)]
    if not (turn := int(ref.ask(use.piece, "corner", question, (0, *turns)))):
        return
    first, rest, angle = abs(turn), line.length - abs(turn), line.angle + (90 if turn > 0 else -90)
    corner = looking.along(line.at, looking.bearing(line.angle), first - line.length / 2)
    legs = (
        evolve(line, at=looking.along(corner, looking.bearing(line.angle), -first / 2), length=first),
        evolve(line, at=looking.along(corner, looking.bearing(angle), rest / 2), length=rest, angle=angle),
    )
    ref.remove_marker(marker)
    ref.markers += (evolve(marker, terrain=legs),)
    ref.add_terrain(*legs)
