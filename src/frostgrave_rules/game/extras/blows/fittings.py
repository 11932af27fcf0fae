"""What constructs are fitted to hold: potions, smoke and eyes."""

from collections.abc import Iterator
from math import atan2, degrees, dist

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import activations, harm, looking, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import checking, fixtures, performing
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item, ItemKind
from frostgrave_rules.model.magic import Aim
from frostgrave_rules.model.words.blows import BlowFlag, BlowQuantity
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.table.terrain import Shape, Terrain, TerrainKind
from frostgrave_rules.warbands.household import fits

CLOUD, TRAIL, SMOKE = "cloud of smoke", "line of smoke", "smoke"
SMOKE_SIZE, LONGEST_TRAIL = 3.0, 6.0


class Reservoirs(Hooks):
    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        serves = action.kind is ActionKind.USE and BlowFlag.SERVES_POTIONS in ref.kit(piece).flags
        if serves and naming.item(action.what, ref.rules.content).kind is ItemKind.POTION:
            raise RuleViolation("Using Potions", f"{piece} carries its potion for a friend to drink")

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        yield from dict.fromkeys(action for action, _ in _draughts(ref, piece))

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        wanted = action.what, action.target
        potion = next(item for each, item in _draughts(ref, piece) if (each.what, each.target) == wanted)
        harm.update(ref, replacing(ref[action.target].figure, potion, None))
        harm.update(ref, _holding(piece, potion))
        performing.use(ref, ref[piece.id], _drinking(piece, potion))


def _draughts(ref: Referee, piece: Piece) -> Iterator[tuple[Action, Item]]:
    for friend in ref.others(piece):
        if not (friend.figure.items and friend.side == piece.side and looking.apart(piece, friend) <= TOUCHING):
            continue
        if BlowFlag.SERVES_POTIONS in ref.kit(friend).flags and not ref.foes(friend):
            for potion in (it for it in friend.figure.of_kind(ItemKind.POTION) if fits(it, piece.figure)):
                if potion.use and potion.use.aim is Aim.SELF and _can_drink(ref, piece, potion):
                    yield Action(ActionKind.SPECIAL, figure=piece.id, what=f"drink {potion}", target=friend.id), potion


def _holding(piece: Piece, potion: Item) -> Figure:
    return evolve(piece.figure, items=(*piece.figure.items, potion))


def _drinking(piece: Piece, potion: Item) -> Action:
    return Action(ActionKind.USE, figure=piece.id, what=potion.name)


def _can_drink(ref: Referee, piece: Piece, potion: Item) -> bool:
    """It is tried with the potion in hand, and the figure is then put back as it was."""
    if activations.refusal(ref, piece, Cost.EITHER):
        return False
    try:
        checking.use(ref, ref.change(piece.id, figure=_holding(piece, potion)), _drinking(piece, potion))
    except (RuleViolation, BadArgument):
        return False
    finally:
        ref.change(piece.id, figure=piece.figure)
    return True


class Sockets(Hooks):
    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        _close_eyes(ref, piece.id)

    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind == "eyes_close":
            _close_eyes(ref, consequence.who.id)


def _close_eyes(ref: Referee, id: str) -> None:
    for marker in [each for each in ref.markers if each.bearer == id]:
        fixtures.dismiss(ref, marker)


class Smoke(Hooks):
    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if SMOKE not in piece.tags and ref.kit(piece).plus(0, BlowQuantity.SMOKE_CLEARS_ON) and _may_smoke(ref, piece):
            yield from (Action(ActionKind.SPECIAL, figure=piece.id, what=what) for what in (CLOUD, TRAIL))

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION if ref.rules.options.smoke_takes_action else Cost.FREE)
        piece = ref.tag(piece.id, SMOKE)
        if action.what == TRAIL:
            ref.tell(piece, "will trail smoke as it next moves", "action")
            ref.tag(piece.id, TRAIL)
        else:
            size = SMOKE_SIZE
            _smoke(
                ref, piece, Terrain(kind=TerrainKind.FOG, shape=Shape.CYLINDER, at=piece.at, length=size, height=size)
            )

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if how != "move" or TRAIL not in piece.tags or not ref.trail:
            return
        start, end = ref.trail[0].start, piece.at
        if (across := dist(start[:2], end[:2])) > TOUCHING:
            ref.untag(piece.id, TRAIL)
            length, angle = min(across, LONGEST_TRAIL), degrees(atan2(end.y - start.y, end.x - start.x))
            at = placing.between(start, end, length / across / 2)._replace(z=min(start.z, end.z))
            line = Terrain(kind=TerrainKind.FOG, at=at, length=length, width=1.0, height=SMOKE_SIZE, angle=angle)
            _smoke(ref, piece, line)

    def turn_ends(self, ref: Referee) -> None:
        for marker in ref.marked(SMOKE):
            if ref.roll(None, f"roll for {marker.id} to clear") >= marker.number:
                fixtures.dismiss(ref, marker)


def _may_smoke(ref: Referee, piece: Piece) -> bool:
    return not (ref.rules.options.smoke_takes_action and activations.refusal(ref, piece, Cost.ACTION))


def _smoke(ref: Referee, piece: Piece, shape: Terrain) -> None:
    clears = ref.kit(piece).plus(0, BlowQuantity.SMOKE_CLEARS_ON)
    marker = ref.add_marker(SMOKE, at=shape.at, caster=piece.id, number=clears, terrain=(shape,))
    ref.tell(marker.id, f"appears at {shape.at}", "arrival")
