"""Dead space and the ceiling, which hem in moves and magic."""

from collections.abc import Sequence
from math import dist

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, creatures, looking, moving, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import checking, fixtures
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece, State
from frostgrave_rules.game.travelling import travel
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.table import paths
from frostgrave_rules.table.blocks import EPS, block_of
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point, Table, Terrain, TerrainKind

DEAD_SPACE, CEILING = "Dead Space", "Ceilings"
_BURROWED, _BACK_STEP = "burrowed", 0.25


def dead_space(table: Table) -> list[Terrain]:
    return [each for each in table.terrain if each.name.lower().startswith("dead space")]


def _meets_rock(ref: Referee, piece: Piece, start: Point, end: Point) -> float | None:
    """How far along a line a figure's base first meets dead space."""
    line = start.x, start.y, end.x - start.x, end.y - start.y, piece.radius - 2 * EPS
    return min([span[0] for each in dead_space(ref.table) if (span := block_of(each).cross(*line))], default=None)


def _is_too_high(ref: Referee, piece: Piece, at: Point) -> bool:
    """A figure that has been put up there can come down."""
    return at.z > max(ref.rules.options.ceiling - piece.height, piece.at.z) + EPS


def _allowed(ref: Referee, piece: Piece, legs: Sequence[Leg]) -> tuple[Sequence[Leg], str]:
    """As much of a move as can be made, and the rule that stops the rest."""
    phases = Flag.PHASING in ref.kit(piece).flags
    for place, leg in enumerate(legs):
        if _is_too_high(ref, piece, leg.end):
            return legs[:place], CEILING
        if not phases and (part := _meets_rock(ref, piece, leg.start, leg.end)) is not None:
            part -= TOUCHING / max(dist(leg.start, leg.end), TOUCHING)
            begun = [leg._replace(end=placing.between(leg.start, leg.end, part))] if part > 0 else []
            return [*legs[:place], *begun], DEAD_SPACE
    return legs, ""


def _check_leap(ref: Referee, piece: Piece, at: Point, inches: float) -> None:
    if _meets_rock(ref, piece, piece.at, at) is not None:
        raise RuleViolation(DEAD_SPACE, f"{piece} cannot leap across it")
    table, height = ref.table, ref.rules.options.ceiling
    roof = Terrain(at=ref.centre._replace(z=height), length=table.width, width=table.depth, height=100.0)
    roofed = evolve(table, terrain=(*table.terrain, roof))
    if not is_off_table(ref, at) and not paths.can_leap(roofed, piece.body, at, inches):
        raise RuleViolation(CEILING, f'no leap to {at} stays under {height}"')


def _check_magic(use: Use, at: Point) -> None:
    ref, play = use.ref, use.magic.table.play
    if play == "crumble" and any(wall in dead_space(ref.table) for wall in fixtures.walls_at(ref, at)):
        raise RuleViolation(DEAD_SPACE, "it cannot be crumbled")
    if play in ("leap", "teleport", "lead", "lure") and _is_too_high(ref, use.subject, at):
        raise RuleViolation(CEILING, f"there is no headroom for {use.subject} at {at}")
    if play == "leap":
        _check_leap(ref, use.subject, at, use.inches or 0.0)


def _burrow(ref: Referee, piece: Piece) -> None:
    """Straight on, to the furthest place where it can stand."""
    direction, inches = looking.random_heading(ref, piece), moving.allowance(ref, piece)
    while inches > 0 and not placing.can_stand(ref, piece, looking.along(piece.at, direction, inches)):
        inches -= _BACK_STEP
    legs = [Leg(piece.at, looking.along(piece.at, direction, inches), inches, "walk")] if inches > 0 else []
    moving.walk(ref, piece, legs)


class Rock(Hooks):
    def check_start(self, state: State) -> None:
        height = state.rules.options.ceiling
        for each in dead_space(state.table):
            if each.kind is not TerrainKind.SOLID or each.at.z or each.height < height:
                raise RuleViolation(DEAD_SPACE, f'the piece at {each.at} must be solid from the floor to {height}" up')

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.path and (rule := _allowed(ref, piece, moving.way(ref, piece, action))[1]):
            raise RuleViolation(rule, f"{piece} cannot take that path")
        if action.at is not None and action.kind in (ActionKind.CAST, ActionKind.USE):
            checked = checking.cast if action.kind is ActionKind.CAST else checking.use
            _check_magic(checked(ref, piece, action)[0], action.at)

    def cuts_move_short(self, ref: Referee, piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        shorter, rule = _allowed(ref, piece, legs)
        if rule:
            travel(ref, piece, shorter, moves=moves)
        return bool(rule)

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        kit, activation = ref.kit(piece), activations.of(ref, piece)
        burrows = "self:burrowing" in kit.view.facts and Flag.ROOTED not in kit.flags and not piece.at.z
        if not (burrows and activation) or ref.foes(piece) or creatures.prey(ref, piece):
            return False
        if _BURROWED in activation.tags:
            activations.finish(ref, piece)
        else:
            activations.tag(ref, piece, _BURROWED)
            _burrow(ref, piece)
        return True
