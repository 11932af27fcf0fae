"""Cabinet Enslavement: a monster steps out, and serves whoever holds the most mechanisms."""

from collections import Counter

from frostgrave_rules.catalog import naming
from frostgrave_rules.game import arriving, looking
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.modules import props
from frostgrave_rules.game.objectives import site
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.selecting import members
from frostgrave_rules.game.state import Marker
from frostgrave_rules.table.terrain import Body

CABINET, MECHANISM, SOURCE = "cabinet", "mechanism", "Cabinet Enslavement"
HELD_WITHIN = 1.0


def _holder(ref: Referee, mechanism: Marker) -> int | None:
    body = Body(site(mechanism), mechanism.radius, 0.0)
    sides = {each.side for each in members(ref) if looking.apart(each, body) <= HELD_WITHIN + TOUCHING}
    return sides.pop() if len(sides) == 1 else None


def _master(ref: Referee) -> int | None:
    held = Counter(side for each in ref.marked(MECHANISM) if (side := _holder(ref, each)) is not None)
    leaders = [side for side, count in held.items() if count == max(held.values())]
    return leaders[0] if len(leaders) == 1 else None


class Cabinet(Hooks):
    def game_begins(self, ref: Referee) -> None:
        props.put_props(ref, CABINET)
        props.put_props(ref, MECHANISM, ref.rules.options.cabinet_mechanisms)
        ref.list_unmodelled([f"{SOURCE}: the source does not say when a creature comes. Here it is as each turn ends."])

    def turn_ends(self, ref: Referee) -> None:
        for cabinet in ref.marked(CABINET):
            table = naming.roll_table("Cabinet Creature", ref.rules.content)
            (name,) = table.read(ref.roll(None, "roll for the cabinet's creature"))
            arriving.bring(ref, name, site(cabinet), SOURCE, _master(ref))


HOOKS = (Cabinet(),)
