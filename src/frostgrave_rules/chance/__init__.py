"""Dice, choices, enumeration and sampling. Knows no game."""
