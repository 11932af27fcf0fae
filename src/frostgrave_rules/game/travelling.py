"""Walks a figure along legs that are known to be legal, through whatever interrupts it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import dist, sqrt

from frostgrave_rules.game import engaging, harm, looking, placing, treasure
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.engaging import FORCING_REACH
from frostgrave_rules.game.hooks import Tripwire
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.words.blows import BlowQuantity
from frostgrave_rules.model.words.feats import FeatQuantity
from frostgrave_rules.table import space
from frostgrave_rules.table.blocks import cross_circle
from frostgrave_rules.table.paths import Gait, Leg
from frostgrave_rules.table.terrain import Body, Point

_BACK_STEP = 0.2
_FORCING_STEP = 0.25
_SLACK = 1e-6
_GAITS = {
    "climbs": Flag.CLIMBER,
    "nimble": Flag.NIMBLE,
    "phases": Flag.PHASING,
    "flies": Flag.FLYER,
    "swims": Flag.SWIMMER,
    "aquatic": Flag.AQUATIC,
}


def gait_of(ref: Referee, piece: Piece) -> Gait:
    """A route avoids deep water for any figure that might drown; a path that a player gives need not."""
    flags = ref.kit(piece).flags
    ways = {name: True for name, flag in _GAITS.items() if flag in flags}
    wades = Flag.SWIMMER in flags or (piece.side is not None and ref.scenario.crosses_deep_water)
    short = ref.kit(piece).plus(0, FeatQuantity.SHORTER_JUMPS) if piece.figure.mutations else 0
    return Gait(piece.radius, piece.height, shuns_deep=not wades, short_jump=short, **ways)


def travel(ref: Referee, piece: Piece, legs: Sequence[Leg], *, charging: str = "", moves: int = 1) -> None:
    """`charging` is the enemy that it is heading for, which lets it come. `moves` are the actions that this takes."""
    if moves and any(hooks.cuts_move_short(ref, piece, legs, moves) for hooks in ref.hooked("cuts_move_short")):
        return
    journey = _Journey(ref, piece, legs, charging)
    if not legs:
        ref.tell(piece, "stays where it is", "move")
    elif journey.run() and is_off_table(ref, legs[-1].end):
        leave(ref, piece)
    else:
        ref.trail = journey.trail()
        placing.came_to_rest(ref, piece.id, "move")


def wires_round(piece: Piece, centre: Point, reach: float, spring: Callable[[], bool]) -> list[Tripwire]:
    """For what is set off by coming within reach, or by any move from inside it."""
    if dist(centre, piece.at) > reach:
        return [Tripwire(centre, reach, spring)]
    ways = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0))  # any move closes on one of these
    return [Tripwire(looking.along(piece.at, way, reach / 2), reach, spring) for way in ways]


def leave(ref: Referee, piece: Piece) -> None:
    """A figure goes off the table, with its treasure."""
    ref.tell(piece, "leaves the table", "move")
    treasure.secure(ref, ref[piece.id])
    harm.remove(ref, ref[piece.id], Fate.LEFT)


class _Journey:
    def __init__(self, ref: Referee, piece: Piece, legs: Sequence[Leg], charging: str) -> None:
        self._ref, self._piece, self._legs, self._charging = ref, piece, legs, charging
        self._passed = [piece.at]
        self._said = piece.at
        furthest = sum([dist(leg.start, leg.end) for leg in legs]) + FORCING_REACH + piece.radius
        self._near = [enemy for enemy in ref.enemies(piece) if dist(enemy.at, piece.at) <= furthest + enemy.radius]
        self._asked = {foe.id for foe in ref.foes(piece)}  # those that it breaks away from cannot force it back
        self._begun = 0

    def trail(self) -> list[Leg]:
        """The legs that it took, the last only as far as it got."""
        *whole, last = self._legs[: self._begun]
        return [*whole, last._replace(end=self._ref[self._piece.id].at)]

    def run(self) -> bool:
        """True if nothing stopped it."""
        ref, wires = self._ref, list(self._tripwires())
        for leg in self._legs:
            self._begun += 1
            met = [(part, wire) for wire in wires if (part := placing.entry(leg.start, leg.end, *wire[:2])) is not None]
            met += [chance for enemy in self._near for chance in self._chances_to_force(leg, enemy)]
            if leg.how in ("fall", "jump") and leg.end.z < leg.start.z and not is_off_table(ref, leg.end):
                if self._falls(leg):
                    return False
                # Nothing catches a figure on its way down.
                met = [(1.0, wire) for _, wire in met if dist(leg.end, wire.centre) <= wire.radius + _SLACK]
            for part, wire in sorted(met, key=lambda each: each[0]):
                here = placing.between(leg.start, leg.end, part)
                if leg.how == "walk" or part == 1 or placing.can_stand(ref, self._piece, here):
                    wires = [each for each in wires if each is not wire]
                    if self._springs(wire, here):
                        return False
            self._passed.append(leg.end)
        if not is_off_table(ref, self._passed[-1]):
            self._halt()
        return True

    def _chances_to_force(self, leg: Leg, enemy: Piece) -> Iterator[tuple[float, Tripwire]]:
        """Where a leg comes within an enemy's reach, and places after that, as a wall may be in the way at first."""
        piece = self._piece
        if enemy.id == self._charging and leg is self._legs[-1] and not self._ref.rules.options.charge_can_be_met:
            return
        (x, y, _), furthest = leg.start, piece.radius + enemy.radius + FORCING_REACH + TOUCHING
        if not (near := cross_circle(x - enemy.at.x, y - enemy.at.y, leg.end.x - x, leg.end.y - y, furthest)):
            return
        across = piece.radius + enemy.radius + sqrt(max(FORCING_REACH**2 - (leg.start.z - enemy.at.z) ** 2, 0))
        first = placing.entry(leg.start, leg.end, enemy.at._replace(z=leg.start.z), across)
        reach = FORCING_REACH
        if engaging.may_back_away(self._ref, piece, enemy):
            reach = min(reach, looking.apart(piece, enemy))
        steps, body = int(dist(leg.start, leg.end) / _FORCING_STEP) + 1, enemy.body
        parts = [step / steps for step in range(steps + 1) if near[0] <= step / steps <= near[1]]
        for part in parts if first is None else [first, *parts]:
            here = placing.between(leg.start, leg.end, part)
            if part == first or space.gap(Body(here, piece.radius, piece.height), body) < reach - _SLACK:
                yield part, Tripwire(here, 0.0, partial(self._forced, enemy))

    def _falls(self, leg: Leg) -> bool:
        self._passed = [leg.end]  # it cannot back up the drop to find room
        piece = placing.place(self._ref, self._ref[self._piece.id], leg.end)
        placing.suffer_fall(self._ref, piece, round(leg.start.z - leg.end.z, 6))
        return not self._ref.playing(piece.id)

    def _springs(self, wire: Tripwire, here: Point) -> bool:
        if is_off_table(self._ref, here):
            return False
        self._passed.append(here)
        placing.place(self._ref, self._ref[self._piece.id], here)
        if not wire.spring() and self._ref.playing(self._piece.id):
            return False
        if self._ref.playing(self._piece.id) and self._ref[self._piece.id].at == here:
            self._halt()
        return True

    def _halt(self) -> None:
        """Stop at the last place passed, or as little short of it as leaves room to stand."""
        ref, piece = self._ref, self._ref[self._piece.id]
        places = self._backwards()
        if Flag.FLYER in ref.kit(piece).flags:  # it lands on whatever is below
            places = (each for at in places for each in (at, space.landing(ref.table, piece.body._replace(at=at))))
        at = next((at for at in places if placing.can_stand(ref, piece, at)), None)
        self._say(placing.place(ref, piece, at or placing.room_for(ref, piece, self._passed[0]) or self._passed[0]))

    def _backwards(self) -> Iterator[Point]:
        for end, start in zip(self._passed[:0:-1], self._passed[-2::-1], strict=True):
            steps = int(dist(start, end) / _BACK_STEP) + 1
            yield from (placing.between(start, end, step / steps) for step in range(steps, 0, -1))

    def _say(self, piece: Piece) -> None:
        if piece.at != self._said:
            self._said = piece.at
            self._ref.tell(piece, f"moves to {piece.at}", "move")

    def _tripwires(self) -> Iterator[Tripwire]:
        ref, piece = self._ref, self._piece
        for enemy in self._near:
            # Level with the enemy's feet, so that a step up or down does not keep two bases apart.
            centre = enemy.at._replace(z=self._level_near(enemy))
            yield Tripwire(centre, piece.radius + enemy.radius + TOUCHING / 2, partial(self._touches, enemy))
        for hooks in ref.hooked("barriers"):
            yield from (Tripwire(centre, radius, lambda: True) for centre, radius in hooks.barriers(ref, piece))
        for hooks in ref.hooked("tripwires"):
            yield from hooks.tripwires(ref, piece)

    def _level_near(self, enemy: Piece) -> float:
        nearest = min([leg.end for leg in self._legs], key=lambda end: dist(end, enemy.at))
        return nearest.z if -self._piece.height < nearest.z - enemy.at.z < enemy.height else enemy.at.z

    def _forced(self, enemy: Piece) -> bool:
        ref, piece = self._ref, self._ref[self._piece.id]
        if enemy.id in self._asked or not engaging.forcing_place(ref, ref[enemy.id], piece):
            return False
        if not placing.can_stand(ref, piece, piece.at):
            return False
        self._asked.add(enemy.id)
        self._say(piece)
        return engaging.force(ref, enemy, piece)

    def _touches(self, enemy: Piece) -> bool:
        ref, piece = self._ref, self._ref[self._piece.id]
        if not ref.playing(enemy.id) or ref[enemy.id].at != enemy.at:
            return False
        if Flag.UNTOUCHABLE in ref.kit(piece).flags or not looking.notices(ref, piece, ref[enemy.id]):
            return False
        at = piece.at if placing.can_stand(ref, piece, piece.at) else placing.contact_with(ref, piece, enemy)
        if at is None or engaging.is_daunted(piece, enemy) or not engaging.braves(ref, piece, ref[enemy.id]):
            gap = ref.kit(enemy).plus(0, BlowQuantity.DREAD_GAP) or _BACK_STEP
            self._passed[-1] = looking.along(piece.at, placing.away_from(piece, enemy), gap)
            return True
        self._passed[-1] = at
        self._say(placing.place(ref, ref[piece.id], at))
        for foe in {each.id: each for each in [ref[enemy.id], *ref.foes(ref[piece.id])]}.values():
            if ref.playing(piece.id):
                engaging.join(ref, ref[piece.id], foe)
        return True
