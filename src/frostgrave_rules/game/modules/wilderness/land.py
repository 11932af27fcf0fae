"""What every terrain shares: which is dominant, its named features, and the roll against its hazards."""

from attrs import evolve

from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.options.wilderness import NONE, ROLLED, TERRAINS
from frostgrave_rules.model.sheets import Modifier
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.wilderness import WildFlag, WildQuantity
from frostgrave_rules.resolve.stat_rolls import Tested
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

DOMINANT = "dominant terrain"
AWARENESS = Modifier("Awareness", 2)


def dominant(ref: Referee) -> str:
    if (chosen := ref.rules.options.wilderness) != ROLLED:
        return chosen
    return next((TERRAINS[each.number] for each in ref.marked(DOMINANT)), NONE)


def is_called(terrain: Terrain, *names: str) -> bool:
    return terrain.name.lower().startswith(names)


def features(ref: Referee, *names: str) -> list[Terrain]:
    """The pieces of terrain whose names begin so. They are hazards only in the wilderness."""
    return [] if dominant(ref) == NONE else [each for each in ref.table.terrain if is_called(each, *names)]


def is_on(ref: Referee, at: Point, terrain: Terrain, within: float = 0.0) -> bool:
    return terrain in space.terrain_at(ref.table, at, within=within)


def water(at: Point, radius: float, name: str) -> Terrain:
    return Terrain(kind=TerrainKind.DEEP, shape=Shape.CYLINDER, at=at, length=2 * radius, name=name)


def replace(ref: Referee, old: Terrain, *new: Terrain) -> None:
    ref.table = evolve(ref.table, terrain=(*[each for each in ref.table.terrain if each is not old], *new))
    ref.forget()


def is_airborne(ref: Referee, piece: Piece) -> bool:
    return WildFlag.AIRBORNE in ref.kit(piece).flags


def terrain_roll(ref: Referee, piece: Piece, against: int, hazard: str, *facts: str) -> Tested:
    bonus = ref.kit(piece).view.added(WildQuantity.TERRAIN_ROLL)
    shared = ref.rules.options.awareness_guides_all and piece.side is not None
    seers = [each for each in ref.on_table if each.side == piece.side] if shared else [piece]
    if any(effect.name == AWARENESS.source for each in seers for effect in each.figure.effects):
        bonus.append(AWARENESS)
    return harm.test(ref, piece, Stat.MOVE, against, *facts, name=f"Move Roll against {hazard}", bonus=bonus)


def spill_treasure(ref: Referee, piece: Piece, inches: float) -> None:
    for token in harm.drop_treasure(ref, piece):
        at = looking.along(piece.at, looking.random_heading(ref, token.id), inches)
        ref.change_token(token.id, at=harm.resting_place(ref, at))
