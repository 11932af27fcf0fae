"""Tables typed as TOML."""

from attrs import fields

from frostgrave_rules import _checks
from frostgrave_rules._names import shown
from frostgrave_rules._reading import PathLike, at, parse_toml, read_text
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.storage.converting import read_plain
from frostgrave_rules.storage.json_text import MOST_JSON_BYTES, parse_json
from frostgrave_rules.storage.saving import from_document
from frostgrave_rules.storage.tables import keyed, need_keys, tables
from frostgrave_rules.table.terrain import Point, Shape, Table, Terrain, TerrainKind

_FURTHEST = 10_000
_STANDING = (TerrainKind.SOLID, TerrainKind.SOFT, TerrainKind.FOG, TerrainKind.LADDER, TerrainKind.HOLE)
"""With no height, these would do nothing."""


def load_table(path: PathLike) -> Table:
    """The table in a typed TOML file, or in a JSON one that `save` wrote."""
    text, source = read_text(path, MOST_JSON_BYTES), str(path)
    if text.lstrip().startswith("{"):
        saved: Table = from_document(parse_json(text, source), source, Table)
        return saved
    data = parse_toml(text, source)
    with at(source):
        if not data:
            raise BadArgument("it is empty; a table file has a width, a depth, ruins or [[terrain]]")
        return typed_table(data)


def _number(what: str, value: object, least: float = -_FURTHEST) -> float:
    """People also type a number in quotes, or with its inch mark."""
    if isinstance(value, str):
        with at(what):
            value = read_plain(value.strip().removesuffix('"'), float)
    return _checks.number(what, value, least, _FURTHEST)


def _point(given: object) -> Point:
    if not isinstance(given, list | tuple) or len(given) not in (2, 3):
        raise BadArgument(f"at must be [x, y] or [x, y, z], not {shown(given)}")
    return Point(*[_number("a coordinate", each) for each in given])


def typed_table(given: object) -> Table:
    """From `width`, `depth` and a list of `terrain`; `ruins = SEED` starts from generated ruins."""
    from frostgrave_rules.table import ruins  # the geometry is slow to import

    proper = keyed("a table", given, ("width", "depth", "terrain", "ruins", "name", "note"))
    width, depth = (_number(side, proper.get(side, 36), 1) for side in ("width", "depth"))
    terrain: list[Terrain] = []
    if "ruins" in proper:
        with at("ruins"):
            terrain += ruins.ruins(read_plain(proper["ruins"], int), width=width, depth=depth).terrain
    for number, each in enumerate(tables("terrain", proper.get("terrain", [])), 1):
        with at(f"terrain {number}"):
            terrain.append(_terrain(each))
    table = Table(width=width, depth=depth, terrain=tuple(terrain))
    ruins.checked(table)
    return table


def _terrain(given: object) -> Terrain:
    proper = keyed("terrain", given, (*[field.name for field in fields(Terrain)], "diameter"))
    if "diameter" in proper:
        if proper.keys() & {"length", "width"}:
            raise BadArgument("a cylinder has a diameter, and a box a length and a width")
        proper |= {"shape": Shape.CYLINDER, "length": proper.pop("diameter")}
    shape = _checks.member("shape", proper.get("shape", Shape.BOX), Shape)
    need_keys("it", proper, ("at", "length", *["width"] * (shape is Shape.BOX)))
    kind = _checks.member("kind of terrain", proper.get("kind", TerrainKind.SOLID), TerrainKind)
    if kind in _STANDING and "height" not in proper:
        raise BadArgument(f"it is {kind}, and so needs the key height")
    sizes = ("length", "width", "height", "angle", "rise")
    return Terrain(
        kind=kind,
        shape=shape,
        at=_point(proper["at"]),
        climbable=_checks.switch("climbable", proper.get("climbable", True)),
        name=_checks.text("name", proper.get("name", "")),
        **{name: _number(name, proper.get(name, 0)) for name in sizes},
    )
