"""Uncontrolled creatures that a shot draws, or that go on after shooting."""

from frostgrave_rules.game import activations, creatures, looking
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.words.shots import ShotFlag, ShotQuantity


class WildShooters(Hooks):
    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        before, closes = activations.of(ref, piece), ShotFlag.SHOOTS_THEN_CLOSES in ref.kit(piece).flags
        if before is None or ref.foes(piece):
            return False
        quarry = _bait(ref, piece) or (creatures.prey(ref, piece) if closes and not before.shots else None)
        if quarry is None:
            return False
        creatures.hunt(ref, piece, quarry)
        after = activations.of(ref, piece)
        if closes and after and after.shots > before.shots:  # a hunt ends the activation with the shot
            activations.change(ref, piece, actions=before.actions - 1)
        return True


def _bait(ref: Referee, piece: Piece) -> Piece | None:
    if "self:animal" not in ref.kit(piece).view.facts:
        return None
    reach = [(each, ref.kit(each).view.changed(ShotQuantity.BAITS_WITHIN, 0)) for each in ref.enemies(piece)]
    near = [each for each, inches in reach if inches and looking.apart(piece, each) <= inches]
    seen = [it for it in near if looking.notices(ref, piece, it) and looking.sees(ref, piece, it, to_shoot=True)]
    seen += [each for each in near if ShotFlag.SCENTED in ref.kit(each).flags]
    return min(seen, key=lambda each: looking.apart(piece, each), default=None)
