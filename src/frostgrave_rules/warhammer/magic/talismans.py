"""What a spell takes from a wizard's pack."""

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.magic.spells import Spell

_ALL_HUMOURS = "Amulet of the 4 Humours"
_WERE = ("Were-Scalp", "Were-Amulet", "Were-Philtre")


def known() -> list[str]:
    needed = [name for each in data.read("spells")["spell"] for name in each.get("talismans", ())]
    return list(dict.fromkeys([*needed, *map(_amulet_for, needed), *_WERE, _ALL_HUMOURS]))


def is_philtre(name: str) -> bool:
    return "Philtre" in name


def after_casting(held: tuple[str, ...], spell: Spell) -> tuple[str, ...]:
    """Philtres are used up. An amulet spares one, but a spell can use only one amulet."""
    needed, left = list(spell.talismans), list(held)
    if not any(name.startswith("Amulet") for name in needed):
        replaceable = [name for name in needed if is_philtre(name) and _amulet_for(name) in held]
        if _ALL_HUMOURS in held:
            needed = [name for name in needed if not is_philtre(name)]
        elif replaceable:
            needed.remove(min(replaceable, key=held.count))
    for name in needed:
        found = next((each for each in (_WERE if name in _WERE else (name,)) if each in left), None)
        if found is None:
            raise RuleViolation("Talismans", f"{spell.name} needs a talisman that the wizard lacks: {name}")
        if is_philtre(found):
            left.remove(found)
    return tuple(left)


def _amulet_for(philtre: str) -> str:
    return philtre.replace("Philtre", "Amulet")
