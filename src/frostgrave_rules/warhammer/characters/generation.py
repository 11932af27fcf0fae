"""Rolling up a character, and starting it as a wizard."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import key, match
from frostgrave_rules.chance.dice import DiceLike, Die
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import DiceError, RuleViolation
from frostgrave_rules.warhammer import data, magic
from frostgrave_rules.warhammer.battles.creatures import entry_named
from frostgrave_rules.warhammer.battles.regiments import Regiment, regiment
from frostgrave_rules.warhammer.characters import profiles
from frostgrave_rules.warhammer.characters.profiles import Character, checked_character, personal
from frostgrave_rules.warhammer.magic.generation import PERSONAL, generated
from frostgrave_rules.warhammer.magic.written import as_read, rolled, row_of
from frostgrave_rules.warhammer.results import D6, D100, TWO_D6, Result, modifiers, roll
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_LEAST_INTELLIGENCE = 6
_LIFE_PER_PIP = 200
_MOST_REROLLS = 1000
_PERSONAL = ("intelligence", "cool", "will_power", "leadership")


@frozen(kw_only=True)
class CharacterResult(Result):
    """A character as it now is."""

    character: Character


def random_character(
    race: str | None = None,
    *,
    dice: DiceLike,
    name: str | None = None,
    primary: str | None = None,
    alignment: str | None = None,
    wizard: bool = False,
    rules: Ruleset | None = None,
) -> CharacterResult:
    """A new character, of a `race` that is rolled unless given. The player chooses its `primary` and `alignment`.

    With `wizard` it is one of Volume 2's random wizards, who is met ready made.
    """
    wizard = _checks.switch("wizard", wizard)
    rules, chance, races = checked_rules(rules), Chance.of(dice, None), data.read("characters")["race"]
    if race is None:
        tops = {each: written["upto"] for each, written in races.items()}
        race = roll(chance, "", "race", read=lambda score: row_of(tops, score))
    blank = profiles.character(_figure(race, name, rules), primary=primary, alignment=alignment, rules=rules)
    written, who = as_read(races[blank.race], rules), str(blank)
    if blank.alignment not in written["alignments"]:
        raise RuleViolation("Alignments", f"a new {blank.race} is {' or '.join(written['alignments'])}")
    status = _row(chance, who, "social status", written["status"], lowest=0)
    age = rolled(chance, who, "age", written["age"])
    stats = _fighting(chance, who, written, blank.primary, rules)
    count = rolled(chance, who, "skills", "1d4-1")
    skills = [_row(chance, who, "skill", data.read("characters")["skill"]) for _ in range(count)]
    mind = {each: rolled(chance, who, each.replace("_", " "), dice_) for each, dice_ in written["mind"].items()}
    kit = written | status
    made = evolve(
        blank,
        figure=regiment(blank.figure.creature.name, name=who, stats=stats, rules=rules, **kit.get("gear", {})),
        status=status["name"],
        age=age,
        intelligence=mind["intelligence"],
        cool=mind["cool"] + max([each.get("cool", 0) for each in skills], default=0),
        will_power=mind["will_power"],
        leadership=roll(chance, who, "leadership", read=lambda score: score // 2 + status.get("leadership", 0)),
        skills=tuple(each["name"] for each in skills),
        crowns=roll(chance, who, "crowns", read=lambda score: score * status["wealth"]),
        owns=tuple(kit.get("owns", ())),
    )
    return _as_wizard(chance, made, rules) if wizard else CharacterResult(character=made, events=tuple(chance.log))


def _as_wizard(chance: Chance, who: Character, rules: Ruleset) -> CharacterResult:
    """Each level of Mastery raises the personal characteristics too. A Necromancer has to be Evil."""
    found = generated(chance, who.figure, rules)
    mage = evolve(found.wizard, evil=found.wizard.evil or who.alignment == "Evil")
    mind: dict[str, Any] = {name: personal(who, name) + mage.mastery for name in _PERSONAL}
    made = evolve(who, figure=mage.figure, wizard=mage, alignment="Evil" if mage.evil else who.alignment, **mind)
    left = tuple(each for each in found.unmodelled if each != PERSONAL)
    return CharacterResult(character=made, events=found.events, unmodelled=left)


def become_wizard(character: Character, spell: str, *, dice: DiceLike, rules: Ruleset | None = None) -> CharacterResult:
    """A new character's start as a wizard, with one Level 1 `spell`."""
    rules, chance, who = checked_rules(rules), Chance.of(dice, None), checked_character(character)
    first = spell_to_learn(spell, rules)
    if who.wizard or who.experience:
        raise RuleViolation("Wizards' Careers", f"{who} has already begun a career")
    if personal(who, "intelligence") < _LEAST_INTELLIGENCE:
        raise RuleViolation("Wizards' Careers", f"it takes Intelligence {_LEAST_INTELLIGENCE}, not {who.intelligence}")
    if first.level != 1 or first.necromancy:
        raise RuleViolation("Wizards' Careers", f"{first.name} is not an ordinary Level 1 spell")
    stamina = roll(chance, str(who), "Constitution", TWO_D6, modifiers((personal(who, "will_power"), "Will Power")))
    die = Die.parse(data.read("characters")["race"][who.race]["life_energy"])
    made = magic.wizard(
        1,
        stamina,
        figure=who.figure,
        life_energy=roll(chance, str(who), "Life Energy", die, read=lambda score: score * _LIFE_PER_PIP),
        spells=[first.name],
        untried=[first.name],
        evil=who.alignment == "Evil",
        rules=rules,
    )
    return CharacterResult(character=evolve(who, wizard=made), events=tuple(chance.log))


