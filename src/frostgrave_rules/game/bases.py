"""What a warband's base does in a game, beyond its clauses."""

from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee


class Bases(Hooks):
    def initiative_bonus(self, ref: Referee, player: int) -> int:
        bonus = 0
        for feature in () if ref.warbands[player].ragged else ref.warbands[player].features:
            if not feature.initiative or any(marker.player == player for marker in ref.marked(feature.key)):
                continue
            question = f"use the {feature} for +{feature.initiative} to this Initiative Roll?"
            # Going first counts for little in the first turn, when the warbands are far apart.
            if ref.ask(player, "initiative_bonus", question, (False, True), advice=ref.turn > 1, source=feature.name):
                ref.add_marker(feature.key, player=player)
                bonus += feature.initiative
        return bonus
