"""The Orb: the central treasure is sealed in glass that strikes back."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import activations, harm, looking, objectives, placing, siting
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.resolve.fights import Fight
from frostgrave_rules.resolve.results import Winner

ORB, ATTACK = "orb", "attack orb"
IMPS_FROM, THROWN = 6.0, 4.0


class TheOrb(Scenario):
    """The orb is a marker and no piece, so it cannot be shot at and holds nobody in combat."""

    name = "The Orb"

    def set_up(self, ref: Referee) -> None:
        siting.clear(ref, 2, ref.centre)
        ref.add_marker(ORB, at=ref.centre, radius=0.5, objective=True)
        for at in siting.square(ref, IMPS_FROM):
            imp = figure("Imp", traits=["Flying"], rules=ref.rules)
            placing.arrive(ref, evolve(imp, name="Winged Imp"), siting.footing(ref, at), source=self.name)

    def treasure_to_come(self, ref: Referee) -> bool:
        return bool(ref.marked(ORB))

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for orb in ref.marked(ORB):
            if objectives.touches(piece, orb) and Flag.CANNOT_ATTACK not in ref.kit(piece).flags:
                yield from objectives.offer(ref, piece, ATTACK, orb.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        ref.tell(piece, "attacks the orb", "action")
        fight = Fight.checked(ref.felt(piece), figure("Orb", rules=ref.rules), (0, 0), False, ref.rules)
        done = evolve(fight, contest=evolve(fight.contest, tie_is_harmless=True)).exchange(ref.chance)
        ref.consequences()
        harm.update(ref, done.attacker)
        if not done.defender.health:
            ref.remove_marker(ref.marked(ORB)[0])
            ref.tell(ref.add_token(ref.centre, central=True).id, "falls from the broken orb", "treasure")
            ref.award(piece.side, "destroying the orb", experience=25)
        elif done.winner is Winner.DEFENDER and ref.playing(piece.id):
            placing.shove(ref, piece, looking.heading(ref.centre, piece.at), THROWN)
            placing.came_to_rest(ref, piece.id, "push")


SCENARIO = TheOrb()
