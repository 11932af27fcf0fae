"""Volume 2: wizards, their spells, and enchanted weapons."""

from frostgrave_rules.warhammer.magic.casting import CastResult, cast
from frostgrave_rules.warhammer.magic.fumbles import fumble, roll_on
from frostgrave_rules.warhammer.magic.generation import WizardResult, random_wizard
from frostgrave_rules.warhammer.magic.spells import Spell, spell
from frostgrave_rules.warhammer.magic.weapons import WeaponResult, enchanted_weapon
from frostgrave_rules.warhammer.magic.wizards import Wizard, rest, trance, wear_off, wizard

__all__ = [
    "CastResult",
    "Spell",
    "WeaponResult",
    "Wizard",
    "WizardResult",
    "cast",
    "enchanted_weapon",
    "fumble",
    "random_wizard",
    "rest",
    "roll_on",
    "spell",
    "trance",
    "wear_off",
    "wizard",
]
