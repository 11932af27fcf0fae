"""Creatures that come from a scenario's own table, at its numbered points."""

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.game import bounds, engaging, harm, placing
from frostgrave_rules.game.hooks import EDGES, Hooks
from frostgrave_rules.game.modules.solo.hunting import on_table
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import State
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.options.solo import Spawn, points, spawns
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.table.terrain import Point


def _rows(rules: Ruleset) -> list[Spawn]:
    return spawns("spawn_table", rules.options.spawn_table)


def _figures(row: Spawn, rules: Ruleset) -> list[Figure]:
    return [figure(name, permanent=False, rules=rules) for name in row.creatures]


class Spawning(Hooks):
    def check_start(self, state: State) -> None:
        count = len(on_table(state, "spawn_points"))
        for row in _rows(state.rules):
            _figures(row, state.rules)  # so that a wrong name is found before play
            if row.point is not None and not 1 <= row.point <= count:
                raise BadArgument(f"spawn_table needs point {row.point}, but spawn_points lists {count}")

    def turn_ends(self, ref: Referee) -> None:
        if not (rows := _rows(ref.rules)):
            return
        if "spawn_rolls" not in ref.rules.changed:
            ref.list_unmodelled(["Spawning: the source does not say when to roll. Here it is once, as a turn ends."])
        for _ in range(ref.rules.options.spawn_rolls):
            face = ref.roll(None, "roll on the spawn table")
            for row in [each for each in rows if face in each.rolls]:
                _spawn(ref, row)


def _spawn(ref: Referee, row: Spawn) -> None:
    """With no spawn points, it comes in at the middle of a random edge, as an encounter does."""
    places = [Point(*each) for each in points("spawn_points", ref.rules.options.spawn_points)]
    places = places or [bounds.home(ref, edge) for edge in EDGES]
    at = places[row.point - 1 if row.point else ref.pick(None, "roll for the spawn point", len(places))]
    for piece in placing.arrive_together(ref, _figures(row, ref.rules), at, source=harm.ENCOUNTERED):
        engaging.meet(ref, ref[piece.id])
