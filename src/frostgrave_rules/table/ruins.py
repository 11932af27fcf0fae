"""Whole tables: seeded ruins, clearings in them, and the check on a table that a user gives."""

from math import cos, hypot, radians, sin

from attrs import evolve

from frostgrave_rules._checks import member, number, several, switch, text
from frostgrave_rules._names import shown
from frostgrave_rules.chance.dice import RollRequest, SeededDice
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.table.blocks import Block, block_of
from frostgrave_rules.table.terrain import Point, Shape, Table, Terrain, TerrainKind

MOST_PIECES = 5_000
MOST_INCHES = 240.0
_STRIP = 3.0  # where the warbands deploy
_LANE = 1.8  # between features: room for a Large base
_THICK = 0.5
_DOOR = 2.0
_STOREY = 3.0
_FINE = RollRequest(sides=1000, why="terrain")


def ruins(seed: int, *, width: float = 36, depth: float = 36, density: float = 1.0) -> Table:
    """A table of dense ruins, the same for the same seed. A `density` of 0 is bare, and the most is 3."""
    width, depth = number("width", width, 18, MOST_INCHES), number("depth", depth, 18, MOST_INCHES)
    density = number("density", density, 0, 3)
    site = _Site(SeededDice(seed), width, depth)
    if density:
        site.build(density * (width - 2 * _STRIP) * (depth - 2 * _STRIP) / 900)
    return Table(width=width, depth=depth, terrain=tuple(site.pieces[:MOST_PIECES]))


class _Frame:
    """A turned origin from which a feature's pieces are laid out."""

    def __init__(self, x: float, y: float, angle: float, name: str = "") -> None:
        self.x, self.y, self.angle, self.name = x, y, angle, name

    def box(self, u: float, v: float, length: float, width: float, height: float, turn: float = 0) -> Terrain:
        c, s = cos(radians(self.angle)), sin(radians(self.angle))
        return Terrain(
            at=Point(round(self.x + u * c - v * s, 2), round(self.y + u * s + v * c, 2), 0.0),
            length=round(length, 2),
            width=round(width, 2),
            height=float(height),
            angle=float((self.angle + turn) % 360),
            name=self.name,
        )

    def turned(self, quarters: int) -> "_Frame":
        return _Frame(self.x, self.y, self.angle + 90 * quarters, self.name)


