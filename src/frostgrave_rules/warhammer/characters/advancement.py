"""Advances. Each threshold of experience buys one, of anything that is listed at or before it."""

from attrs import evolve

from frostgrave_rules._names import match
from frostgrave_rules.chance.dice import DiceLike
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.warhammer import data
from frostgrave_rules.warhammer.battles.charms import recharmed, with_stats
from frostgrave_rules.warhammer.battles.creatures import GRADES
from frostgrave_rules.warhammer.battles.regiments import stat
from frostgrave_rules.warhammer.characters.generation import CharacterResult, secondary_to, spell_to_learn
from frostgrave_rules.warhammer.characters.profiles import Character, checked_character
from frostgrave_rules.warhammer.magic import Spell, Wizard
from frostgrave_rules.warhammer.magic.written import rolled
from frostgrave_rules.warhammer.results import Event
from frostgrave_rules.warhammer.rules import Ruleset, checked_rules

_FIGHTING = ("initiative", "weaponskill", "bowskill", "wounds", "attacks", "strength", "toughness")
_MAGIC = ("constitution", "spell", "mastery", "necromancy")
_RULE = "Character Advancement"


def advance(
    character: Character, what: str, *, dice: DiceLike, spell: str | None = None, rules: Ruleset | None = None
) -> CharacterResult:
    """One advance: of a fighting characteristic, "constitution" or "mastery", or to learn a "spell" or "necromancy"."""
    rules, chance, who = checked_rules(rules), Chance.of(dice, None), checked_character(character)
    what = match("advance", what, (*_FIGHTING, *_MAGIC))
    learns = what == "spell" or (what == "necromancy" and rules.option("specialist_cost") == "mastery_rise")
    if learns != (spell is not None):
        raise BadArgument(f"this advance ({what}) {'needs a' if learns else 'takes no'} spell=")
    learnt = None if spell is None else spell_to_learn(spell, rules)
    if what in _FIGHTING:
        after = _fighting(who, what, rules)
    elif who.wizard is None:
        raise RuleViolation(_RULE, f"{who} is no wizard")
    elif what == "necromancy":
        after = _specialised(who, who.wizard, learnt, rules)
    elif learnt:
        after = evolve(_spend_learning(who, learnt.level), wizard=_taught(who.wizard, learnt, rules))
    elif what == "mastery":
        after = _risen(chance, _spend_magic(who, what), who.wizard)
    else:
        after = evolve(_spend_magic(who, what), wizard=_hardier(who.wizard, 1))
    said = Event(who=str(who), what="advances", outcome=what + (f", {learnt.name}" if learnt else ""))
    return CharacterResult(character=after, events=(said, *chance.log))


def _threshold(who: Character, what: str, table: str, first: int) -> int:
    """The lowest that will buy it."""
    fighting = table == "fighting"
    points = who.experience // 2 if fighting and who.wizard else who.experience
    spent = who.spent if fighting else who.spent_on_magic
    left = [n for n in data.read("characters")["thresholds"][table]["points"] if n >= first and n not in spent]
    if not left:
        raise RuleViolation(_RULE, f"{who} has no threshold left that can advance {what}")
    if left[0] > points:
        halved = ", as a wizard's count half" * (fighting and who.wizard is not None)
        raise RuleViolation(_RULE, f"advancing {what} takes {left[0]} points, and {who} has {points}{halved}")
    return int(left[0])


def _fighting(who: Character, what: str, rules: Ruleset) -> Character:
    written = data.read("characters")
    listed = {who.primary: "primary", secondary_to(who.primary): "secondary"}.get(what, what)
    bare = recharmed(who.figure, ())
    now, most = stat(bare.creature, what, rules), written["race"][who.race]["most"][listed]
    if now >= most:
        raise RuleViolation(_RULE, f"{who} has {what} {now}, and the most for a {who.race} is {most}")
    first = written["thresholds"]["fighting"]["first"].get(listed) or rules.value(f"{what.capitalize()} threshold")
    spent = tuple(sorted([*who.spent, _threshold(who, what, "fighting", first)]))
    figure = with_stats(bare, **{what: GRADES[GRADES.index(now) + 1] if what == "toughness" else now + 1})
    figure = recharmed(figure, who.figure.charms)
    return evolve(who, figure=figure, spent=spent, wizard=who.wizard and evolve(who.wizard, figure=figure))


def _spend_magic(who: Character, what: str) -> Character:
    first = data.read("characters")["thresholds"]["magic"]["first"][what]
    return evolve(who, spent_on_magic=tuple(sorted([*who.spent_on_magic, _threshold(who, what, "magic", first)])))


def _spend_learning(who: Character, level: int) -> Character:
    """A spell that is due from a rise in Mastery takes no threshold."""
    if level not in who.spells_due:
        return _spend_magic(who, "spell")
    due = list(who.spells_due)
    due.remove(level)
    return evolve(who, spells_due=tuple(due))


def _hardier(wizard: Wizard, more: int) -> Wizard:
    return evolve(wizard, constitution=wizard.constitution + more, full_constitution=wizard.full_constitution + more)


def _risen(chance: Chance, who: Character, wizard: Wizard) -> Character:
    old, hardier = wizard.mastery, _hardier(wizard, rolled(chance, str(who), "Constitution", "1d6+3"))
    due = [old] * rolled(chance, str(who), f"Level {old} spells", "1d3")
    return evolve(who, wizard=evolve(hardier, mastery=old + 1), spells_due=(*who.spells_due, *due, old + 1))


def _specialised(who: Character, wizard: Wizard, first: Spell | None, rules: Ruleset) -> Character:
    """A forfeited rise in Mastery brings a `first` spell with it, and a forfeited spell does not."""
    if wizard.necromancer or who.alignment != "Evil":
        raise RuleViolation("Necromancy", f"{who} is {'a Necromancer already' if wizard.necromancer else 'not Evil'}")
    wizard = evolve(wizard, necromancer=True)
    if first is None:
        return evolve(_spend_learning(who, min(who.spells_due, default=0)), wizard=wizard)
    if not first.necromancy:
        raise RuleViolation("Necromancy", f"{first.name} is not a spell of Necromancy")
    return evolve(_spend_magic(who, "mastery"), wizard=_taught(wizard, first, rules))


def _taught(wizard: Wizard, spell: Spell, rules: Ruleset) -> Wizard:
    if wizard.spells is None:
        raise BadArgument(f"{wizard} has no list of spells to add to; give magic.wizard() its spells=")
    dark = [each.level for each in (spell_to_learn(name, rules) for name in wizard.spells) if each.necromancy]
    bars = [
        (spell.name in wizard.spells, "knows it already"),
        (spell.level > wizard.mastery, f"has only Mastery {wizard.mastery}"),
        (spell.necromancy and not wizard.necromancer, "is not a Necromancer"),
        (spell.necromancy and spell.level - 1 not in [0, *dark], f"has no Necromancy of Level {spell.level - 1}"),
    ]
    for barred, why in bars:
        if barred:
            raise RuleViolation(_RULE, f"{spell.name} cannot be learnt: {wizard} {why}")
    return evolve(wizard, spells=(*wizard.spells, spell.name), untried=(*wizard.untried, spell.name))
