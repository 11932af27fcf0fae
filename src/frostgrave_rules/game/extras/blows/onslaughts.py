"""Attacks that take no action: on winning a fight, and at the end of a rush."""

from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.game import activations, combat, harm, knacks
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.feats import FeatFlag
from frostgrave_rules.resolve.results import Winner

_BOWLED = "bowled over "


def _can_attack(ref: Referee, id: str, foe: str) -> bool:
    able = ref.playing(id) and Flag.CANNOT_ATTACK not in ref.kit(ref[id]).flags
    return able and any(each.id == foe for each in ref.foes(ref[id]))


class Onslaughts(Hooks):
    def fought(self, ref: Referee, attacker: Piece, defender: Piece, winner: Winner) -> None:
        won, lost = (attacker, defender) if winner is Winner.ATTACKER else (defender, attacker)
        knack = knacks.ready(ref, ref[won.id], FeatFlag.STRIKES_AGAIN)
        if not knack or winner is Winner.BOTH or not _can_attack(ref, won.id, lost.id):
            return
        tag = f"{won.id} struck again"
        if all(tag not in each.tags for each in ref.activations) and knacks.offer(ref, won, knack, f"on {lost}"):
            for each in ref.activations:
                activations.tag(ref, ref[each.figure], tag)
            combat.exchange(ref, ref[won.id], ref[lost.id])

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        activation, knack = activations.of(ref, piece), ref.kit(piece).view.flagged(FeatFlag.BOWLS_OVER)
        if not (knack and activation and activation.charged and how == "move"):
            return
        foe, beaten = ref[activation.charged[-1]], [tag for tag in activation.tags if tag.startswith(_BOWLED)]
        if not _can_attack(ref, piece.id, foe.id) or _BOWLED + foe.id in beaten:
            return
        again = len(beaten) == 1 and activation.taken == 2
        if again or knacks.offer(ref, piece, knacks.ready(ref, piece, FeatFlag.BOWLS_OVER), f"on {foe}"):
            assert isinstance(knack.owner, Item)
            if _rush(ref, ref[piece.id], foe, knack.owner) is Winner.ATTACKER:
                activations.tag(ref, piece, _BOWLED + foe.id)


def _rush(ref: Referee, piece: Piece, foe: Piece, item: Item) -> Winner:
    """The effect of the item's `use` lasts for this one exchange."""
    boost = item.use and item.use.lasting
    if boost:
        harm.update(ref, lay(piece.figure, new_effect(boost, USUAL_CASTING_ROLL), ref.rules))
    winner = combat.exchange(ref, ref[piece.id], foe, charging=True)
    if ref.playing(piece.id):
        effects.end_all(ref, piece, lambda lasting: lasting == boost)
    return winner