class _Site:
    def __init__(self, dice: SeededDice, width: float, depth: float) -> None:
        self.dice, self.width, self.depth = dice, width, depth
        self.pieces: list[Terrain] = []
        self.plots: dict[tuple[int, int], list[Block]] = {}

    def between(self, least: float, most: float) -> float:
        return round(least + (most - least) * (self.dice.roll(_FINE) - 1) / 999, 1)

    def pick(self, *options: float) -> float:
        return options[(self.dice.roll(_FINE) - 1) % len(options)]

    def build(self, amount: float) -> None:
        self.court()
        for count in range(round(5 * amount)):
            self.building(f"ruin {count + 1}")
        for kind in (TerrainKind.DEEP, TerrainKind.SHALLOW):
            for _ in range(round(amount)):
                self.patch(kind, self.between(2.5, 3.5), 0.0, 0.2)
        for _ in range(round(20 * amount)):
            self.wall()
        for _ in range(round(7 * amount)):
            self.patch(TerrainKind.SOLID, self.between(1.0, 1.8), self.pick(2, 3, 4), _LANE)
        for _ in range(round(6 * amount)):
            self.rubble()
        for _ in range(round(3 * amount)):
            self.patch(TerrainKind.ROUGH, self.between(2.5, 4), 0.0, -0.6)
        for _ in range(round(2 * amount)):
            self.patch(TerrainKind.SOFT, self.between(1.5, 2.5), 1.5, 0.0)

    def court(self) -> None:
        """Two rings of four walls round the centre. The outer ones hide the gaps between the inner ones."""
        frame = _Frame(self.width / 2, self.depth / 2, round(self.between(0, 90)))
        self.claim(frame.box(0, 0, 4, 4, 0))
        for quarter in range(4):
            side = frame.turned(quarter)
            # Both cover more than an eighth of the horizon, and there is a lane between them.
            inner = side.box(0, 2.4, 1.9, _THICK, self.pick(2, 3))
            outer = _Frame(side.x, side.y, side.angle + 45).box(0, 4.6, 4.0, _THICK, self.pick(2, 3, 4))
            for wall in (inner, outer):
                self.claim(wall)
                self.pieces.append(wall)

    def cells(self, block: Block, margin: float) -> list[tuple[int, int]]:
        west, east, south, north = (int(bound // 8) for bound in _extent(block, margin))
        return [(i, j) for i in range(west, east + 1) for j in range(south, north + 1)]

    def claim(self, plot: Terrain) -> None:
        block = block_of.__wrapped__(plot)
        for cell in self.cells(block, 0.0):
            self.plots.setdefault(cell, []).append(block)

    def plot(self, length: float, width: float, lane: float, tries: int, name: str = "") -> _Frame | None:
        """Find and claim a free place, `lane` inches from the others."""
        inset = _STRIP + min(length, width) / 2 - 0.5
        for _ in range(tries):
            x, y = self.between(inset, self.width - inset), self.between(inset, self.depth - inset)
            near = self.plots.get((int(x // 8), int(y // 8)), ())
            if any(other.covers(x, y, max(lane + min(length, width) / 2, 0.1)) for other in near):
                continue
            frame = _Frame(x, y, 90 * self.pick(0, 1, 2, 3) + round(self.between(-30, 30)), name)
            plot = frame.box(0, 0, length, width, 0)
            block = block_of.__wrapped__(plot)
            west, east, south, north = _extent(block, _STRIP - 0.5)
            if west < 0 or south < 0 or east > self.width or north > self.depth:
                continue
            others = (other for cell in self.cells(block, max(lane, 0.0)) for other in self.plots.get(cell, ()))
            if all(max(_apart(block, other), _apart(other, block)) >= lane for other in others):
                self.claim(plot)
                return frame
        return None

    def building(self, name: str) -> None:
        """Four walls, one with a doorway and one mostly fallen, and often half an upper floor with a ladder."""
        length, width = self.between(5.2, 7), self.between(4.6, 5.6)
        if not (frame := self.plot(length, width, _LANE, 80, name)):
            return
        u, v = (length - _THICK) / 2, (width - _THICK) / 2
        floored = self.pick(0, 1, 1)
        high = (_STOREY, 4, 5) if floored else (2, _STOREY, 4)
        door = self.between(-0.4, u - 1.8)
        stub = length - _DOOR - _THICK - self.between(0, 1)
        self.pieces += [
            frame.box(-u, 0, width, _THICK, self.pick(*high), 90),
            frame.box(0, v, length, _THICK, self.pick(*high)),
            evolve(frame.box(door, v, _DOOR, _THICK + 0.2, 2.25), kind=TerrainKind.HOLE),
            frame.box(u, 0, width, _THICK, self.pick(1, 2, _STOREY), 90),
            frame.box((stub - length) / 2, -v, stub, _THICK, self.pick(*high)),
        ]
        if floored:
            floor = frame.box(1.5 - u, 0, 3, 2 * v, 0.25)
            self.pieces += [
                evolve(floor, kind=TerrainKind.FLOOR, at=floor.at._replace(z=_STOREY - 0.25)),
                evolve(frame.box(3 - u, 0, 0.3, 0.8, _STOREY), kind=TerrainKind.LADDER),
            ]

    def wall(self) -> None:
        for length in (self.between(4, 6), self.between(2, 3.5)):
            if frame := self.plot(length, _THICK, _LANE, 15):
                self.pieces.append(frame.box(0, 0, length, _THICK, self.pick(1, 2, 2, 3, 3)))
                return

    def rubble(self) -> None:
        length, width = self.between(1, 2.2), self.between(0.7, 1.2)
        if frame := self.plot(length, width, 0.1, 15):
            self.pieces.append(frame.box(0, 0, length, width, self.pick(0.4, 0.5)))

    def patch(self, kind: TerrainKind, across: float, height: float, lane: float) -> None:
        if frame := self.plot(across * 0.9, across * 0.9, lane, 25):
            at = Point(frame.x, frame.y, 0.0)
            self.pieces.append(Terrain(kind=kind, shape=Shape.CYLINDER, at=at, length=across, height=float(height)))


def _extent(block: Block, margin: float) -> tuple[float, float, float, float]:
    west, east, south, north = block.bounds[:4]
    return west - margin, margin - east, south - margin, margin - north


def _apart(block: Block, other: Block) -> float:
    """How far the other lies beyond the side that best parts them."""
    return round(max(min([nx * x + ny * y for x, y in other.outline]) - far for nx, ny, far in block.sides), 6)


def cleared(table: Table, centre: Point, radius: float) -> Table:
    """The table without any piece that comes within `radius` of a place, seen from above. A building goes whole."""
    radius = number("radius", radius, 0, 2 * MOST_INCHES)
    gone = {piece for piece in table.terrain if _reaches(block_of(piece), centre, radius)}
    names = {piece.name for piece in gone if piece.name}
    return evolve(table, terrain=tuple(p for p in table.terrain if p not in gone and p.name not in names))


def _reaches(block: Block, centre: Point, radius: float) -> bool:
    if block.round:
        return hypot(block.x - centre.x, block.y - centre.y) < block.reach + radius
    return all(nx * centre.x + ny * centre.y < far + radius for nx, ny, far in block.rim)


def checked(table: Table) -> Table:
    """The same table in plain types, or an error that names what is wrong with it."""
    if not isinstance(table, Table):
        raise BadArgument(f"a table must be a Table, not {shown(table)}")
    pieces = several("a table's terrain", table.terrain, MOST_PIECES)
    return Table(
        width=number("a table's width", table.width, 1, MOST_INCHES),
        depth=number("a table's depth", table.depth, 1, MOST_INCHES),
        terrain=tuple(_checked(f"terrain piece {index + 1}", piece) for index, piece in enumerate(pieces)),
    )


def _checked(what: str, piece: Terrain) -> Terrain:
    if not isinstance(piece, Terrain):
        raise BadArgument(f"{what} must be a Terrain, not {shown(piece)}")
    if not isinstance(piece.at, tuple | list) or len(piece.at) not in (2, 3):
        raise BadArgument(f"{what} must be at a Point, not {shown(piece.at)}")
    x, y, z = Point(*piece.at)
    kind, shape = member(f"{what}'s kind", piece.kind, TerrainKind), member(f"{what}'s shape", piece.shape, Shape)
    rise = number(f"{what}'s rise", piece.rise, -MOST_INCHES, MOST_INCHES)
    if rise and (kind is not TerrainKind.FLOOR or shape is not Shape.BOX):
        raise BadArgument(f"{what} has a rise, which only a box of kind floor can have")
    return Terrain(
        kind=kind,
        shape=shape,
        at=Point(
            number(f"{what}'s x", x, -MOST_INCHES, MOST_INCHES),
            number(f"{what}'s y", y, -MOST_INCHES, MOST_INCHES),
            number(f"{what}'s z", z, 0, MOST_INCHES),
        ),
        length=number(f"{what}'s length", piece.length, 0.01, MOST_INCHES),
        width=number(f"{what}'s width", piece.width, 0.01 if shape is Shape.BOX else 0, MOST_INCHES),
        height=number(f"{what}'s height", piece.height, 0, MOST_INCHES),
        angle=number(f"{what}'s angle", piece.angle, -360, 360),
        rise=rise,
        climbable=switch(f"{what}'s climbable", piece.climbable),
        name=text(f"{what}'s name", piece.name),
    )
