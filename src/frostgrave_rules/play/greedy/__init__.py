"""A bot that plays for the treasure, and looks no further ahead than one activation."""

from frostgrave_rules.play.greedy.bot import GreedyBot

__all__ = ["GreedyBot"]
