"""What happens between games. Each step is pure: a warband and dice in, a ledger with the new warband out."""

from frostgrave_rules.campaign.bases import buy_resource, establish_base
from frostgrave_rules.campaign.experience import gain_experience, improve_spell, improve_stat, learn_spell
from frostgrave_rules.campaign.ledgers import Ledger, Line
from frostgrave_rules.campaign.spending import buy, dismiss, hire, sell
from frostgrave_rules.campaign.treasure import count_treasure
from frostgrave_rules.campaign.worth import TreasureOdds, treasure_odds

__all__ = [
    "Ledger",
    "Line",
    "TreasureOdds",
    "buy",
    "buy_resource",
    "count_treasure",
    "dismiss",
    "establish_base",
    "gain_experience",
    "hire",
    "improve_spell",
    "improve_stat",
    "learn_spell",
    "sell",
    "treasure_odds",
]
