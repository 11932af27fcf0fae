"""Movement costs, by the book's section Movement, and routes."""

import random
from math import dist, hypot, nan

import pytest
from attrs import evolve

from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.table.paths import Gait, can_leap, cut, measure
from frostgrave_rules.table.routes import route, way_off
from frostgrave_rules.table.ruins import ruins
from frostgrave_rules.table.space import fits, ground, surfaces
from frostgrave_rules.table.terrain import Body, Point, Table, Terrain, TerrainKind

MAN, LARGE = Gait(0.5, 1.25), Gait(0.8, 2.0)


def box(x, y, length, width, height, kind="solid", z=0.0, **more):
    return Terrain(kind=TerrainKind(kind), at=Point(x, y, z), length=length, width=width, height=height, **more)


def table(*pieces):
    return Table(terrain=pieces)


def east(*places):
    """Points along y = 10, each an x or an (x, z)."""
    return [Point(at[0], 10, at[1]) if isinstance(at, tuple) else Point(at, 10) for at in places]


def cost(where, gait, *places, **more):
    start, *path = east(*places)
    return sum(leg.cost for leg in measure(where, gait, start, path, **more))


def having(trait):
    return MAN._replace(**{trait: True})


WALL = box(10, 10, 1, 8, 2.5)
LOFT = table(box(10, 10, 4, 4, 0.25, "floor", z=3.75), box(10, 10, 0.5, 0.5, 4, "ladder"))
ROOFS = table(box(6, 10, 8, 4, 4), box(17, 10, 8, 4, 4))
RAMP = table(box(10, 10, 6, 2, 0.1, "floor", rise=2.9), box(15, 10, 4, 4, 3, climbable=False))


@pytest.mark.parametrize(
    ("kind", "gait", "expected"),
    [
        ("rough", MAN, 3.5 + 6),  # 2.5" of it counts as three inches, doubled
        ("shallow", MAN, 9.5),
        ("deep", MAN, 9.5),
        ("rough", having("nimble"), 6),
        ("shallow", having("nimble"), 6),
        ("deep", having("nimble"), 6),
        ("deep", having("swims"), 6),
        ("rough", having("swims"), 9.5),
        ("deep", having("flies"), 6),
        ("rough", having("phases"), 6),
        ("deep", having("aquatic"), 2.5 + 8),
    ],
)
def test_slow_ground(kind, gait, expected):
    where = table(box(10, 10, 2.5, 8, 0, kind))
    assert cost(where, gait, 7, 13) == pytest.approx(expected)
    assert cost(where, gait, 7, 9, 9.1, 10.4, 13) == pytest.approx(expected)


def test_climbing_ladders_ramps_and_steps():
    over = 8, 9, (9, 2.5), (11, 2.5), 11
    assert cost(table(WALL), MAN, *over) == 1 + 6 + 2 + 6
    assert cost(table(WALL), MAN, *over, falls=[3]) == 1 + 6 + 2 + 2.5
    assert cost(table(WALL), having("climbs"), *over) == 1 + 2.5 + 2 + 2.5
    assert cost(table(WALL), having("phases"), 8, 12) == 4
    assert cost(LOFT, MAN, 10, (10, 4), (11, 4)) == 5
    assert cost(RAMP, MAN, 6, (7, 0.1), (13, 3), (15, 3)) == pytest.approx(1 + hypot(6, 2.9) + 2, abs=0.01)
    assert cost(table(box(10, 10, 1, 8, 0.5)), MAN, 8, 12) == 4
    assert cost(table(box(10, 10, 4, 8, 0, "deep"), box(10, 10, 6, 2, 0.1, "floor")), MAN, 6, 14) == 8


def test_jumping():
    assert cost(ROOFS, MAN, (7, 4), (10, 4), (13, 4), jumps=[1]) == 6
    assert cost(table(), MAN, 7, 8, jumps=[0]) == 1
    with pytest.raises(RuleViolation, match="limit"):
        cost(ROOFS, MAN, (7, 4), (10, 4), (13, 4), jumps=[1], longest_jump=2)


@pytest.mark.parametrize(
    ("where", "gait", "places", "more", "rule"),
    [
        (table(WALL), MAN, (8, 12), {}, "Obstructions"),
        (table(WALL), having("phases"), (8, 10), {}, "Obstructions"),
        (table(WALL), MAN, (5, (5, 1)), {}, "Obstructions"),
        (table(evolve(WALL, climbable=False)), MAN, (9, (9, 2.5)), {}, "Obstructions"),
        (ROOFS, MAN, ((7, 4), (15, 4)), {}, "Obstructions"),
        (ROOFS, MAN, ((8, 4), (10, 4), (13, 4)), {"jumps": [1]}, "Jumping"),
        (LOFT, MAN, ((11.5, 4), 11.5), {"falls": [0]}, "Falling"),
        (table(), MAN, (1, -1, 1), {}, "Movement off the Table"),
    ],
)
def test_illegal_paths(where, gait, places, more, rule):
    with pytest.raises(RuleViolation) as refusal:
        cost(where, gait, *places, **more)
    assert refusal.value.rule == rule


def test_nonsense_paths():
    with pytest.raises(BadArgument):
        cost(table(), MAN, 1, nan)
    with pytest.raises(BadArgument):
        cost(table(), MAN, 1, 2, jumps=[1])


