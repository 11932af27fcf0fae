"""The Alarm: every Combat Roll makes noise, and enough of it brings a guard."""

from frostgrave_rules.game import arriving, bounds, creatures, moving
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.objectives import site
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.travelling import gait_of
from frostgrave_rules.model.clauses import Quantity, Verb
from frostgrave_rules.resolve.results import Winner
from frostgrave_rules.table import routes

ALARM, SOURCE = "alarm", "The Alarm"
QUIET, RAISED = 1, 10


def _noise(ref: Referee, piece: Piece) -> int:
    if ref.rules.options.alarm != "maximum_security":
        return 1
    damage = [each for each in piece.figure.weapon.wielded if (each.verb, each.to) == (Verb.ADD, Quantity.DAMAGE)]
    return max(1 + sum([each.amount for each in damage if not each.when]), 0)


def _call_guard(ref: Referee) -> None:
    exits = ref.scenario.exits(ref) or ref.edges
    edge = ref.draw(None, "roll for the guard's way in", exits)
    at = ref.scenario.doorways(ref).get(edge) or bounds.home(ref, edge)
    arriving.bring(ref, "Thief", bounds.just_inside(ref, at), SOURCE)


class Alarm(Hooks):
    """Its marker has the count, and lies where the last roll was made."""

    def game_begins(self, ref: Referee) -> None:
        ref.add_marker(ALARM, number=QUIET)

    def exchanged(self, ref: Referee, attacker: Piece, defender: Piece, winner: Winner) -> None:
        for piece in (attacker, defender):
            (alarm,) = ref.marked(ALARM)
            count = alarm.number + _noise(ref, piece)
            ref.change_marker(alarm.id, number=QUIET if count >= RAISED else count, at=piece.at)
            ref.tell(SOURCE, "is raised" if count >= RAISED else f"stands at {count}")
            if count >= RAISED:
                _call_guard(ref)

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        if piece.source != SOURCE or ref.foes(piece) or creatures.prey(ref, piece):
            return False
        noise, most = site(ref.marked(ALARM)[0]), moving.allowance(ref, piece)
        legs = routes.route(ref.table, gait_of(ref, piece), piece.at, noise, most, within=piece.radius)
        moving.walk(ref, piece, legs)
        return True


HOOKS = (Alarm(),)
