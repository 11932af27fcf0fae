"""What differs between creatures of one kind: a dragon's wits, a wizard's gift, a werecreature's followers."""

from typing import Any

from attrs import evolve, frozen

from frostgrave_rules.chance.dice import DiceLike, Die
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.regiments import Regiment, regiment, stat
from frostgrave_rules.warhammer.results import Result, happens, roll
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules


@frozen(kw_only=True)
class Individual(Result):
    """One creature, with what its entry leaves to the dice."""

    unit: Regiment
    qualities: tuple[str, ...] = ()
    """Such as "intelligent", "stupid" or "wizard"."""
    mastery: int = 0
    spells: tuple[int, ...] = ()
    """How many it knows of each level, from the first."""
    followers: int = 0


def individual(creature: str, *, dice: DiceLike, rules: Ruleset | None = None) -> Individual:
    """One of a creature, with its chances of being intelligent, Stupid or a wizard rolled for."""
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    found = Individual(unit=regiment(creature, rules=rules))
    found = _rolled(chance, found, data.read("charts")["individual"].get(found.unit.creature.name), rules)
    return evolve(found, events=tuple(chance.log))


def _rolled(chance: Chance, found: Individual, written: dict[str, Any] | None, rules: Ruleset) -> Individual:
    if written is None:
        return found
    who, kind = found.unit.name, found.unit.creature
    if not happens(chance, who, written["is"], written.get("percent", 100)):
        return _rolled(chance, found, written.get("otherwise"), rules)

    def count(what: str) -> int:
        given = written.get(what, 0)
        return given if isinstance(given, int) else int(roll(chance, who, what, Die.parse(given)))

    stats = evolve(kind.stats, initiative=stat(kind, "initiative", rules) + count("initiative"))
    kind = evolve(kind, stats=stats, stupidity=0 if written["is"] == "stupid" else kind.stupidity)
    found = evolve(
        found,
        unit=evolve(found.unit, creature=kind),
        qualities=(*found.qualities, written["is"]),
        mastery=found.mastery + count("mastery"),
        spells=(*found.spells, *filter(None, [count("spells")])),
        followers=found.followers + count("followers"),
    )
    return _rolled(chance, found, written.get("then"), rules)
