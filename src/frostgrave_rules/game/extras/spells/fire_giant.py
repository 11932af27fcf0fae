"""Razed terrain, and figures that have been knocked off their feet."""

from functools import partial
from math import dist

from attrs import evolve

from frostgrave_rules.game import activations, placing
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.extras.spells.distortionist import BUILT, check_on_terrain, terrain_by_enemies
from frostgrave_rules.game.extras.spells.shared import HELD_FAST, unleash
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects, fixtures
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.magic.uses import Done, Play, Use, conjured
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.words.spells import SpellFlag
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind


class Prone(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        """Its move action goes either way; but a figure with only one action may keep that, and stay down."""
        activation = activations.of(ref, piece)
        if SpellFlag.PRONE not in ref.kit(piece).flags or not (activation and activation.actions):
            return
        if activation.actions == 1 and not ref.ask(
            piece, "stand_up", "spend its one action on standing?", (True, False)
        ):
            put_under(ref, piece, HELD_FAST)
            activations.change(ref, piece, must_move=False)
            return
        ref.tell(piece, "stands up", "action")
        activations.spend(ref, piece, Cost.MOVE)
        ref.change(piece.id, moves=piece.moves + 1)
        effects.end_granting(ref, piece, SpellFlag.PRONE)


def _raze(use: Use, done: Done) -> None:
    """All that stands in a column about the point goes; then those near it are attacked."""
    ref, across = use.ref, use.magic.table.size[0]
    top = max([each.at.z + each.height + each.rise for each in ref.table.terrain]) + 1
    for marker, spell in conjured(ref):
        if spell.magic.table.play == "eye" and marker.at and dist(marker.at[:2], use.at[:2]) <= across / 2:
            fixtures.dismiss(ref, marker)
    foot = use.at._replace(z=0.0)
    use = use.on_table(column=_height_of_section(ref, foot, across))
    ref.add_terrain(Terrain(kind=TerrainKind.HOLE, shape=Shape.CYLINDER, at=foot, length=across, height=top))
    ref.tell(use.piece, f"razes the terrain at {foot}")
    placing.settle_all(ref, use.piece)
    unleash(use._replace(action=evolve(use.action, at=foot)), done.roll)


def _height_of_section(ref: Referee, foot: Point, across: float) -> float:
    tops = [(each, foot._replace(z=each.at.z + each.height)) for each in ref.table.terrain if each.kind in BUILT]
    return max([at.z for each, at in tops if each in space.terrain_at(ref.table, at, within=across / 2)], default=0.0)


PLAYS = {"raze": Play(_raze, partial(check_on_terrain, 0.0), things=terrain_by_enemies)}
