"""Walks a figure along legs that are known to be legal, through whatever interrupts it."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist

from frostgrave_rules.game import engaging, harm, looking, placing, treasure
from frostgrave_rules.game.engaging import FORCING_REACH
from frostgrave_rules.game.hooks import Tripwire
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.table.paths import Gait, Leg
from frostgrave_rules.table.terrain import Point

_BACK_STEP = 0.2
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
    return Gait(piece.radius, piece.height, shuns_deep=Flag.SWIMMER not in flags, **ways)


def is_off_table(ref: Referee, at: Point) -> bool:
    return not (0 <= at.x <= ref.table.width and 0 <= at.y <= ref.table.depth)


def travel(ref: Referee, piece: Piece, legs: Sequence[Leg], *, charging: str = "") -> None:
    """`charging` is the enemy that it is heading for, which has no need to force combat."""
    journey = _Journey(ref, piece, legs, charging)
    if not legs:
        ref.tell(piece, "stays where it is", "move")
    elif journey.run() and is_off_table(ref, legs[-1].end):
        ref.tell(piece, "leaves the table", "move")
        treasure.secure(ref, ref[piece.id])
        harm.remove(ref, ref[piece.id], Fate.LEFT)
    else:
        placing.came_to_rest(ref, piece.id, "move")


class _Journey:
    def __init__(self, ref: Referee, piece: Piece, legs: Sequence[Leg], charging: str) -> None:
        self._ref, self._piece, self._legs, self._charging = ref, piece, legs, charging
        self._passed = [piece.at]
        self._said = piece.at

    def run(self) -> bool:
        """True if nothing stopped it."""
        ref, wires = self._ref, list(self._tripwires())
        for leg in self._legs:
            met = [(part, wire) for wire in wires if (part := placing.entry(leg.start, leg.end, *wire[:2])) is not None]
            for part, wire in sorted(met, key=lambda each: each[0]):
                here = placing.between(leg.start, leg.end, part)
                if leg.how == "walk" or part == 1 or placing.can_stand(ref, self._piece, here):
                    wires.remove(wire)
                    if self._springs(wire, here):
                        return False
            self._passed.append(leg.end)
            if leg.how == "fall" and self._falls(leg):
                return False
        if not is_off_table(ref, self._passed[-1]):
            self._halt()
        return True

    def _falls(self, leg: Leg) -> bool:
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
        at = next((at for at in self._backwards() if placing.can_stand(ref, piece, at)), self._passed[0])
        self._say(placing.place(ref, piece, at))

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
        furthest = sum([dist(leg.start, leg.end) for leg in self._legs]) + FORCING_REACH + piece.radius
        for enemy in ref.enemies(piece):
            if dist(enemy.at, piece.at) <= furthest + enemy.radius:
                touch = piece.radius + enemy.radius
                # Level with the enemy's feet, so that a step up or down does not keep two bases apart.
                centre = enemy.at._replace(z=self._level_near(enemy))
                if enemy.id != self._charging:
                    yield Tripwire(enemy.at, touch + FORCING_REACH, partial(self._forced, enemy))
                yield Tripwire(centre, touch + TOUCHING / 2, partial(self._touches, enemy))
        for hooks in ref.hooked("barriers"):
            yield from (Tripwire(centre, radius, lambda: True) for centre, radius in hooks.barriers(ref, piece))
        for hooks in ref.hooked("tripwires"):
            yield from hooks.tripwires(ref, piece)

    def _level_near(self, enemy: Piece) -> float:
        nearest = min([leg.end for leg in self._legs], key=lambda end: dist(end, enemy.at))
        return nearest.z if -self._piece.height < nearest.z - enemy.at.z < enemy.height else enemy.at.z

    def _forced(self, enemy: Piece) -> bool:
        ref, piece = self._ref, self._ref[self._piece.id]
        if not (ref.playing(enemy.id) and engaging.could_force(ref, ref[enemy.id], piece)):
            return False
        if not placing.can_stand(ref, piece, piece.at):
            return False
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
            self._passed[-1] = looking.along(piece.at, placing.away_from(piece, enemy), _BACK_STEP)
            return True
        self._passed[-1] = at
        self._say(placing.place(ref, ref[piece.id], at))
        for foe in {each.id: each for each in [ref[enemy.id], *ref.foes(ref[piece.id])]}.values():
            if ref.playing(piece.id):
                engaging.join(ref, ref[piece.id], foe)
        return True
