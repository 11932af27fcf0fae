"""The Ice Storm: a chained treasure, and icicles at the end of every turn."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, harm, objectives, selecting, siting
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.sheets import Modifier
from frostgrave_rules.model.stats import Stat

LOCK_TARGET, LOCK_BONUS, ICICLE = 18, 4, 2
LOCK_PICKERS = ("Thief", "Treasure Hunter")


class TheIceStorm(Scenario):
    name = "The Ice Storm"

    def set_up(self, ref: Referee) -> None:
        ref.add_token(siting.footing(ref, ref.centre), central=True, held="chained down")

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        return objectives.offer_at_held_treasure(ref, piece, "pick lock")

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        trade = piece.figure.type.name
        bonus = [Modifier(trade, LOCK_BONUS)] if trade in LOCK_PICKERS else []
        if harm.test(ref, piece, Stat.MOVE, LOCK_TARGET, name="Move Roll to pick the lock", bonus=bonus).passed:
            objectives.release_to(ref, piece, action.target)

    def turn_ends(self, ref: Referee) -> None:
        for player in ref.order:
            _throw_icicle(ref, player)


def _throw_icicle(ref: Referee, player: int) -> None:
    figures = [each for each in selecting.tangible(ref) if not (is_spellcaster(each) or ref.kit(each).is_object)]
    enemies = [each for each in figures if each.side not in (player, None)]
    if enemies and ref.rules.options.icicle_enemies_first:
        figures = enemies
    # The advice is an enemy before a creature before a friend: one with treasure, or else the weakest.
    figures.sort(key=lambda each: (each.side == player, each.side is None, -each.figure.treasure, each.figure.health))
    if not figures:
        return
    victim = ref[str(ref.ask(player, "icicle", "Whom does the icicle strike?", tuple([each.id for each in figures])))]
    harm.attack(ref, victim, ICICLE, "Icicle")
    if ref[victim.id].fate is Fate.FALLEN:
        ref.award(victim.side, "losing a member to an icicle", once=False, experience=20)


SCENARIO = TheIceStorm()