def spell_to_learn(name: str, rules: Ruleset) -> magic.Spell:
    """One that can be cast in several ways is learnt as a whole."""
    choices = entry_named("spell", name, data.read("spells")["spell"]).get("choices", [None])
    return magic.spell(name, choice=next(iter(choices)), rules=rules)


def _figure(race: Any, name: str | None, rules: Ruleset) -> Regiment:
    """A race, or a creature of one. The creature lists have no plain Elf."""
    races = data.read("characters")["race"]
    if isinstance(race, str) and key(race) in map(key, races):
        race = match("race", race, races)
        return regiment(races[race]["creature"], name=race if name is None else name, rules=rules)
    return regiment(race, name=name, rules=rules)


def _row(chance: Chance, who: str, what: str, rows: list[dict[str, Any]], lowest: int = 1) -> dict[str, Any]:
    """On a chart whose `lowest` is nought, that is what 00 means."""
    tops = {each["name"]: each["upto"] for each in rows}
    name = roll(chance, who, what, D100, read=lambda score: row_of(tops, score if lowest else score % 100))
    return next(each for each in rows if each["name"] == name)


def _fighting(chance: Chance, who: str, race: Mapping[str, Any], primary: str, rules: Ruleset) -> dict[str, Any]:
    initiative = rolled(chance, who, "Initiative", race["initiative"])
    added = modifiers((race.get("bow_bonus", 0) * (primary == "bowskill"), "an Elf's bow"))
    best = roll(chance, who, primary, TWO_D6, added, lambda score: _combat_skill(score, rules))
    other = secondary_to(primary)
    return {
        "wounds": 1 if rules.option("starting_wounds") == "one" else 2,
        "attacks": 1,
        "initiative": initiative,
        primary: best,
        other: _secondary(chance, who, other, best, rules),
        "strength": roll(chance, who, "Strength", read=lambda score: race["strength"][score - 1]),
        "toughness": roll(chance, who, "Toughness", read=lambda score: race["toughness"][score - 1]),
    }


def secondary_to(primary: str) -> str:
    return next(each for each in profiles.COMBAT_SKILLS if each != primary)


def _combat_skill(score: int, rules: Ruleset) -> int:
    levels: list[int] = data.read("characters")["combat_skill"]
    return levels[score] if score < len(levels) else rules.value(f"Bowskill on {score}")


def _secondary(chance: Chance, who: str, what: str, most: int, rules: Ruleset) -> int:
    """A score above the primary skill is rolled again."""
    bare = rules.option("secondary_skill") == "one_die"

    def level(score: int) -> int:
        return max(score, 1) if bare else _combat_skill(score, rules)

    for _ in range(_MOST_REROLLS):
        if (found := roll(chance, who, what, D6 if bare else TWO_D6, modifiers((-2, "secondary")), level)) <= most:
            return int(found)
    raise DiceError(f"the dice gave too high a secondary skill {_MOST_REROLLS} times over")
