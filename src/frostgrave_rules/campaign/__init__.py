"""What happens between games. Each step is pure: a warband and dice in, a ledger with the new warband out."""

from frostgrave_rules.campaign.bases import buy_resource, establish_base
from frostgrave_rules.campaign.captains import learn_trick
from frostgrave_rules.campaign.chances import survival_odds
from frostgrave_rules.campaign.experience import gain_experience
from frostgrave_rules.campaign.ledgers import Ledger, Line
from frostgrave_rules.campaign.levels import improve_spell, improve_stat, learn_spell
from frostgrave_rules.campaign.orders import TypedReport, apply_report
from frostgrave_rules.campaign.policy import manage
from frostgrave_rules.campaign.potions import use
from frostgrave_rules.campaign.ragged import end_ragged
from frostgrave_rules.campaign.sequence import after_game
from frostgrave_rules.campaign.spells import before_game, cast, spells_after
from frostgrave_rules.campaign.spending import buy, dismiss, hire, sell
from frostgrave_rules.campaign.succession import succeed
from frostgrave_rules.campaign.supplies import buy_supplies, feed, sell_supplies
from frostgrave_rules.campaign.survival import survive
from frostgrave_rules.campaign.trading import spend_experience
from frostgrave_rules.campaign.treasure import count_treasure
from frostgrave_rules.campaign.turning import become
from frostgrave_rules.campaign.underworld import hire_muscle, intimidate, pay_markers, take_loan
from frostgrave_rules.campaign.worth import TreasureOdds, treasure_odds
from frostgrave_rules.model.reports import Award, ItemNote, Kill, WarbandReport

__all__ = [
    "Award",
    "ItemNote",
    "Kill",
    "Ledger",
    "Line",
    "TreasureOdds",
    "TypedReport",
    "WarbandReport",
    "after_game",
    "apply_report",
    "become",
    "before_game",
    "buy",
    "buy_resource",
    "buy_supplies",
    "cast",
    "count_treasure",
    "dismiss",
    "end_ragged",
    "establish_base",
    "feed",
    "gain_experience",
    "hire",
    "hire_muscle",
    "improve_spell",
    "improve_stat",
    "intimidate",
    "learn_spell",
    "learn_trick",
    "manage",
    "pay_markers",
    "sell",
    "sell_supplies",
    "spells_after",
    "spend_experience",
    "succeed",
    "survival_odds",
    "survive",
    "take_loan",
    "treasure_odds",
    "use",
]
