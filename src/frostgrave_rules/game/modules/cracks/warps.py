"""The cracks that bend the table itself: its strings, and what they do to a move."""

from collections.abc import Callable, Iterator, Sequence
from math import dist

from frostgrave_rules.game import activations, engaging, harm, looking, moving, placing, selecting, travelling
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import EDGES
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.modules import displacing
from frostgrave_rules.game.modules.cracks import crack
from frostgrave_rules.game.objectives import offer, touches
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.siting import choose_place, grid
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.travelling import gait_of, travel
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table import routes
from frostgrave_rules.table.paths import Leg
from frostgrave_rules.table.terrain import Point

WAY_OUT, LEAVE, CROSS = "way_out", "leave", "cross_the_edge"
SWITCHES_FROM, VANISHES_FROM, DAZED_BELOW = 11, 17, 18
_STEP = 0.05
_STRAIGHT = 0.01


def _lay_diagonal(ref: Referee, which: int) -> None:
    """0 runs from the south-west corner, and 1 from the north-west."""
    width, depth = ref.table.width, ref.table.depth
    crack.lay_string(ref, Point(0, depth * which), Point(width, depth * (1 - which)), which)


def split(ref: Referee) -> None:
    _lay_diagonal(ref, ref.pick(None, "roll for the corner", 4) // 2)


def shift_split(ref: Referee) -> None:
    face, (string,) = ref.roll(None, "roll for the string"), ref.marked(crack.STRING)
    if face >= VANISHES_FROM:
        crack.close(ref)
    elif face >= SWITCHES_FROM:
        ref.remove_marker(string)
        _lay_diagonal(ref, 1 - string.number)


def lay_grid(ref: Referee, across: int = 3, number: int = 0) -> None:
    width, depth = ref.table.width, ref.table.depth
    for share in [line / across for line in range(1, across)]:
        crack.lay_string(ref, Point(width * share, 0), Point(width * share, depth), number)
        crack.lay_string(ref, Point(0, depth * share), Point(width, depth * share), number)


def quarter(ref: Referee) -> None:
    for piece in selecting.figures(ref):
        spared = selecting.is_any(ref, piece, "undead", "construct", "demon")
        if not (spared or harm.test(ref, piece, Stat.WILL, DAZED_BELOW, name="Will Roll against the crack").passed):
            put_under(ref, piece, "Dazed by a Crack")
    sealed = ref.pick(None, "roll for the sealed quarter", 4) // 2
    ref.tell(None, f"has its {('south-west and north-east', 'north-west and south-east')[sealed]} quarters sealed")
    lay_grid(ref, 2, sealed)


def _quarter_of(ref: Referee, at: Point) -> tuple[bool, bool]:
    return at.x >= ref.centre.x, at.y >= ref.centre.y


def is_sealed_in(ref: Referee, piece: Piece) -> bool:
    east, north = _quarter_of(ref, piece.at)
    return (east != north) == bool(ref.marked(crack.STRING)[0].number)


def _steps(leg: Leg) -> list[Point]:
    count = int(dist(leg.start, leg.end) / _STEP) + 1
    return [placing.between(leg.start, leg.end, step / count) for step in range(1, count + 1)]


def _until(legs: Sequence[Leg], barred: Callable[[Point], bool]) -> Sequence[Leg]:
    for place, leg in enumerate(legs):
        steps = _steps(leg)
        if (first := next((n for n, at in enumerate(steps) if barred(at)), None)) is not None:
            return [*legs[:place], *([leg._replace(end=steps[first - 1])] if first and leg.how == "walk" else [])]
    return legs


def within_quarter(ref: Referee, piece: Piece, legs: Sequence[Leg]) -> Sequence[Leg]:
    home, sealed = _quarter_of(ref, piece.at), is_sealed_in(ref, piece)
    if Flag.UNTOUCHABLE in ref.kit(piece).flags:  # Plane Walk
        return legs
    return _until(legs, lambda at: _quarter_of(ref, at) != home or (sealed and is_off_table(ref, at)))


def clear_of_strings(ref: Referee, piece: Piece, legs: Sequence[Leg]) -> Sequence[Leg]:
    """A move that would end on a string of the grid ends short of it."""

    def is_on(at: Point) -> bool:
        sides = (at.x, ref.table.width), (at.y, ref.table.depth)
        return any(abs(here - size * line / 3) < piece.radius - TOUCHING for here, size in sides for line in (1, 2))

    if not legs or not is_on(legs[-1].end):
        return legs
    for place, leg in reversed(list(enumerate(legs))):
        for at in reversed(_steps(leg) if leg.how == "walk" else [leg.end]):
            if not is_on(at):
                return [*legs[:place], leg._replace(end=at)]
    return ()


def straight(ref: Referee, piece: Piece, legs: Sequence[Leg]) -> Sequence[Leg]:
    """As far as the first turning. Going up or down is none."""
    level = [
        (n, looking.heading(it.start, it.end)) for n, it in enumerate(legs) if dist(it.start[:2], it.end[:2]) > _STEP
    ]
    return legs[: next((place for place, way in level if dist(way, level[0][1]) > _STRAIGHT), None)]


def open_way_out(ref: Referee) -> None:
    ref.add_marker(WAY_OUT, at=harm.resting_place(ref, ref.centre))


def ways_out(ref: Referee, piece: Piece) -> Iterator[Action]:
    held = Flag.CANNOT_LEAVE in ref.kit(piece).flags or (piece.side != piece.owner and not piece.figure.treasure)
    for marker in ref.marked(WAY_OUT):
        if not held and touches(piece, marker):
            yield from offer(ref, piece, LEAVE, marker.id)


def leave(ref: Referee, piece: Piece) -> None:
    activations.spend(ref, piece, Cost.ACTION)
    travelling.leave(ref, piece)


def _brink(ref: Referee, at: Point, edge: str) -> Point:
    changes = {"south": {"y": 0.0}, "north": {"y": ref.table.depth}, "west": {"x": 0.0}, "east": {"x": ref.table.width}}
    return at._replace(z=0.0, **changes[edge])


def crossings(ref: Referee, piece: Piece) -> Iterator[Action]:
    for edge in EDGES if Flag.ROOTED not in ref.kit(piece).flags else ():
        if dist(piece.at, _brink(ref, piece.at, edge)) < moving.allowance(ref, piece):
            yield from offer(ref, piece, CROSS, edge, Cost.MOVE)


def cross(ref: Referee, piece: Piece, edge: str) -> None:
    """One move: to the nearest point of an edge, and on from the same point of the opposite one."""
    brink, gait, most = _brink(ref, piece.at, edge), gait_of(ref, piece), moving.allowance(ref, piece)
    legs = routes.route(ref.table, gait, piece.at, brink, most)
    moving.follow(ref, piece, Action(ActionKind.MOVE, figure=piece.id, at=brink), legs)
    piece = ref[piece.id]
    if not ref.playing(piece.id) or ref.foes(piece) or dist(piece.at, brink) > _STEP:
        return
    displacing.put_down(ref, piece, harm.resting_place(ref, _brink(ref, brink, EDGES[EDGES.index(edge) ^ 1])))
    piece, left = ref[piece.id], most - sum([leg.cost for leg in legs])
    if ref.foes(piece):
        engaging.meet(ref, piece)
        return
    places = [piece.at, *[at for at in grid(ref, piece, left + TOUCHING) if at.z < crack.SKY_HIGH]]
    goal = choose_place(ref, piece.side or 0, f"where does {piece} go on to?", places)
    travel(ref, piece, routes.route(ref.table, gait, piece.at, goal, left) if goal != piece.at else ())
