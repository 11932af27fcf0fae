"""Whom uncontrolled creatures go for, and where they go when there is nobody."""

from collections.abc import Iterable

from attrs import evolve

from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.game import activations, creatures, looking, moving
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece, State
from frostgrave_rules.model.clauses import Clause, Flag, Quantity, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.options.solo import points
from frostgrave_rules.table.terrain import Point

_WILFUL = Entry(
    id="table:solo", name="Solo play", book="", clauses=(Clause(verb=Verb.ADD, to=Quantity.WILL.value, amount=2),)
)
_RANKS = {FigureKind.WIZARD: 2, FigureKind.APPRENTICE: 1}


def on_table(state: State, option: str) -> list[Point]:
    """The points of an option, which must lie on the table."""
    found = [Point(*each) for each in points(option, getattr(state.rules.options, option))]
    for at in found:
        if at.x > state.table.width or at.y > state.table.depth:
            raise BadArgument(f"{option}: {at} is off the table")
    return found


class Hunting(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        return [_WILFUL] if ref.rules.options.solo and piece.side is None else ()

    def hunted(self, ref: Referee, piece: Piece, seen: list[Piece]) -> list[Piece]:
        if not ref.rules.options.solo:
            return seen
        caster = _caster_in_reach(ref, piece, free := _free(ref, seen))
        return [caster] if caster else free

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        """Even one that could shoot closes with a spellcaster."""
        if not (ref.rules.options.solo and piece.figure.missiles) or ref.foes(piece):
            return False
        if caster := _caster_in_reach(ref, piece, _free(ref, creatures.visible_members(ref, piece))):
            moving.perform(ref, piece, Action(ActionKind.MOVE, target=caster.id))
        return caster is not None


def _free(ref: Referee, seen: list[Piece]) -> list[Piece]:
    """Those who are in no combat, unless it is with the pack that is acting."""
    return [each for each in seen if all(activations.of(ref, foe) for foe in ref.foes(each))]


def _caster_in_reach(ref: Referee, piece: Piece, seen: list[Piece]) -> Piece | None:
    """The foremost spellcaster, if one move would engage it."""
    casters = [each for each in ref.enemies(piece) if each.side is not None and Flag.CASTS in ref.kit(each).flags]
    best = max([_rank(ref, each) for each in casters], default=None)
    for caster in [each for each in seen if each in casters and _rank(ref, each) == best]:
        end = _end_of(ref, piece, Action(ActionKind.MOVE, target=caster.id))
        if looking.apart(evolve(piece, at=end), caster) <= TOUCHING:
            return caster
    return None


def _rank(ref: Referee, piece: Piece) -> tuple[int, int]:
    return _RANKS.get(piece.figure.type.kind, 0), ref.warbands[piece.owner].level if piece.owner is not None else 0


def _end_of(ref: Referee, piece: Piece, move: Action) -> Point:
    """Where a move would leave a figure."""
    try:
        moving.check(ref, piece, move)
        legs = moving.way(ref, piece, move)
    except RuleViolation:
        return piece.at
    return legs[-1].end if legs else piece.at


class TargetPoint(Hooks):
    def check_start(self, state: State) -> None:
        on_table(state, "target_point")

    def roams(self, ref: Referee, piece: Piece) -> bool:
        for at in points("target_point", ref.rules.options.target_point):
            move = Action(ActionKind.MOVE, at=Point(*at))
            if _end_of(ref, piece, move) == piece.at:
                activations.finish(ref, piece)
            else:
                moving.perform(ref, piece, move)
            return True
        return False
