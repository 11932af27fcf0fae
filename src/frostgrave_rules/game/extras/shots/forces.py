"""Powers that drag, throw or steer a figure, or that reach it from afar."""

from collections.abc import Iterator
from functools import partial
from math import dist

from attrs import evolve

from frostgrave_rules.game import engaging, harm, knacks, looking, placing, pushing
from frostgrave_rules.game.extras.creatures import leaps
from frostgrave_rules.game.hooks import Heading, Hooks
from frostgrave_rules.game.magic import motion
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.fights import Fight
from frostgrave_rules.table import paths, space
from frostgrave_rules.table.terrain import Point, TerrainKind

_ORIGIN, _PROJECTED, _LANDS_BY = "origin", "projected", "lands_by"
_LOW_WALL = 1.0


def _until_contact(use: Use, piece: Piece, way: Heading, inches: float) -> float:
    """A figure stops at the first enemy in its way, or at the one that is pulling it."""
    end, stops = looking.along(piece.at, way, inches), (*use.ref.enemies(piece), use.piece)
    ahead = [each for each in stops if dist(looking.along(piece.at, way, TOUCHING), each.at) < dist(piece.at, each.at)]
    parts = [placing.entry(piece.at, end, each.at, each.radius + piece.radius) for each in ahead]
    return inches * min([part for part in parts if part is not None], default=1.0)


def _thrust(sign: int, tumbles: bool, use: Use, done: Done) -> None:
    """One that `tumbles` goes over figures and low walls."""
    ref = use.ref
    for move in [each for each in done.consequences if each.kind == "move" and each.inches]:
        piece, inches = ref[move.who.id], move.inches or 0.0
        if ref.playing(piece.id) and not ref.kit(piece).is_object and not knacks.stands_firm(ref, piece):
            x, y, _ = looking.heading(use.piece.at, piece.at)
            way = sign * x, sign * y, 0.0
            inches = inches if tumbles else _until_contact(use, piece, way, inches)
            pushing.throw(ref, piece, way, inches, use.piece, _LOW_WALL if tumbles else space.STEP)


def _check_steer(use: Use) -> None:
    ref, piece, at = use.ref, use.subject, use.at
    motion.check_standing(use, piece, at)
    if piece.at.z - at.z >= ref.rules.options.harmful_fall or space.ground(ref.table, at) is TerrainKind.DEEP:
        raise use.refusal(f"{piece} cannot be led into harm at {at}")
    if not paths.can_leap(ref.table, piece.body, at, most := ref.kit(piece).move):
        raise use.refusal(f'a move of {most:g}" does not take {piece} to {at}')


def _off(use: Use, enemy: Point) -> Iterator[Point]:
    yield looking.along(use.subject.at, placing.away_from(use.subject, use.piece), use.ref.kit(use.subject).move)


def _project(use: Use, done: Done) -> None:
    use.ref.tag_for_turn(use.piece.id, _PROJECTED)
    _TELEPORT.perform(use, done)


def _duel(use: Use, done: Done) -> None:
    """One exchange, with both figures `under` a condition, and with no support or pushing back."""
    ref, terms = use.ref, condition(use.magic.table.under, use.ref.rules)
    pieces = ref[use.piece.id], use.subject
    ours, theirs = [
        evolve(it, situation=evolve(it.situation, entries=(*it.situation.entries, terms)))
        for it in map(ref.felt, pieces)
    ]
    fought = Fight.checked(ours, theirs, (0, 0), False, ref.rules).exchange(ref.chance)
    harm.update_all(ref, [(fought.defender, pieces[0]), (fought.attacker, pieces[1])])


_TELEPORT = motion.PLAYS["teleport"]
PLAYS = {
    "drag": Play(partial(_thrust, -1, False)),
    "thrust": Play(partial(_thrust, 1, False)),
    "bowl": Play(partial(_thrust, 1, True)),
    "herd": Play(_TELEPORT.perform, _check_steer, _off),
    "project": _TELEPORT._replace(perform=_project),
    "far_fight": Play(_duel),
}


def _put(ref: Referee, piece: Piece, at: Point) -> None:
    others = [each.body for each in ref.others(piece)]
    at = space.room_near(ref.table, piece.body._replace(at=at), others, within=3.0) or piece.at
    ref.tell(placing.place(ref, piece, at), f"is moved to {at}", "move")
    engaging.land(ref, piece.id)


class Forces(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if piece.figure.mutations and any(it.use and it.use.table.play == "project" for it in piece.figure.gear):
            ref.add_marker(_ORIGIN, at=piece.at, caster=piece.id, player=piece.owner)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        for marker in [each for each in ref.marked(_ORIGIN) if each.caster == piece.id]:
            ref.remove_marker(marker)
            if marker.at and _PROJECTED in piece.turn_tags:
                _put(
                    ref,
                    ref.untag(piece.id, _PROJECTED),
                    marker.at,
                )

    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind == _LANDS_BY and consequence.by and ref.playing(consequence.by.id):
            target = ref[consequence.who.id]
            harm.drop_treasure(ref, ref[consequence.by.id])
            piece = ref[consequence.by.id]
            way, gap = looking.random_heading(ref, piece), (consequence.inches or 0.0) + piece.radius + target.radius
            _put(ref, piece, leaps.spot_towards(ref, evolve(piece, at=target.at), way, gap))
