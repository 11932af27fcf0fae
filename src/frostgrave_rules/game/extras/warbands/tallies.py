"""Who felled what, and who took its parts, for the report."""

from collections.abc import Iterator
from math import dist

from frostgrave_rules.game import activations
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.reporting import FELLED, HARVESTED
from frostgrave_rules.game.state import Fate, Marker, Piece
from frostgrave_rules.model.figures import FigureKind

_BODY, _HARVEST = "carcass", "harvest"
_REACH = 0.05


def _is_member(piece: Piece | None) -> bool:
    return piece is not None and bool(piece.member) and piece.side == piece.owner


def _note(ref: Referee, kind: str, by: Piece, victim: str) -> None:
    assert by.owner is not None
    ref.feat(by.owner, kind, f"{victim} {by.id}")


class Tallies(Hooks):
    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        enemy = by is not None and by.side != piece.side and piece.figure.type.kind is not FigureKind.OBJECT
        if by and enemy and piece.fate is Fate.FALLEN and _is_member(by):
            _note(ref, FELLED, by, piece.id)


class Harvests(Hooks):
    """Monster Hunting. A killer who is free takes its prize at once; otherwise the body stays for anyone."""

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if not ref.rules.options.monster_hunting or piece.fate is not Fate.FALLEN or piece.member:
            return
        name = piece.figure.type.name
        if not any(each.part and name in (each.name, *each.aliases) for each in ref.rules.content.trophies):
            return
        if by and _is_member(by) and ref.playing(by.id) and not ref.foes(ref[by.id]):
            self._claim(ref, by, piece.id)
        else:
            ref.add_marker(_BODY, at=piece.at, radius=piece.radius, caster=piece.id)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        if self._within_reach(ref, piece) and not ref.foes(piece) and not activations.refusal(ref, piece, Cost.ACTION):
            yield Action(ActionKind.SPECIAL, figure=piece.id, what=_HARVEST)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        body = self._within_reach(ref, piece)[0]
        activations.spend(ref, piece, Cost.ACTION)
        ref.remove_marker(body)
        self._claim(ref, piece, body.caster)

    def _within_reach(self, ref: Referee, piece: Piece) -> list[Marker]:
        bodies = ref.marked(_BODY) if _is_member(piece) else ()
        return [it for it in bodies if it.at and dist(it.at, piece.at) <= it.radius + piece.radius + _REACH]

    def _claim(self, ref: Referee, piece: Piece, victim: str) -> None:
        _note(ref, HARVESTED, piece, victim)
        ref.tell(piece, f"takes its prize from {ref[victim]}", "action")
