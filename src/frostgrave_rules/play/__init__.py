"""Bots, whole games between them, and the records of games."""

from frostgrave_rules.play.bots import Bot, RandomBot, bot
from frostgrave_rules.play.playing import final_state, finish, game
from frostgrave_rules.play.records import Record, Step

__all__ = ["Bot", "RandomBot", "Record", "Step", "bot", "final_state", "finish", "game"]
