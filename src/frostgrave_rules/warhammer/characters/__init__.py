"""Volume 3: characters, their careers, and what they meet and find."""

from frostgrave_rules.warhammer.characters.advancement import advance
from frostgrave_rules.warhammer.characters.awards import experience
from frostgrave_rules.warhammer.characters.encounters import encounter, random_alignment, treasure
from frostgrave_rules.warhammer.characters.generation import become_wizard, random_character
from frostgrave_rules.warhammer.characters.injuries import injury
from frostgrave_rules.warhammer.characters.money import price, seek_work
from frostgrave_rules.warhammer.characters.profiles import Character, character

__all__ = [
    "Character",
    "advance",
    "become_wizard",
    "character",
    "encounter",
    "experience",
    "injury",
    "price",
    "random_alignment",
    "random_character",
    "seek_work",
    "treasure",
]
