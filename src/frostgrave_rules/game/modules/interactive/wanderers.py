"""The pieces that come and go, or move about."""

from collections.abc import Iterator
from math import dist

from attrs import evolve

from frostgrave_rules.game import activations, bounds, harm, looking
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.magic import fixtures
from frostgrave_rules.game.modules import props
from frostgrave_rules.game.modules.features import DISC, Drifter, Feature, Sphere
from frostgrave_rules.game.objectives import aimed_at, offer, site, touches
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.blows import BlowFact
from frostgrave_rules.table.terrain import Point, Terrain, TerrainKind

_WALL = Terrain(at=Point(0, 0), length=3.0, width=0.5, height=3.0)
PUT_OUT, STAY, CLOUD = "put out fire", "none", "steam_cloud"


class InvisibleWall(Feature):
    """The variant that stays where it is. While one is down, its marker has no terrain."""

    name, pattern, count = "Invisible Wall", _WALL, 4
    left = "while it is up it blocks line of sight too, which it should not. None springs up between markers."

    def turn_ends(self, ref: Referee) -> None:
        for marker in [each for each in ref.marked(self.kind) if ref.roll(each.id, "roll to switch") >= 11]:
            assert marker.to
            length, width = dist(site(marker), marker.to), 2 * marker.radius
            wall = evolve(self.pattern, at=props.middle(marker), length=length, width=width, angle=marker.facing)
            ref.tell(marker.id, "goes down" if marker.terrain else "goes up")
            props.remake(ref, marker, terrain=() if marker.terrain else (wall,))
            props.make_room(ref)


class WanderingWall(Feature):
    name, pattern, count = "Wandering Wall", _WALL, 4
    left = "Control Construct and Mind Control cannot be aimed at it. A figure that it comes down on steps aside."

    def turn_ends(self, ref: Referee) -> None:
        walls = {each.id: each for each in ref.marked(self.kind)}
        for player in ref.order:
            if walls and (id := ref.ask(player, "terrain", "move which wall?", (STAY, *walls))) != STAY:
                turn = ref.ask(player, "direction", "turn it how many degrees anticlockwise?", tuple(range(0, 181, 15)))
                self._wander(ref, walls.pop(str(id)), int(turn))

    def _wander(self, ref: Referee, marker: Marker, degrees: int) -> None:
        (wall,) = marker.terrain
        at = bounds.on_the_table(ref, looking.along(wall.at, looking.random_heading(ref, marker.id), 4))
        wall = evolve(wall, at=at, angle=(wall.angle + degrees) % 360)
        ref.tell(marker.id, f"is moved to {at}", "move")
        props.remake(ref, marker, terrain=(wall,), **props.shape_of(wall))
        props.make_room(ref)


class MagicalFire(Drifter):
    name, count = "Magical Fire", 6
    left = "a spellcaster can put out any that it sees, but cannot move one: the source gives no range or distance."

    def initiative_rolled(self, ref: Referee, player: int, natural: int) -> None:
        if natural <= 4:
            self.drift(ref, 3)

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        harm.hurt(ref, piece, 5, self.name, (Fact.HAZARD, Fact.ELEMENTAL))

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for marker in ref.marked(self.kind) if is_spellcaster(piece) else ():
            if looking.sees(ref, piece, site(marker)):
                yield from offer(ref, piece, PUT_OUT, marker.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        if harm.test(ref, piece, Stat.WILL, 10, name="Will Roll against the fire").passed:
            fixtures.dismiss(ref, aimed_at(ref, action))
            ref.award(piece.side, "put out a Magical Fire", once=False, experience=10)


class PhantasmicSphere(Sphere):
    def turn_ends(self, ref: Referee) -> None:
        self.drift(ref, self.drifts)


class SteamVent(Feature):
    name, pattern, count = "Steam Vent", evolve(DISC, length=1.0), 5
    left = 'the source does not say what a cloud does. Here it is fog, 4" high, and never toxic.'

    def holds(self, marker: Marker, piece: Piece) -> bool:
        return touches(piece, marker)

    def turn_begins(self, ref: Referee) -> None:
        if vents := ref.marked(self.kind):
            vent = ref.draw(None, "roll for the vent", vents)
            cloud = evolve(DISC, kind=TerrainKind.FOG, at=site(vent), length=8.0, height=4.0)
            ref.tell(ref.add_marker(CLOUD, at=vent.at, radius=4.0, terrain=(cloud,)).id, f"rises from {vent.id}")
            for piece in self.held(ref, vent):
                harm.blast(ref, piece, 3, self.name, (BlowFact.AREA,))

    def turn_ends(self, ref: Referee) -> None:
        for cloud in ref.marked(CLOUD):
            if ref.roll(cloud.id, "roll to vanish") >= 14:
                fixtures.dismiss(ref, cloud)
