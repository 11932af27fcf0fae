"""Fireheart's interactive terrain: twenty sorts of piece, laid by the game or named in its table."""

from frostgrave_rules._names import key
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import aftermath
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import checking, fixtures
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.modules import props
from frostgrave_rules.game.modules.features import Feature
from frostgrave_rules.game.modules.interactive import columns, floors, wanderers
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece, State
from frostgrave_rules.model.options.dungeons import AS_LAID, FEATURES, ROLLED
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

RULE = "Interactive Terrain"
SORTS: tuple[Feature, ...] = (
    *(columns.ColumnsOfLuck(), columns.CreatureMagnet(), columns.DeathRune(), columns.Displacer()),
    *(columns.EnergyPylon(), columns.FlameColumn(), columns.MindWiper(), columns.Turbine()),
    *(floors.LavaFlow(), floors.LevitationDisc(), floors.MovingFloor(), floors.Pit(), floors.SpikedPit()),
    *(floors.RotatingPlinth(), floors.SpinningDisc(), floors.TeleportationDisc()),
    *(wanderers.InvisibleWall(), wanderers.MagicalFire(), wanderers.PhantasmicSphere()),
    *(wanderers.SteamVent(), wanderers.WanderingWall()),
)
_NAMED = {key(each.name): each for each in SORTS}
_CRUMBLING = ("death_rune", "wandering_wall")


def _sort_of(terrain: Terrain) -> Feature | None:
    return _NAMED.get(key(terrain.name).rstrip("0123456789"))


def _aimed_at(ref: Referee, at: Point) -> Marker | None:
    """The piece that Crumble would fall on: of the walls at a point, it takes the highest."""
    wall = max(fixtures.walls_at(ref, at), key=lambda each: each.height, default=None)
    return next((each for each in ref.markers if wall in each.terrain and key(each.kind) in _NAMED), None)


class Laying(Hooks):
    def check_start(self, state: State) -> None:
        named = [(each, sort) for each in state.table.terrain if (sort := _sort_of(each))]
        if not named and state.rules.options.interactive_terrain == AS_LAID:
            raise RuleViolation(RULE, f"no piece of the table has one of its names, such as {SORTS[1].name!r}")
        for each, sort in named:
            if each.shape is not sort.pattern.shape and not isinstance(sort, floors.LavaFlow):
                raise RuleViolation(RULE, f"the {sort.name} at {each.at} must be a {sort.pattern.shape}")
            if sort.pattern.height and not each.height:
                raise RuleViolation(RULE, f"the {sort.name} at {each.at} needs a height")

    def game_begins(self, ref: Referee) -> None:
        for each in ref.table.terrain:
            if sort := _sort_of(each):
                props.take_off(ref, each)
                sort.add(ref, each)
        chosen = ref.rules.options.interactive_terrain
        if chosen == ROLLED:
            ref.list_unmodelled([f"{RULE}: one sort is rolled, as the source lacks the table for how many."])
            chosen = FEATURES[ref.roll(None, "roll for the interactive terrain") - 1]
        if chosen != AS_LAID:
            ref.list_unmodelled([f"{RULE}: sizes, and any number of pieces that the source lacks, are our own."])
            sort = _NAMED[key(chosen)]
            sort.lay(ref, sort.count)
        props.make_room(ref)

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        marker = _aimed_at(ref, action.at) if action.at and action.kind in (ActionKind.CAST, ActionKind.USE) else None
        if marker and marker.kind not in _CRUMBLING:
            checked = checking.cast if action.kind is ActionKind.CAST else checking.use
            if checked(ref, piece, action)[0].magic.table.play == "crumble":
                raise RuleViolation(RULE, f"{marker.id} is immune to Crumble")

    def spell_landed(self, ref: Referee, use: Use, targets: list[Piece]) -> None:
        at = use.action.at if use.magic.table.play == "crumble" else None
        if at and (marker := _aimed_at(ref, at)) and (hole := ref.table.terrain[-1]).kind is TerrainKind.HOLE:
            props.take_off(ref, hole)
            fixtures.dismiss(ref, marker, use.piece)


class _Aftermath(Hooks):
    def turn_ends(self, ref: Referee) -> None:
        aftermath.between_actions(ref)


HOOKS = (Laying(), *SORTS, _Aftermath())
