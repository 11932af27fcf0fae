"""What several of the mechanics need: places for their props, and special actions beside them."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import dist
from typing import TypeVar

from frostgrave_rules.catalog import naming
from frostgrave_rules.game import looking, placing
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.magic import summons
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios._figures import meet
from frostgrave_rules.game.scenarios._objectives import offer, touches
from frostgrave_rules.game.scenarios._sites import choose_site, sites
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.magic import Lasting
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.table.terrain import Point

T = TypeVar("T")

PROP_RADIUS = 0.5
_CLEAR = 3.0


def places(ref: Referee, what: str, count: int = 1, apart: tuple[str, float] = ("", 0.0)) -> Iterator[Point]:
    """The source sites nothing, so the players take turns to. The default is the free place nearest the centre.

    `apart` is a kind of marker, and how far from any of those a place must be.
    """
    grid = sorted(sites(ref), key=lambda at: dist(at, ref.centre))
    for number in range(count):
        taken = [each.at for each in ref.on_table] + [each.at for each in ref.tokens]
        taken += [each.at for each in ref.markers if each.at and each.radius]
        grid = [at for at in grid if all(dist(at, site(each)) >= apart[1] for each in ref.marked(apart[0]))]
        if not (free := [at for at in grid if all(dist(at, each) >= _CLEAR for each in taken)]):
            ref.list_unmodelled([f"The table has room for only {number} of {count}: {what}."])
            return
        yield choose_site(ref, number % len(ref.warbands), "place", f"where does the {what} go?", free)


def put_props(ref: Referee, kind: str, count: int = 1) -> None:
    for at in places(ref, kind.replace("_", " "), count):
        ref.add_marker(kind, at=at, radius=PROP_RADIUS)


def offers_at(ref: Referee, piece: Piece, kind: str, what: str) -> Iterator[Action]:
    for marker in ref.marked(kind):
        if touches(piece, marker):
            yield from offer(ref, piece, what, marker.id)


def aimed_at(ref: Referee, action: Action) -> Marker:
    return next(each for each in ref.markers if each.id == action.target)


def site(marker: Marker) -> Point:
    assert marker.at
    return marker.at


def near(ref: Referee, at: Piece | Point, inches: float) -> list[Piece]:
    return [each for each in ref.on_table if looking.apart(at, each) <= inches]


def bring(ref: Referee, name: str, at: Point, source: str, side: int | None = None) -> Piece | None:
    if piece := placing.arrive(ref, summons.fresh(name, ref.rules), at, source=source, side=side):
        meet(ref, piece)
    return piece


@lru_cache(maxsize=256)
def condition(name: str, rules: Ruleset) -> Lasting:
    """Kept, as the table is asked what it puts on a figure at every step."""
    return naming.condition(name, rules.content)


def row_of(face: int, rows: Iterable[tuple[int, T]]) -> T:
    """Each row gives the highest roll that it is for."""
    return next(result for highest, result in rows if face <= highest)


def leaving(source: str, what: str) -> Callable[..., None]:
    """A row that is left to the players."""
    return lambda ref, *_: ref.list_unmodelled([f"{source}: {what}"])
