"""A bot that plays for the treasure, by estimates and with no search."""

from frostgrave_rules.play.greedy.bot import GreedyBot

__all__ = ["GreedyBot"]
