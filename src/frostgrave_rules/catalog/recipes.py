"""A figure in one line of text, as in "knight + Strength + Hand Weapon (+1 Fight) + health=6"."""

import re
from collections.abc import Callable
from typing import Any

from attrs import evolve, frozen

from frostgrave_rules import _typed
from frostgrave_rules._names import key, match, shown, unknown
from frostgrave_rules.catalog import mutations, naming
from frostgrave_rules.catalog.building import figure, first_number, printed_number
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.errors import BadArgument, LimitExceeded, UnknownName
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Content, Ruleset
from frostgrave_rules.model.stats import Stat

_LONGEST_ARGUMENT = 4000
_LISTS = {"item": "items", "effect": "effects", "trait": "traits", "injury": "injuries", "mutation": "mutations"}
_STATS = {stat.value: stat.value for stat in Stat if stat is not Stat.HEALTH} | {"starting-health": "health"}
_SWITCHES = ("treasure", "poisoned", "permanent")
_KEYS = (*_LISTS, "spell", "school", "weapon", "called", "health", *_STATS, *_SWITCHES)
_FINDERS: dict[str, Callable[[str, Content], object]] = {
    "item": naming.item,
    "effect": naming.lasting,
    "trait": naming.trait,
    "injury": naming.injury,
    "school": naming.school,
}
# Brackets are passed over whole, and a + before a digit is a bonus.
_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
_PLUS, COMMA = re.compile(rf"{_BRACKETS}|(\+)(?!\d)"), re.compile(rf"{_BRACKETS}|(,)")


@frozen
class Recipe:
    """A figure as it was typed, which a command may add to before building it."""

    name: str
    extras: tuple[tuple[str, str], ...]

    def given(self, keyword: str) -> list[str]:
        """The values of one keyword."""
        return [value for each, value in self.extras if each == keyword]

    def plus(self, keyword: str, value: str | None) -> "Recipe":
        """With one more extra, unless its value is None."""
        return self if value is None else evolve(self, extras=(*self.extras, (keyword, value)))

    def keywords(self, rules: Ruleset, member: Figure | None = None) -> dict[str, Any]:
        """The extras as arguments of `figure`, or as changes to a warband's member."""
        keywords: dict[str, Any] = {plural: self.given(keyword) for keyword, plural in _LISTS.items()}
        stats = {}
        for keyword, text in self.extras:
            if keyword in _LISTS or keyword == "spell":
                continue
            if len(self.given(keyword)) > 1:
                raise BadArgument(f"{keyword} is given twice for {shown(self.name)}")
            if keyword in _STATS:
                stats[_STATS[keyword]] = _number(keyword, text)
            elif keyword in _SWITCHES:
                keywords[keyword] = _typed.switch(keyword, text)
            else:
                keywords[keyword] = _number(keyword, text) if keyword == "health" else text
        school = keywords.get("school")
        if member and member.school:
            if school and naming.school(school, rules.content) != member.school:
                raise BadArgument(f"{member}'s school is {member.school}, and its casting numbers follow from that")
            school = member.school.name
        spells = dict(_spell(text, school, rules) for text in self.given("spell"))
        return keywords | {"spells": spells, "stats": stats}


def parse_figure(text: str, *, rules: Ruleset | None = None) -> Figure:
    """A figure as the command line writes it: "knight + Strength + health=6". It never reads a file."""
    if not isinstance(text, str):
        raise BadArgument(f"a figure to parse must be text, not {shown(text)}")
    rules = as_rules(rules)
    typed = recipe(text, rules)
    return figure(typed.name, rules=rules, **typed.keywords(rules))


def recipe(text: str, rules: Ruleset) -> Recipe:
    """Read one figure."""
    name, *extras = split(text, _PLUS)
    return Recipe(name, tuple(_extra(extra, rules.content) for extra in extras))


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    if len(text) > _LONGEST_ARGUMENT:
        raise LimitExceeded(f"an argument can have at most {_LONGEST_ARGUMENT:,} characters")
    cuts = [found.start() for found in separator.finditer(text) if found[1]]
    parts = [text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]
    if not all(parts):
        raise BadArgument(f"a name is missing in {shown(text)}")
    return parts


def _extra(text: str, content: Content) -> tuple[str, str]:
    keyword, equals, value = text.partition("=")
    if equals:
        return match("keyword for a figure", keyword.strip(), _KEYS), value.strip()
    return (key(text), "true") if key(text) in _SWITCHES else (_keyword_of(text, content), text)


def _keyword_of(name: str, content: Content) -> str:
    """What a bare name is. It is refused if it could be two things."""
    found, refusals, unmutated = [], [], evolve(content, unread=())
    for keyword, find in _FINDERS.items():
        try:
            find(name, unmutated)
            found.append(keyword)
        except UnknownName:
            pass
        except BadArgument as refusal:  # the name is known, but cannot be used like this
            refusals.append(refusal)
    if not found and mutations.called(name, content):
        return "mutation"  # any other meaning of the name comes first
    if len(found) > 1:
        ways = " or ".join(f"{keyword}={name}" for keyword in found)
        raise BadArgument(f"{shown(name)} could mean more than one thing: write {ways}")
    if found:
        return found[0]
    if any(key(name) in naming.keys_of(spell) for spell in content.spells) and refusals:
        raise BadArgument(f"{refusals[0]}; for a spell that it knows, write spell={name}")
    if refusals:
        raise refusals[0]
    known = (*content.items, *naming.lastings(content), *content.traits, *content.injuries, *content.schools)
    raise unknown("item, effect, trait, injury or school", name, [*[each.name for each in known], *_SWITCHES])


def _number(what: str, text: str) -> int:
    try:
        return _typed.whole(text)
    except BadArgument as error:
        raise BadArgument(f"{what}: {error}") from None


def _spell(text: str, school: str | None, rules: Ruleset) -> tuple[str, int]:
    """A spell's id and its casting number."""
    name, colon, number = text.rpartition(":")
    if colon and not number.strip()[:1].isalpha():  # an id has a colon too
        return naming.spell(name, rules.content).id, _number(f"the casting number of {name}", number)
    spell = naming.spell(text, rules.content)
    if school is None:
        raise BadArgument(f"{spell} needs school=, or a casting number as in spell={spell}:{printed_number(spell)}")
    return spell.id, first_number(naming.school(school, rules.content), spell, rules)
