"""The pieces that lie flat, and work on figures that stand on them."""

from collections.abc import Iterator
from math import cos, dist, radians, sin

from attrs import evolve

from frostgrave_rules.game import activations, bounds, engaging, harm, looking, placing, selecting
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.magic.effects import put_under
from frostgrave_rules.game.modules import displacing, props
from frostgrave_rules.game.modules.features import DISC, Feature, note, was_at
from frostgrave_rules.game.objectives import aimed_at, offer, site
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point, Shape

_STRIP = evolve(DISC, shape=Shape.BOX, length=12.0, width=2.0)
CLIMB_IN, CLIMB_OUT, IN_A_PIT = "climb into pit", "climb out of pit", "In a Pit"


def _floats(ref: Referee, piece: Piece) -> bool:
    return Flag.FLYER in ref.kit(piece).flags or selecting.is_any(ref, piece, "levitate", "levitation")


def _step_off(ref: Referee, piece: Piece, marker: Marker) -> None:
    """To the nearest place that is clear of it."""
    reach = [step / 2 for step in range(1, int(2 * (marker.radius + piece.radius)) + 4)]
    around = (at for inches in reach for at in placing.places_round(ref, piece, piece.at, inches, piece.at))
    if at := next((at for at in around if not props.is_on(marker, at, piece.radius)), None):
        displacing.teleport(ref, piece, at)


