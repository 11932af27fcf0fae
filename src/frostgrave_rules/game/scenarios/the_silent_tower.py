"""The Silent Tower."""

from collections.abc import Iterable, Iterator
from functools import partial

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Scenario, Tripwire
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.scenarios._rewards import award_by_rank
from frostgrave_rules.game.siting import (
    COMPASS,
    THICK,
    beyond,
    clear,
    door,
    off,
    walls,
)
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Clause, Flag, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

TOWER, ANNEX, ANNEX_OUT, WALKWAY = 6.0, 4.0, 7.0, 2.0
STOREYS = (3.5, 7.0, 10.0)
SHIELDS_TREASURE_WITHIN = 6.0
_SLAB = 0.25
_OUT_OF_REACH = Entry(
    id="core:null_field", name="Null Field", book="core", clauses=(Clause(verb=Verb.FLAG, to=Flag.SPELL_PROOF),)
)


class SilentTower(Scenario):
    name = "The Silent Tower"

    def set_up(self, ref: Referee) -> None:
        (middle, _), *annexes = _buildings(ref)
        clear(ref, TOWER, middle)
        clear(ref, ANNEX + 0.5, *[at for at, _ in annexes])
        ref.add_terrain(*_building(middle, TOWER, STOREYS, "tower"))
        for (at, _), facing in zip(annexes, ("east", "west"), strict=True):
            span = ANNEX_OUT - (TOWER + ANNEX) / 2
            bridge = off(middle, COMPASS[facing][0] * (TOWER + span) / 2, 0)
            ref.add_terrain(
                *_building(at, ANNEX, STOREYS[:1], f"{facing} building"),
                _floor(bridge, span + 2 * THICK, WALKWAY, STOREYS[0], f"{facing} walkway"),
                door(middle, TOWER, facing, "tower", STOREYS[0]),
            )
        ref.add_token(off(middle, 0, 0, STOREYS[-1]), central=True)

    def nullifies(self, ref: Referee, piece: Piece) -> bool:
        return _in_field(ref, piece.at, piece.radius)

    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        return (_OUT_OF_REACH,) if self.nullifies(ref, piece) else ()

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.kind not in (ActionKind.CAST, ActionKind.USE):
            return
        targets = [ref[id] for id in (action.target, *action.targets) if ref.playing(id)]
        for each in (piece, *targets):
            if self.nullifies(ref, each):
                raise RuleViolation(self.name, f"{each} is in the null field")
        if action.at and _in_field(ref, action.at, (targets[0] if targets else piece).radius):
            raise RuleViolation(self.name, f"{action.at} is in the null field")
        token = ref.token(action.target)
        if token and beyond(token.at, ref.centre, TOWER) - treasure.TOKEN_RADIUS <= SHIELDS_TREASURE_WITHIN:
            raise RuleViolation(self.name, f'{token.id} is within {SHIELDS_TREASURE_WITHIN:g}" of the tower')

    def repels_magic(self, ref: Referee, piece: Piece, at: Point) -> bool:
        return beyond(at, ref.centre, TOWER) <= piece.radius + TOUCHING

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        """For a figure that goes in and out again in one move."""
        for at, side in _buildings(ref):
            yield Tripwire(at, side / 2 - THICK, partial(self._passes, ref, piece.id))

    def _passes(self, ref: Referee, id: str) -> bool:
        self.moved(ref, ref[id], "move")
        return False

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        if not beyond(piece.at, ref.centre, TOWER - THICK):
            award_by_rank(ref, piece, "set foot in the tower", wizard=40, apprentice=20)
        if self.nullifies(ref, piece):
            effects.end_all(ref, piece, lambda lasting: lasting.origin == "spell" and not lasting.table_wide)


def _buildings(ref: Referee) -> list[tuple[Point, float]]:
    return [(ref.centre, TOWER), (off(ref.centre, ANNEX_OUT, 0), ANNEX), (off(ref.centre, -ANNEX_OUT, 0), ANNEX)]


def _in_field(ref: Referee, at: Point, radius: float) -> bool:
    on_walkway = at.z >= STOREYS[0] and abs(at.x - ref.centre.x) < ANNEX_OUT and abs(at.y - ref.centre.y) < WALKWAY
    return on_walkway or any(beyond(at, middle, side) <= radius + TOUCHING for middle, side in _buildings(ref))


def _floor(at: Point, length: float, width: float, level: float, name: str) -> Terrain:
    under = off(at, 0, 0, level - _SLAB)
    return Terrain(kind=TerrainKind.FLOOR, at=under, length=length, width=width, height=_SLAB, name=name)


def _building(at: Point, side: float, storeys: tuple[float, ...], name: str) -> list[Terrain]:
    foot = off(at, side / 2 - 1.2, side / 2 - 1.2)
    return [
        *walls(at, side, storeys[-1], name),
        *[door(at, side, facing, name) for facing in ("south", "north")],
        *[_floor(at, side - THICK, side - THICK, level, name) for level in storeys],
        Terrain(kind=TerrainKind.LADDER, at=foot, length=0.3, width=0.8, height=storeys[-1], name=name),
    ]


SCENARIO = SilentTower()
