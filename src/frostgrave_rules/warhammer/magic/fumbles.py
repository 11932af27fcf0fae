"""The Fumble Factor, and the rolls that a spell or an object calls for later."""

from attrs import frozen

from frostgrave_rules import _checks
from frostgrave_rules._names import match
from frostgrave_rules.chance.dice import DiceLike, Die
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.regiments import RegimentLike, as_regiment
from frostgrave_rules.warhammer.magic.written import as_read, row_of
from frostgrave_rules.warhammer.results import TWO_D6, Modifier, Outcome, modifiers, roll
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

WORKS = "works"
GAMESMASTER = "What a fumbled spell does to the wrong person, in reverse or as another spell, is for the Gamesmaster."
MOST_ABOVE = 3
_GOES_WRONG = 13
_MISHAPS = {"wrong_person": 2, "opposite_effect": 3, "other_spell": 4, "no_effect": 6}
_FURTHER = {
    "wrong_person": {"hits_the_wizard": 3, "hits_a_friend": 5, "hits_another_foe": 6},
    "other_spell": {"lower_spell": 2, "same_level_spell": 4, "higher_spell": 6},
}


@frozen
class Risk:
    """Called with dice, it gives what comes of a casting. With nothing against the wizard, none is rolled."""

    who: str
    added: tuple[Modifier, ...]

    def __call__(self, chance: Chance) -> str:
        if not self.added or not roll(chance, self.who, "Fumble", TWO_D6, self.added, _GOES_WRONG.__le__):
            return WORKS
        mishap: str = roll(chance, self.who, "what goes wrong", read=lambda score: row_of(_MISHAPS, score))
        if mishap in _FURTHER:
            return str(roll(chance, self.who, "which", read=lambda score: row_of(_FURTHER[mishap], score)))
        return mishap


def risk(who: str, wounds: object, first_time: object, levels_above: object) -> Risk:
    above = _checks.whole("levels_above", levels_above, 0, MOST_ABOVE)
    added = modifiers(
        (4 * _checks.whole("wounds", wounds, 0, 50), "wounds"),
        (4 * _checks.switch("first_time", first_time), "first time in combat"),
        (above and above + 1, "above its Mastery"),
    )
    return Risk(who, added)


def fumble(
    *, dice: DiceLike, wounds: int = 0, first_time: bool = False, levels_above: int = 0, rules: Ruleset | None = None
) -> Outcome:
    """Whether a spell "works", or how it goes wrong. `cast` rolls this itself."""
    checked_rules(rules)
    chance = Chance.of(dice, None)
    outcome = risk("Wizard", wounds, first_time, levels_above)(chance)
    return Outcome(outcome=outcome, events=tuple(chance.log), unmodelled=left_by(outcome))


def left_by(outcome: str) -> tuple[str, ...]:
    return () if outcome in (WORKS, "no_effect") else (GAMESMASTER,)


def roll_on(chart: str, unit: RegimentLike | None = None, *, dice: DiceLike, rules: Ruleset | None = None) -> Outcome:
    """A later roll, such as the direction taken in "Mystic Mist" or the save against a "Jigri Loop".

    Some are open only to the strong or to certain creatures, which is checked of any `unit` that tries.
    """
    chance, charts = Chance.of(dice, None), data.read("enchantments")["chart"]
    name = match("chart", chart, charts)
    rules = checked_rules(rules)
    found = as_read(charts[name], rules)
    if unit is not None:
        body = as_regiment("unit", unit, rules).body
        if body.stats.strength < found.get("least_strength", 0):
            raise RuleViolation("Spells", f"a try against {name} takes Strength {found['least_strength']}")
        if "by" in found and not body.is_any(found["by"]):
            raise RuleViolation("Spells", f"{body.name} has no try against {name}")
    outcome = roll(chance, "", name, Die.parse(found.get("die", "1d6")), read=lambda n: row_of(found["rows"], n))
    return Outcome(outcome=outcome, events=tuple(chance.log))
