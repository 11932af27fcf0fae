"""Balancing Scenarios: a creature is lent to a wizard who is far behind."""

from collections.abc import Iterable
from math import dist

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import encounters, placing
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Clause, Flag, Verb
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.table.terrain import Point

RULE = "Balancing Scenarios"
LEVELS = ((15, "Level 3 Encounters"), (11, "Level 2 Encounters"), (0, "Level 1 Encounters"))
FROM_EDGES = 8.0
_ON_LOAN = Entry(
    id="core:balancing_scenarios",
    name=RULE,
    book="core",
    clauses=tuple(Clause(verb=Verb.FLAG, to=flag) for flag in (Flag.NO_TREASURE, Flag.NO_FOLLOWING, Flag.NO_GROUP)),
)


class Balancing(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        return (_ON_LOAN,) if piece.source == RULE else ()

    def treasure_is_down(self, ref: Referee) -> None:
        levels = [warband.level for warband in ref.warbands]
        behind = max(levels) - min(levels)
        if len(levels) != 2 or behind < ref.rules.options.balancing_from:
            return
        ref.admit(RULE)
        table = next(name for least, name in LEVELS if behind >= least)
        player, kinds = levels.index(min(levels)), tuple(dict.fromkeys(encounters.roll_creatures(ref, table)))
        kind = ref.ask(player, "choose_creature", "borrow which creature?", kinds) if kinds[1:] else kinds[0]
        creature = figure(str(kind), permanent=False, rules=ref.rules)
        if places := _places(ref, placing.new_piece(creature, ref.centre, ref.rules)):
            where = ref.ask(player, "place", f"place the {creature} where?", tuple(places))
            placing.arrive(ref, creature, places[str(where)], side=player, source=RULE)


def _places(ref: Referee, piece: Piece) -> dict[str, Point]:
    """A grid of dry places far enough from every edge, the most central first."""
    inset = int(FROM_EDGES + piece.radius) + 1
    xs, ys = [range(inset, int(side) - inset + 1, 2) for side in (ref.table.width, ref.table.depth)]
    grid = sorted([Point(float(x), float(y)) for x in xs for y in ys], key=lambda at: dist(at, ref.centre))
    dry = [at for at in grid if not ref.in_deep_water(placing.new_piece(piece.figure, at, ref.rules))]
    return {str(at): at for at in dry if placing.can_stand(ref, piece, at)}
