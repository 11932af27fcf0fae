"""The other rolls of a battle: doors, regeneration, following on, changing shape, and the small charts."""

from typing import Any

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.chance.dice import DiceLike, Die
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles import turns
from frostgrave_rules.warhammer.battles.blows import poison_save
from frostgrave_rules.warhammer.battles.creatures import entry_named
from frostgrave_rules.warhammer.battles.nerves import UnitOutcome
from frostgrave_rules.warhammer.battles.regiments import RegimentLike, as_regiment
from frostgrave_rules.warhammer.results import Outcome, Throw, happens, modifiers, roll
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_DOOR_BONUS = {"better_bonus": (2, 2, 2), "swapped": (1, 2, 2), "as_printed": (2, 1, 2)}
"""At Strength 4, 5 and 6."""
_VERY_HEAVY = 6


def break_door(
    unit: RegimentLike,
    *,
    dice: DiceLike,
    door: str = "normal",
    ram: bool = False,
    spell: str | None = None,
    rules: Ruleset | None = None,
) -> Outcome:
    """A turn's try at a "normal", "heavy" or "very_heavy" door, by all of a unit.

    A `ram` doubles their Strength, and `spell` is any that keeps the door shut.
    """
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    unit, door = as_regiment("unit", unit, rules), match("door", door, ("normal", "heavy", "very_heavy"))
    held = {} if spell is None else _holding(spell)
    if "yields_to" in held and not unit.creature.is_any(held["yields_to"]):
        raise RuleViolation("Doors", f"{unit} cannot break a door that {spell} keeps shut")
    strength = (unit.creature.stats.strength + unit.weapon.strength) * (1 + _checks.switch("ram", ram))
    if door != "normal" and unit.weapon.kind != "heavy" and not ram and strength < _VERY_HEAVY:
        raise RuleViolation("Doors", "a heavy door takes a heavy weapon or a ram")
    if door == "very_heavy" and strength * unit.models < _VERY_HEAVY:
        raise RuleViolation("Doors", f"a very heavy door takes a total Strength of {_VERY_HEAVY}")
    bonus = _DOOR_BONUS[str(rules.option("door_bonus"))][min(strength, 6) - 4] if strength >= 4 else 0
    throw = Throw(unit.name, "break the door", 6, modifiers((bonus, f"Strength {strength}")))
    broken = throw.passes(chance)
    if broken and held.get("twice_as_hard"):
        again = throw if rules.option("locked_door") == "two_throws" else Throw(unit.name, "break the spell", 4)
        broken = again.passes(chance)
    return Outcome(outcome="breaks" if broken else "holds", events=tuple(chance.log))


def _holding(spell: str) -> dict[str, Any]:
    """What a spell does to a door."""
    listed = [each for each in data.read("spells")["spell"] if "door" in each]
    return dict(entry_named("spell that shuts a door", spell, listed)["door"])


def regenerate(unit: RegimentLike, *, dice: DiceLike, rules: Ruleset | None = None) -> UnitOutcome:
    """The roll at the end of each player's turn for every model that is regenerating. Combat makes its own."""
    unit, chance = as_regiment("unit", unit, checked_rules(rules)), Chance.of(dice, None)
    rolled = [turns.Regeneration(unit.name)(chance) for _ in range(unit.regenerating)]
    dead, back = (sum(each[n] for each in rolled) for n in (0, 1))
    after = evolve(unit, models=unit.models + back, regenerating=unit.regenerating - dead - back)
    return UnitOutcome(outcome=f"{back} back, {dead} dead", unit=after, events=tuple(chance.log))


def follow_on(unit: RegimentLike, *, dice: DiceLike, rules: Ruleset | None = None) -> Outcome:
    """A winner's try for another round at once, as against a fresh enemy within 3"."""
    rules, chance = checked_rules(rules), Chance.of(dice, None)
    unit = as_regiment("unit", unit, rules)
    if not (throw := turns.follow_on_throw(unit, rules)):
        raise RuleViolation("Follow on combat", f"{unit} has too little Initiative")
    return Outcome(outcome="follows_on" if throw.passes(chance) else "stays", events=tuple(chance.log))


def change_shape(form: RegimentLike, *, dice: DiceLike, rules: Ruleset | None = None) -> Outcome:
    """A werecreature's try, once a turn, at taking or leaving one of its forms."""
    form, chance = as_regiment("form", form, checked_rules(rules)), Chance.of(dice, None)
    if (factor := form.creature.were_factor) is None:
        raise RuleViolation("Werecreatures", f"{form} is not a werecreature's form")
    changes = Throw(form.name, "change shape", factor).passes(chance)
    return Outcome(outcome="changes" if changes else "stays", events=tuple(chance.log))


def roll_on(chart: str, unit: RegimentLike = "Man", *, dice: DiceLike, rules: Ruleset | None = None) -> Outcome:
    """A small chart such as "Knock Out", "Jabberwock" or "Spider Den", for the `unit` that it befalls."""
    charts, chance = data.read("charts")["chart"], Chance.of(dice, None)
    name, unit = match("chart", chart, charts), as_regiment("unit", unit, checked_rules(rules))
    written = charts[name]
    if "rows" not in written:
        number = roll(chance, "", name, Die.parse(written["die"]))
        return Outcome(outcome=str(number), number=number, events=tuple(chance.log))
    rows = written["rows"]
    if "percent" in written:
        row = rows[not happens(chance, "", name, written["percent"])]
    else:
        row = rows[roll(chance, "", name, Die(1, len(rows))) - 1]
        chance.log[-1] = evolve(chance.log[-1], outcome=row["outcome"])
    turns_ = roll(chance, "", "turns", Die.parse(row["turns"])) if "turns" in row else 0
    dies = row.get("poison") and "poison" not in unit.body.immune and not poison_save(unit).passes(chance)
    return Outcome(outcome="dies" if dies else row["outcome"], turns=turns_, events=tuple(chance.log))
