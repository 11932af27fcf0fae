"""A shot that is aimed at a point on the table, and bursts there."""

from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import activations, harm, looking
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.words.shots import ShotQuantity
from frostgrave_rules.resolve import loads, shots
from frostgrave_rules.resolve.aiming import Sight
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.table import sight
from frostgrave_rules.table.terrain import Point


def load_of(ref: Referee, piece: Piece, action: Action) -> loads.Load:
    return loads.load_of(ref.felt(piece), action.what or None, action.declare or loads.PREPARED, ref.rules)


def check(ref: Referee, piece: Piece, action: Action, at: Point) -> None:
    load = load_of(ref, piece, action)
    if action.target:
        raise BadArgument("a shoot action takes target or at, and not both")
    if not loads.view_of(ref.kit(piece).view.sheet, load).find(ShotQuantity.SPOT_ROLL):
        raise RuleViolation("Shooting", f"this shot by {piece} must be aimed at a figure")
    loads.check_able(ref.felt(piece), load, ref.rules, at_spot=True)
    shots.check_reach(load, Sight(distance=looking.apart(piece, at)))
    if not looking.sees(ref, piece, at, to_shoot=True):
        raise RuleViolation("Shooting", f"{piece} has no line of sight to {at}")


def shoot(ref: Referee, piece: Piece, action: Action, at: Point) -> None:
    load = load_of(ref, piece, action)
    radius = loads.view_of(ref.kit(piece).view.sheet, load).changed(ShotQuantity.SPREAD, 0) / 2
    near = [each for each in ref.on_table if radius and looking.apart(at, each) <= radius]
    near = [each for each in near if Flag.UNTOUCHABLE not in ref.kit(each).flags]
    caught = [each for each in near if sight.sees(ref.table, looking.body_of(at), each.body)]
    first, *sights = [looking.line_of_fire(ref, at, each) for each in caught] or [Sight()]
    who = tuple([ref.who(each) for each in (piece, *caught)])
    shot = shots.Shot(ref.felt(piece), tuple(map(ref.felt, caught)), who, load, first, ref.rules, 0, tuple(sights))
    activations.spend(ref, piece, Cost.ACTION, shots=1)
    ref.tell(piece, f"shoots at {at}", "action")
    shooter, affected = shot.loose(ref.chance, shot.shooter, shot.targets)
    harm.update(ref, shooter)
    ref.emit("shot_landed", ref[piece.id], load, at)
    for each in affected:
        if each.figure.id != piece.id:
            harm.update(ref, each.figure, piece)
        else:
            harm.change(ref, piece, Change(damage=each.damage))