class LavaFlow(Feature):
    name, pattern = "Lava Flow", _STRIP
    left = "routes do not shun it, and the free move, whose length is not given, is to the nearest place clear of it."

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for marker in ref.marked(self.kind) if how == "move" else ():
            passed = not (was_at(piece, marker) or self.holds(marker, piece)) and self._is_crossed(ref, marker)
            if passed and selecting.is_exposed(ref, ref[piece.id]):
                self._burns(ref, piece)
        super().moved(ref, piece, how)

    def _is_crossed(self, ref: Referee, marker: Marker) -> bool:
        level = [leg for leg in ref.trail if leg.how == "walk" and abs(leg.start.z - site(marker).z) <= space.STEP]
        lines = [(it.start.x, it.start.y, it.end.x - it.start.x, it.end.y - it.start.y) for it in level]
        return any(props.footprint(marker).cross(*line, 0.0) for line in lines)

    def _burns(self, ref: Referee, piece: Piece) -> bool:
        """True if it was burnt, and still stands."""
        if _floats(ref, piece):
            return False
        harm.hurt(ref, piece, 5, self.name)
        return ref.playing(piece.id)

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        if self._burns(ref, piece) and (
            piece.side is None or ref.ask(piece, "escape", "leave the lava?", (True, False))
        ):
            _step_off(ref, ref[piece.id], marker)

    def activates_at(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        if self._burns(ref, piece) and not harm.test(ref, piece, Stat.WILL, 18, name="Will Roll in the lava").passed:
            activation = activations.of(ref, piece)
            activations.change(ref, piece, actions=min(activation.actions if activation else 0, 1), not_moving=1)


class LevitationDisc(Feature):
    name, pattern, count = "Levitation Disc", DISC, 4
    left = "all that it does, as the source says neither how likely it is to move nor which way."


class MovingFloor(Feature):
    name, pattern, count = "Moving Floor", _STRIP, 2

    def lay(self, ref: Referee, count: int) -> None:
        for angle, length in ((0.0, ref.table.width), (90.0, ref.table.depth)):
            self.add(ref, evolve(self.pattern, at=ref.centre, length=length, angle=angle))

    def turn_ends(self, ref: Referee) -> None:
        for marker in ref.marked(self.kind):
            if ref.roll(marker.id, "roll to move") >= 16:
                way = looking.random_heading(ref, marker.id)
                # Those in front go first, or they would be in the way of the rest.
                riders = sorted(self.held(ref, marker), key=lambda each: -each.at.x * way[0] - each.at.y * way[1])
                for piece in selecting.still_there(ref, riders):
                    if self._goes_along(ref, piece):
                        displacing.push(ref, piece, way, 5)

    def _goes_along(self, ref: Referee, piece: Piece) -> bool:
        if selecting.is_any(ref, piece, "ethereal"):
            return False
        if not _floats(ref, piece):
            return True
        return piece.side is not None and bool(ref.ask(piece, "ride", "move with the floor?", (False, True)))


class Pit(Feature):
    name, pattern = "Pit", evolve(DISC, length=3.0)
    left = "a figure in one is held in place, but is neither out of sight nor out of reach. None is hidden."

    def injure(self, ref: Referee, piece: Piece) -> None:
        harm.hurt(ref, piece, 5, self.name, (Fact.HAZARD, Fact.FALLING))

    def barriers(self, ref: Referee, piece: Piece) -> Iterator[tuple[Point, float]]:
        for marker in ref.marked(self.kind):
            if not (_floats(ref, piece) or self.holds(marker, piece)):
                yield site(marker), marker.radius + piece.radius

    def _at_rim(self, ref: Referee, piece: Piece) -> list[Marker]:
        near = [each for each in ref.marked(self.kind) if props.is_on(each, piece.at, piece.radius + props.BESIDE)]
        return [] if not near or effects.is_under(piece, IN_A_PIT) or _floats(ref, piece) else near

    def _put_in(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        displacing.put_down(ref, piece, site(marker))
        if self.holds(marker, ref[piece.id]):
            put_under(ref, piece, IN_A_PIT)
        engaging.meet(ref, piece)

    def shoved(self, ref: Referee, piece: Piece, towards: Point, by: Piece | None) -> None:
        for marker in self._at_rim(ref, piece)[:1]:
            if not harm.test(ref, piece, Stat.MOVE, 20, Fact.FALLING, name="Move Roll at the pit").passed:
                self._put_in(ref, ref[piece.id], marker)
                self.injure(ref, piece)

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        pits = ref.marked("pit") + ref.marked("spiked_pit")
        if effects.is_under(piece, IN_A_PIT) and not any(self.holds(each, piece) for each in pits):
            effects.end_named(ref, piece, IN_A_PIT)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for marker in self._at_rim(ref, piece):
            yield from offer(ref, piece, CLIMB_IN, marker.id, Cost.EITHER)
        for marker in ref.marked(self.kind) if effects.is_under(piece, IN_A_PIT) else ():
            if self.holds(marker, piece):
                yield from offer(ref, piece, CLIMB_OUT, marker.id, Cost.EITHER)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.EITHER)
        if action.what == CLIMB_IN:
            self._put_in(ref, piece, aimed_at(ref, action))
        elif harm.test(ref, piece, Stat.MOVE, 14, name="Move Roll to climb out").passed:
            _step_off(ref, ref[piece.id], aimed_at(ref, action))

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        action = next(self.specials(ref, piece), None) if effects.is_under(piece, IN_A_PIT) else None
        if action:
            self.special(ref, piece, action)
        return action is not None


class SpikedPit(Pit):
    name = "Spiked Pit"

    def injure(self, ref: Referee, piece: Piece) -> None:
        harm.attack(ref, piece, 6, self.name)


class RotatingPlinth(Feature):
    name, pattern = "Rotating Plinth", evolve(DISC, length=12.0)
    left = "it carries figures and treasure round, but no terrain."

    def lay(self, ref: Referee, count: int) -> None:
        self.add(ref, evolve(self.pattern, at=ref.centre))

    def turn_ends(self, ref: Referee) -> None:
        degrees = ref.rules.options.plinth_turns
        for marker in ref.marked(self.kind):
            if degrees is None:
                ref.list_unmodelled([f"{self.name}: it stays still, as the source gives no angle. Set plinth_turns."])
            elif ref.roll(marker.id, "roll to turn") >= 9:
                self._turn(ref, marker, radians(degrees))

    def _turn(self, ref: Referee, marker: Marker, angle: float) -> None:
        def turned(at: Point) -> Point:
            hub = site(marker)
            x, y = at.x - hub.x, at.y - hub.y
            return Point(hub.x + x * cos(angle) - y * sin(angle), hub.y + x * sin(angle) + y * cos(angle), at.z)

        with displacing.all_at_once(ref):
            riders = [placing.place(ref, each, turned(each.at)) for each in list(self.held(ref, marker))]
            for piece in riders:
                displacing.put_down(ref, piece, bounds.on_the_table(ref, piece.at))
        for token in [each for each in ref.tokens if each.loose and props.is_on(marker, each.at)]:
            displacing.put_token(ref, token.id, turned(token.at))


class SpinningDisc(Feature):
    name, pattern, count = "Spinning Disc", DISC, 2

    def turn_ends(self, ref: Referee) -> None:
        die = ref.rules.options.spinning_disc_die
        for marker in ref.marked(self.kind):
            if die is None:
                ref.list_unmodelled([f"{self.name}: the source does not say how far it flings. Set spinning_disc_die."])
            elif ref.roll(marker.id, "roll to spin") <= 10:
                for piece in self.held(ref, marker):
                    self._fling(ref, piece, ref.roll(piece, "roll for the distance", die))

    def _fling(self, ref: Referee, piece: Piece, inches: int) -> None:
        way = looking.random_heading(ref, piece)
        stop, clear = [
            space.slide(table, piece.body, way, inches, over=space.STEP)
            for table in (ref.table, evolve(ref.table, terrain=()))
        ]
        displacing.push(ref, piece, way, inches)
        if ref.playing(piece.id) and dist(stop[:2], clear[:2]) > TOUCHING >= dist(stop[:2], ref[piece.id].at[:2]):
            harm.hurt(ref, piece, 2, self.name)


class TeleportationDisc(Feature):
    name, pattern, count = "Teleportation Disc", DISC, 3
    left = "a figure steps on one only by stopping on it."

    def lay(self, ref: Referee, count: int) -> None:
        for at in props.places(ref, self.name, count, apart=(self.kind, 10 + self.pattern.length)):
            self.add(ref, evolve(self.pattern, at=at))

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        others = [each for each in ref.marked(self.kind) if each.id != marker.id]
        if others and ref.roll(piece, "roll to be teleported") >= 11:
            other = ref.draw(piece, "roll for the disc", others)
            note(ref, piece.id, other)  # to arrive is not to step on
            displacing.teleport(ref, ref[piece.id], site(other))

    activates_at = reached
