"""An arrow that breaks the terrain that it strikes."""

from math import dist

from frostgrave_rules.game import spot_shots
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import performing
from frostgrave_rules.game.magic.plays import PLAYS
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.words.shots import ShotFlag
from frostgrave_rules.resolve.loads import Load
from frostgrave_rules.table.space import STEP
from frostgrave_rules.table.terrain import Point

_PLAY = "crumble"


def _stands_on(piece: Piece, at: Point) -> bool:
    return dist(piece.at[:2], at[:2]) <= piece.radius + TOUCHING and abs(piece.at.z - at.z) <= STEP


def _use(ref: Referee, piece: Piece, at: Point) -> Use:
    """The spell that breaks terrain, aimed at whoever stands on the spot, or else at the spot."""
    spell = next(each for each in ref.rules.content.spells if each.magic.table.play == _PLAY)
    target = next((each.id for each in ref.others(piece) if _stands_on(each, at)), "")
    return Use(ref, piece, spell, spell.magic, Action(ActionKind.CAST, target=target, at=None if target else at))


def _crumbles(load: Load) -> bool:
    return load.piece is not None and has_flag(load.piece, ShotFlag.CRUMBLES)


class Crumbling(Hooks):
    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.kind is ActionKind.SHOOT and action.at and _crumbles(spot_shots.load_of(ref, piece, action)):
            PLAYS[_PLAY].check(_use(ref, piece, action.at))

    def shot_landed(self, ref: Referee, piece: Piece, load: Load, at: Point) -> None:
        if _crumbles(load) and any(each.kind == "terrain" for each in ref.consequences()):
            performing.without_casting(_use(ref, piece, at))
