"""Space, sight and generated tables."""

import random
from math import cos, dist, hypot, nan, radians, sin

import pytest
from attrs import evolve

from frostgrave_rules.errors import BadArgument, LimitExceeded
from frostgrave_rules.table.ruins import checked, cleared, ruins
from frostgrave_rules.table.sight import obstruction, screened, sees
from frostgrave_rules.table.space import fits, gap, ground, landing, room_near, slide, supported, surfaces, terrain_at
from frostgrave_rules.table.terrain import Body, Point, Shape, Table, Terrain, TerrainKind


def man(x, y, z=0.0):
    return Body(Point(x, y, z), 0.5, 1.25)


def box(x, y, length, width, height, kind="solid", z=0.0, **more):
    return Terrain(kind=TerrainKind(kind), at=Point(x, y, z), length=length, width=width, height=height, **more)


def table(*pieces):
    return Table(terrain=pieces)


WALL = box(10, 10, 1, 8, 3)


def inside(piece, x, y, z):
    """The definition of a piece, written without the library's geometry."""
    dx, dy, turn = x - piece.at.x, y - piece.at.y, radians(piece.angle)
    if not piece.at.z <= z <= piece.at.z + piece.height:
        return False
    if piece.shape is Shape.CYLINDER:
        return hypot(dx, dy) <= piece.length / 2
    u, v = dx * cos(turn) + dy * sin(turn), dy * cos(turn) - dx * sin(turn)
    return abs(u) <= piece.length / 2 and abs(v) <= piece.width / 2


def sampled_sight(ruin, eye, target, steps):
    a = eye.at._replace(z=eye.at.z + 0.9 * eye.height)
    for share in (0.9, 0.7, 0.5):
        b = target.at._replace(z=target.at.z + share * target.height)
        near = [p for p in ruin.terrain if dist(p.at[:2], a[:2]) < dist(a, b) + p.length + p.width]
        points = ([p + (q - p) * i / steps for p, q in zip(a, b, strict=True)] for i in range(steps))
        kinds = ({p.kind for p in near if inside(p, *point)} for point in points)
        if not any("fog" in here or (here & {"solid", "floor"} and "hole" not in here) for here in kinds):
            return True
    return False


@pytest.mark.parametrize("seed", range(3))
def test_sight_agrees_with_sampling(seed):
    rng, ruin = random.Random(seed), ruins(seed)
    holes = [box(rng.uniform(5, 30), rng.uniform(5, 30), 3, 3, 1.5, "hole", angle=17 * i) for i in range(8)]
    ruin = evolve(ruin, terrain=(*ruin.terrain, *holes, box(12, 12, 6, 1, 3, "fog", angle=40)))
    answers = set()
    for _ in range(70):
        x, y = rng.uniform(4, 32), rng.uniform(4, 32)
        eye, target = (man(x + rng.uniform(-4, 4), y + rng.uniform(-4, 4), rng.choice([0, 0, 3])) for _ in "ab")
        seen = sees(ruin, eye, target)
        assert seen == sampled_sight(ruin, eye, target, 60) or seen == sampled_sight(ruin, eye, target, 4000)
        answers.add(seen)
    assert answers == {True, False}


def test_sight_does_not_slip_between_walls_and_reaches_surfaces():
    assert not sees(table(box(10, 8, 1, 4, 3), box(10, 12, 1, 4, 3)), man(5, 10), man(15, 10))
    assert sees(table(WALL), man(5, 10), Body(Point(9.5, 10, 1), 0, 0))
    assert not sees(table(WALL), man(5, 10), Body(Point(10.5, 10, 1), 0, 0))


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([], ("none", 0)),
        ([box(14, 10, 1, 4, 0.6)], ("light", 0)),
        ([box(14, 10, 1, 4, 1.0)], ("heavy", 0)),
        ([box(14, 10, 1, 4, 0.6, "soft")], ("none", 0)),
        ([box(14, 10, 1, 4, 2, "soft")], ("light", 0)),
        ([box(16, 10, 1, 4, 3)], ("none", 0)),
        ([box(6, 10, 1, 4, 1.1)], ("none", 0)),
        ([box(9, 10, 1, 4, 1), box(11, 10, 1, 4, 1)], ("none", 2)),
        ([box(9, 10, 1, 4, 1, name="hut"), box(11, 10, 1, 4, 1, name="hut")], ("none", 1)),
    ],
)
def test_cover_and_intervening_terrain(pieces, expected):
    assert obstruction(table(*pieces), man(5, 10), man(15, 10), ()) == expected