def test_cutting_pays_for_whole_inches():
    mud = table(box(10, 10, 4, 8, 0, "rough"))
    assert cut(mud, MAN, measure(mud, MAN, Point(7, 10), east(14)), 6)[-1].end == pytest.approx((10, 10, 0))
    walled = table(WALL)
    legs = measure(walled, MAN, Point(8, 10), east(9, (9, 2.5)))
    assert cut(walled, MAN, legs, 4)[-1].end == pytest.approx((9, 10, 1))


def test_leaping():
    body = Body(Point(7, 10), 0.5, 1.25)
    arc = 2 + 2 * hypot(2, 2.5)
    assert can_leap(table(WALL), body, Point(13, 10), arc + 0.01)
    assert not can_leap(table(WALL), body, Point(13, 10), arc - 0.01)
    assert not can_leap(table(WALL, box(7, 10, 6, 6, 0.2, "floor", z=2)), body, Point(13, 10), 20)


def travel(where, gait, at, move):
    """Every leg of as many moves as it takes, each checked against `measure`."""
    taken = []
    for turn in range(80):
        most = (6, 3, 2.5)[turn % 3]
        if not (legs := move(at, most)):
            return taken
        measured = measure(where, gait, at, [leg.end for leg in legs])
        assert [leg.cost for leg in measured] == pytest.approx([leg.cost for leg in legs])
        assert sum(leg.cost for leg in legs) <= most + 1e-6
        taken += legs
        at = legs[-1].end
        if not (0 <= at.x <= where.width and 0 <= at.y <= where.depth):
            return taken
        assert fits(where, Body(at, gait.radius, gait.height))
    pytest.fail(f"still on the way at {at}")


def journey(where, gait, start, goal, **more):
    return travel(where, gait, start, lambda at, most: route(where, gait, at, goal, most, **more))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("gait", [MAN, LARGE, having("flies"), having("phases"), having("climbs")])
def test_routes_arrive_from_anywhere(seed, gait):
    rng, ruin = random.Random(seed), ruins(seed)
    spots = [(rng.uniform(0, 36), rng.uniform(0, 36)) for _ in range(14)]
    spots += [piece.at[:2] for piece in ruin.terrain if piece.kind == "floor"]
    places = [at for spot in spots for at in surfaces(ruin, *spot, gait.radius, gait.height)]
    for start in places:
        goal, within = rng.choice([at for at in places if at != start]), rng.choice([0, 1])
        legs = journey(ruin, gait, start, goal, within=within)
        end = legs[-1].end if legs else start
        assert dist(end[:2], goal[:2]) <= within + 1e-6
        assert abs(end.z - goal.z) <= 0.5
    off = travel(ruin, gait, places[-1], lambda at, most: way_off(ruin, gait, at, most, edges=["north"]))
    assert 36 < off[-1].end.y < 36.1


def test_routes_take_the_door_the_ladder_and_the_ramp():
    door = table(box(10, 18, 1, 36, 5), box(10, 13, 2, 2, 2.2, "hole"))
    legs = route(door, MAN, Point(5, 10), Point(15, 10), 99, within=1)
    assert {leg.how for leg in legs} == {"walk"}
    assert sum(leg.cost for leg in legs) == pytest.approx(2 * hypot(4, 2.5) + 2 - 1, abs=0.2)
    assert dist(legs[-1].end, (15, 10, 0)) == pytest.approx(1)
    assert sum(leg.cost for leg in journey(LOFT, MAN, Point(5, 10), Point(11, 10, 4))) == pytest.approx(5 + 4 + 1)
    for start, goal in (Point(3, 14), Point(15, 11, 3)), (Point(15, 11, 3), Point(3, 14)):
        assert journey(RAMP, MAN, start, goal)[-1].end == pytest.approx(goal)


def test_a_tall_wall_is_climbed_over_several_moves_unless_it_cannot_be():
    wall = box(10, 18, 1, 40, 7)
    assert journey(table(wall), MAN, Point(5, 10), Point(15, 10))[-1].end == pytest.approx((15, 10, 0))
    sheer = table(evolve(wall, climbable=False))
    assert journey(sheer, MAN, Point(5, 10), Point(15, 10))[-1].end == pytest.approx((9, 10, 0), abs=0.1)


def test_reach_does_not_pass_through_a_wall():
    legs = journey(table(box(10, 10, 0.2, 4, 3)), MAN, Point(5, 10), Point(10.7, 10), within=2)
    assert legs[-1].end.x > 10 or abs(legs[-1].end.y - 10) > 2


@pytest.mark.parametrize("gait", [MAN, having("flies")])
def test_routes_keep_out_of_barred_circles(gait):
    circles = [(Point(10, 10), 2.0), (Point(11, 12), 2.0)]
    legs = journey(table(), gait, Point(5, 10), Point(16, 10), barred=circles)
    assert legs[-1].end == pytest.approx((16, 10, 0))
    points = [[a + (b - a) * i / 20 for a, b in zip(*leg[:2], strict=True)] for leg in legs for i in range(21)]
    assert all(dist(point, centre) > radius - 1e-5 for point in points for centre, radius in circles)


def test_water_keeps_some_out_and_others_in():
    river = table(box(10, 18, 2, 40, 0, "deep"))
    assert journey(river, having("shuns_deep"), Point(5, 10), Point(15, 10))[-1].end.x == pytest.approx(9, abs=0.01)
    assert ground(river, journey(river, having("aquatic"), Point(10, 10), Point(15, 14))[-1].end) == "deep"
