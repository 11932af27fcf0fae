"""The Right Hand and the Left Hand: a statue on a pyramid burns or heals those nearest to it."""

from collections.abc import Iterator
from functools import partial

from frostgrave_rules.game import harm, looking, objectives, siting
from frostgrave_rules.game.hooks import Placement, Scenario, Tripwire
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.scenarios import _figures, _rewards
from frostgrave_rules.game.selecting import members
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.table import sight
from frostgrave_rules.table.terrain import Body, Terrain

STATUE, STATUE_HEIGHT = "statue", 2.0
TIERS, TIER_HEIGHT = (8.0, 6.0, 4.0), 3.0
HANDS, BURNS_UP_TO, BOLT, HEALING = 2, 10, 5, 5


class TheRightHandAndTheLeftHand(Scenario):
    name = "The Right Hand and the Left Hand"

    def set_up(self, ref: Referee) -> None:
        siting.clear(ref, 7, ref.centre)
        for tier, side in enumerate(TIERS):
            at = siting.from_centre(ref, 0, 0, tier * TIER_HEIGHT)
            ref.add_terrain(Terrain(at=at, length=side, width=side, height=TIER_HEIGHT, name="pyramid"))
        top = siting.from_centre(ref, 0, 0, len(TIERS) * TIER_HEIGHT)
        ref.add_marker(STATUE, at=top, radius=0.5, objective=True)

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        near, far = super().treasure_placements(ref)
        return near._replace(near=ref.centre), far  # the top is too high for any ground to be in reach of it

    def treasure_to_come(self, ref: Referee) -> bool:
        return ref.marked(STATUE)[0].objective

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for statue in ref.marked(STATUE):
            if statue.objective and statue.at:
                yield Tripwire(statue.at, statue.radius + piece.radius, partial(_touch, ref, piece.id))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        over = max(abs(piece.at.x - ref.centre.x), abs(piece.at.y - ref.centre.y)) <= TIERS[0] / 2 + piece.radius
        if over and piece.at.z >= TIER_HEIGHT - TOUCHING:
            _rewards.award_by_rank(ref, piece, "stepping onto the pyramid", apprentice=10, wizard=20)
        if objectives.touches(piece, ref.marked(STATUE)[0]):
            _touch(ref, piece.id)

    def turn_ends(self, ref: Referee) -> None:
        (statue,) = ref.marked(STATUE)
        assert statue.at
        body = Body(statue.at, statue.radius, STATUE_HEIGHT)
        seen = [each for each in members(ref) if _can_be_picked(ref, body, each)]
        for piece in sorted(seen, key=lambda each: looking.apart(body, each))[:HANDS]:
            if ref.roll("The statue", f"roll for its spell on {piece}") <= BURNS_UP_TO:
                harm.attack(ref, piece, BOLT, "The statue", _figures.FIERY_SHOT, origin=body)
            else:
                harm.change(ref, piece, Change(healing=HEALING))


def _can_be_picked(ref: Referee, statue: Body, piece: Piece) -> bool:
    hidden = ref.kit(piece).flags & {Flag.UNSEEN, Flag.UNTOUCHABLE}
    return not hidden and sight.sees(ref.table, statue, piece.body)


def _touch(ref: Referee, id: str) -> bool:
    piece, (statue,) = ref[id], ref.marked(STATUE)
    if statue.objective and statue.at:
        ref.change_marker(statue.id, objective=False)
        at = looking.along(statue.at, looking.heading(statue.at, piece.at), statue.radius)
        ref.tell(ref.add_token(at, central=True).id, "appears beside the statue", "treasure")
        ref.award(piece.side, "touching the statue first", experience=30)
    return False


SCENARIO = TheRightHandAndTheLeftHand()
