"""Where a wild shot goes, and what the noise of black powder draws."""

from frostgrave_rules.game import encounters, harm, looking
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.words.shots import ShotFact, ShotFlag
from frostgrave_rules.resolve.events import Consequence


class Gunfire(Hooks):
    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind == ShotFlag.WILD_SHOT:
            _wild_shot(ref, consequence)
        elif consequence.kind == "noise" and ref.rules.options.random_encounters and ref.scenario.random_encounters:
            ref.admit(encounters.RULE)
            if ref.roll(None, "roll for a random encounter") >= encounters.ENCOUNTER_FROM:
                encounters.wander_in(ref)


def _wild_shot(ref: Referee, consequence: Consequence) -> None:
    piece = ref[consequence.who.id]
    others = [each for each in ref.others(piece) if Flag.UNTOUCHABLE not in ref.kit(each).flags]
    seen = [each for each in others if looking.sees(ref, piece, each)]
    if nearest := min(seen, key=lambda each: looking.apart(piece, each), default=None):
        harm.attack(
            ref,
            nearest,
            0,
            consequence.source,
            (Fact.SHOT, Fact.MISSILE, ShotFact.FIREARM),
            origin=piece.body,
            by=piece,
        )
