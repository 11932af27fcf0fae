"""Bots, whole games between them, and the records of games."""

from frostgrave_rules.play.bots import Bot, RandomBot
from frostgrave_rules.play.campaigning import Campaign, Career, campaign, resume
from frostgrave_rules.play.greedy import GreedyBot
from frostgrave_rules.play.jobs import Failure
from frostgrave_rules.play.matches import compare, match, match_game
from frostgrave_rules.play.playing import final_state, finish, game
from frostgrave_rules.play.prospects import Prospect, Prospects, campaigns
from frostgrave_rules.play.records import Record, Step
from frostgrave_rules.play.results import Average, Comparison, Match, Side, Survival

__all__ = [
    "Average",
    "Bot",
    "Campaign",
    "Career",
    "Comparison",
    "Failure",
    "GreedyBot",
    "Match",
    "Prospect",
    "Prospects",
    "RandomBot",
    "Record",
    "Side",
    "Step",
    "Survival",
    "campaign",
    "campaigns",
    "compare",
    "final_state",
    "finish",
    "game",
    "match",
    "match_game",
    "resume",
]
