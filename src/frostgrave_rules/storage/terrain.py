"""Tables typed as TOML."""

from attrs import fields

from frostgrave_rules import _checks
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game.actions import as_point
from frostgrave_rules.storage.reading import at
from frostgrave_rules.storage.tables import keyed, tables
from frostgrave_rules.table import ruins
from frostgrave_rules.table.terrain import Shape, Table, Terrain, TerrainKind

_FURTHEST = 10_000


def typed_table(given: object) -> Table:
    """From `width`, `depth` and a list of `terrain`; `ruins = SEED` starts from generated ruins."""
    proper = keyed("a table", given, ("width", "depth", "terrain", "ruins", "name", "note"))
    width, depth = (_checks.number(side, proper.get(side, 36), 1, _FURTHEST) for side in ("width", "depth"))
    terrain = list(ruins.ruins(proper["ruins"], width=width, depth=depth).terrain) if "ruins" in proper else []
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
    if missing := [name for name in ("at", "length", *["width"] * (shape is Shape.BOX)) if name not in proper]:
        raise BadArgument(f"it needs the key {missing[0]}")
    sizes = ("length", "width", "height", "angle", "rise")
    return Terrain(
        kind=_checks.member("kind of terrain", proper.get("kind", TerrainKind.SOLID), TerrainKind),
        shape=shape,
        at=as_point(proper["at"]),
        climbable=_checks.switch("climbable", proper.get("climbable", True)),
        name=_checks.text("name", proper.get("name", "")),
        **{name: _checks.number(name, proper.get(name, 0), -_FURTHEST, _FURTHEST) for name in sizes},
    )
