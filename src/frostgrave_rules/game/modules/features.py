"""Terrain that does something: what Fireheart's pieces and Spellcaster's hazards have in common."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from frostgrave_rules.game import activations, bounds, harm, looking, selecting
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.modules import displacing, props
from frostgrave_rules.game.objectives import site
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve.events import Event
from frostgrave_rules.table.terrain import Point, Shape, Terrain, TerrainKind

COLUMN = Terrain(shape=Shape.CYLINDER, at=Point(0, 0), length=1.0, height=3.0, climbable=False)
DISC = Terrain(kind=TerrainKind.ROUGH, shape=Shape.CYLINDER, at=Point(0, 0), length=2.0)


class Feature(Hooks):
    """Each piece of one sort is a marker. A solid piece keeps its terrain, and any other is only an area."""

    name = ""
    pattern = COLUMN
    """The shape of a piece that the game lays. The source gives almost no sizes."""
    count = 1
    """How many are laid: the least that the source allows."""
    left = ""
    """What is left to the players, or had to be supplied."""

    def __init__(self) -> None:
        self.kind = self.name.lower().replace(" ", "_").replace("-", "_")

    def lay(self, ref: Referee, count: int) -> None:
        for at in props.places(ref, self.name, count):
            self.add(ref, evolve(self.pattern, at=at))

    def add(self, ref: Referee, shape: Terrain) -> Marker:
        kind = self.pattern.kind
        kept = (evolve(shape, kind=kind, name=""),) if kind in (TerrainKind.SOLID, TerrainKind.FOG) else ()
        ref.list_unmodelled([f"{self.name}: {self.left}"] if self.left else [])
        return ref.add_marker(self.kind, terrain=kept, **props.shape_of(shape))

    def holds(self, marker: Marker, piece: Piece) -> bool:
        """Whether a figure touches a standing piece, or has its centre on a flat one."""
        if marker.terrain:
            return props.is_beside(piece, marker.terrain[0])
        return props.is_on(marker, piece.at)

    def held(self, ref: Referee, marker: Marker) -> Iterator[Piece]:
        return selecting.still_there(ref, [each for each in selecting.exposed(ref) if self.holds(marker, each)])

    def within(self, ref: Referee, marker: Marker, inches: float) -> Iterator[Piece]:
        near = [each for each in selecting.exposed(ref) if props.gap(marker, each) <= inches]
        return selecting.still_there(ref, near)

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        """A figure has come to rest at a piece that it was not at before."""

    def activates_at(self, ref: Referee, piece: Piece, marker: Marker) -> None: ...

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for marker in ref.marked(self.kind):
            if self._is_at(ref, piece.id, marker) and note(ref, piece.id, marker) and _is_first(ref, piece, marker):
                self.reached(ref, ref[piece.id], marker)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        for marker in [each for each in ref.marked(self.kind) if self._is_at(ref, piece.id, each)]:
            if activations.of(ref, piece) and self.holds(marker, ref[piece.id]):
                note(ref, piece.id, marker)
                self.activates_at(ref, ref[piece.id], marker)

    def _is_at(self, ref: Referee, id: str, marker: Marker) -> bool:
        """A figure that is not is forgotten, so that it can reach the piece again."""
        if ref.playing(id) and self.holds(marker, ref[id]):
            return selecting.is_exposed(ref, ref[id])
        if was_at(ref[id], marker):
            ref.untag(id, f"at {marker.id}")
        return False


def was_at(piece: Piece, marker: Marker) -> bool:
    return f"at {marker.id}" in piece.tags


def note(ref: Referee, id: str, marker: Marker) -> bool:
    """Remember that a figure is at a piece. False if that was known."""
    if new := not was_at(ref[id], marker):
        ref.tag(id, f"at {marker.id}")
    return new


def _is_first(ref: Referee, piece: Piece, marker: Marker) -> bool:
    """A piece works on a figure once in a step, or two that throw it at each other might never stop."""
    said = Event(kind="note", who=ref.who(piece), what=f"reaches {marker.id}")
    if first := said not in ref.chance.log:
        ref.chance.note(said)
    return first


class Drifter(Feature):
    """A piece that wanders over any terrain, stops at the table's edge, and strikes whatever it touches on its way."""

    pattern = evolve(DISC, length=1.0)

    def holds(self, marker: Marker, piece: Piece) -> bool:
        return self._sweeps(marker, piece, site(marker))

    def _sweeps(self, marker: Marker, piece: Piece, start: Point) -> bool:
        near = props.from_line(piece.at, start, site(marker)) <= marker.radius + piece.radius + props.BESIDE
        return near and abs(piece.at.z - start.z) < max(2 * marker.radius, piece.height)

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for marker in [each for each in ref.marked(self.kind) if not self.holds(each, piece)]:
            yield Tripwire(site(marker), marker.radius + piece.radius, partial(self._met, ref, piece.id))

    def _met(self, ref: Referee, id: str) -> bool:
        """True if that ends the move."""
        self.moved(ref, ref[id], "move")
        return False

    def drift(self, ref: Referee, inches: float) -> None:
        for marker in ref.marked(self.kind):
            start = site(marker)
            end = bounds.on_the_table(ref, looking.along(start, looking.random_heading(ref, marker.id), inches))
            ref.tell(marker.id, f"drifts to {end}", "move")
            moved = props.remake(ref, marker, at=end, terrain=tuple([evolve(it, at=end) for it in marker.terrain]))
            swept = [each for each in selecting.exposed(ref) if self._sweeps(moved, each, start)]
            for piece in selecting.still_there(ref, swept):
                if self._is_at(ref, piece.id, moved):
                    note(ref, piece.id, moved)
                self.reached(ref, ref[piece.id], moved)


class Sphere(Drifter):
    name, count = "Phantasmic Sphere", 3
    pattern = evolve(DISC, length=2.0)
    against, drifts, pushes = 12, 4.0, 1.0

    def _met(self, ref: Referee, id: str) -> bool:
        return selecting.is_exposed(ref, ref[id])

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        tested = harm.test(ref, piece, Stat.WILL, self.against, name="Will Roll against the sphere")
        if not tested.passed and ref.playing(piece.id):
            harm.hurt(ref, piece, tested.margin, self.name)
        if ref.playing(piece.id):
            displacing.push(ref, piece, looking.heading(site(marker), piece.at), self.pushes)
        else:
            self.felled(ref, ref[piece.id])

    def felled(self, ref: Referee, piece: Piece) -> None: ...