def test_figures_intervene():
    eye, target = man(5, 10), man(15, 10)
    assert obstruction(table(), eye, target, [man(10, 10.3), man(10, 12), man(17, 10), eye, target]) == ("none", 1)
    assert screened(eye, target, [man(10, 10.3)])
    assert not screened(eye, target, [man(10, 10, 3)])


def test_standing_and_clinging():
    walled = table(WALL)
    assert [fits(walled, man(x, 10)) for x in (-0.1, 0, 9, 9.1)] == [False, True, True, False]
    assert fits(table(WALL, box(10, 10, 2, 2, 2, "hole")), man(10, 10))
    assert supported(walled, man(9, 10, 2))
    assert not supported(walled, man(8, 10, 2))
    assert not supported(table(evolve(WALL, climbable=False)), man(9, 10, 2))
    assert surfaces(walled, 10, 10, 0.5, 1.25) == [(10, 10, 3)]
    assert surfaces(table(box(10, 10, 4, 4, 0.25, "floor", z=2.75)), 10, 10, 0.5, 1.25) == [(10, 10, 0), (10, 10, 3)]


def test_landing_and_finding_room():
    walled = table(WALL)
    assert landing(walled, man(10, 10, 7)) == (10, 10, 3)
    fallen = landing(walled, man(9.4, 10, 3))
    assert fallen.z == 0
    assert 8.8 < fallen.x <= 9
    place = room_near(walled, man(9, 10), [man(9, 10)], within=3)
    assert place.x <= 9 + 1e-9
    assert 1 - 1e-6 <= dist(place, (9, 10, 0)) < 1.2
    assert room_near(walled, man(9, 10), [man(9, 10)], within=0.5) is None


def test_sliding():
    east, low = (1, 0, 0), table(box(10, 10, 2, 8, 0.5))
    assert slide(table(WALL), man(5, 10), east, 9) == pytest.approx((9, 10, 0), abs=1e-3)
    assert slide(table(), man(33, 10), east, 9) == (36, 10, 0)
    assert slide(low, man(5, 10), east, 9, over=0.5) == (14, 10, 0)
    assert slide(low, man(5, 10), east, 5, over=0.5) == (10, 10, 0.5)
    assert slide(table(WALL), man(10, 10, 3), east, 2) == (12, 10, 3)


def test_ground_gaps_and_pieces():
    mud, pool = box(10, 10, 6, 6, 0, "rough"), box(10, 10, 2, 2, 0, "deep")
    wet = table(mud, pool)
    assert [ground(wet, Point(*at)) for at in ((10, 10), (12, 10), (14, 10), (10, 10, 3))] == [
        "deep",
        "rough",
        None,
        None,
    ]
    assert terrain_at(wet, Point(12, 10)) == [mud]
    assert terrain_at(wet, Point(12, 10), within=1.5) == [mud, pool]
    assert gap(man(0, 0), man(1, 0)) == 0
    assert gap(man(0, 0), man(4, 0, 4)) == 5


@pytest.mark.parametrize("seed", range(8))
def test_ruins_are_dense_and_hide_the_centre(seed):
    ruin = ruins(seed)
    assert ruin == ruins(seed) == checked(ruin) != ruins(seed + 1)
    assert 50 <= len(ruin.terrain) <= 80
    centre = Body(Point(18, 18), 0.8, 2.0)
    assert fits(ruin, centre)
    assert ground(ruin, centre.at) is None
    strips = [at for i in range(73) for far in (1.5, 34.5) for at in ((i / 2, far), (far, i / 2))]
    assert all(fits(ruin, man(*at)) for at in strips)
    assert not any(sees(ruin, man(*at), man(18, 18)) for at in strips)


def test_a_clearing_takes_whole_buildings():
    far = box(30, 30, 1, 1, 1)
    built = table(evolve(WALL, name="hut"), box(20, 10, 1, 8, 3, name="hut"), far)
    assert cleared(built, Point(8, 10), 2).terrain == (far,)
    assert cleared(built, Point(8, 10), 1) == built


@pytest.mark.parametrize(
    "change", [{"length": -1}, {"height": nan}, {"width": 0}, {"at": Point(nan, 0)}, {"kind": "lava"}, {"rise": 1}]
)
def test_bad_terrain_is_refused(change):
    with pytest.raises(BadArgument, match="terrain piece 1"):
        checked(table(evolve(WALL, **change)))


def test_absurd_tables_are_refused():
    with pytest.raises(BadArgument, match="width"):
        checked(Table(width=241))
    with pytest.raises(LimitExceeded):
        checked(table(*[WALL] * 5001))
    with pytest.raises(BadArgument, match="density"):
        ruins(1, density=nan)
