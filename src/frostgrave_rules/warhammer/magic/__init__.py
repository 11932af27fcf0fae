"""Volume 2: wizards, their spells, and enchanted weapons."""

from frostgrave_rules.warhammer.magic.generation import WizardResult, random_wizard
from frostgrave_rules.warhammer.magic.spells import Spell, spell
from frostgrave_rules.warhammer.magic.weapons import WeaponResult, enchanted_weapon
from frostgrave_rules.warhammer.magic.wizards import Wizard, rest, trance, wizard

__all__ = [
    "Spell",
    "WeaponResult",
    "Wizard",
    "WizardResult",
    "enchanted_weapon",
    "random_wizard",
    "rest",
    "spell",
    "trance",
    "wizard",
]
