"""A figure in one argument, as in "knight + Strength + Hand Weapon (+1 Fight) + health=6"."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve, frozen

import frostgrave_rules as fg
from frostgrave_rules._names import key, match, shown, unknown
from frostgrave_rules.catalog import mutations, naming
from frostgrave_rules.catalog.building import first_number, printed_number
from frostgrave_rules.cli import flags, warbands
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.rules import Content

HELP = """\
A figure is a name, then any extras, each after a +:
  "knight + Strength + Hand Weapon (+1 Fight) + health=6"
The name can be FILE:NAME, a member of a warband, as in "band.toml:wizard".
An extra is an item, effect, trait, injury, school or mutation; treasure or poisoned; or:
  item= effect= trait= injury= mutation= school= weapon= called= permanent=
  spell=NAME or spell=NAME:NUMBER    health= (current)    starting-health=
  move= fight= shoot= armour= will="""

_LONGEST_ARGUMENT = 4000
_MOST_COPIES = 1000
_LISTS = {"item": "items", "effect": "effects", "trait": "traits", "injury": "injuries", "mutation": "mutations"}
_STATS = {stat.value: stat.value for stat in fg.Stat if stat is not fg.Stat.HEALTH} | {"starting-health": "health"}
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
_PLUS, _COMMA = re.compile(rf"{_BRACKETS}|(\+)(?!\d)"), re.compile(rf"{_BRACKETS}|(,)")
_COPIES = re.compile(r"(\d{1,9})(?:\s*[x*\N{MULTIPLICATION SIGN}]\s*|\s+)(.+)", re.IGNORECASE | re.DOTALL)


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

    def build(self, rules: fg.Ruleset) -> fg.Figure:
        """The figure."""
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
                keywords[keyword] = flags.switch(keyword, text)
            else:
                keywords[keyword] = _number(keyword, text) if keyword == "health" else text
        member = _member(self.name, rules)
        school = keywords.get("school")
        if member and member.school:
            if school and naming.school(school, rules.content) != member.school:
                raise BadArgument(f"{member}'s school is {member.school}, and its casting numbers follow from that")
            school = member.school.name
        spells = dict(_spell(text, school, rules) for text in self.given("spell"))
        if member:
            from frostgrave_rules.warbands.members import varied

            return varied(member, rules, spells=spells, stats=stats, **keywords) if self.extras else member
        return fg.figure(self.name, spells=spells, stats=stats, rules=rules, **keywords)


def _member(name: str, rules: fg.Ruleset) -> fg.Figure | None:
    """The figure that FILE:NAME means. An id has a colon too, and so may a path or a member's name."""
    splits = [(name[:cut].strip(), name[cut + 1 :]) for cut, letter in enumerate(name) if letter == ":"]
    if not splits or any(key(name) in naming.keys_of(each) for each in rules.content.figures):
        if not splits and warbands.is_file(name) and "." in name:
            raise BadArgument(f"{name} is a file; name one of its figures, as in {name}:wizard")
        return None
    source, member = next((each for each in splits if warbands.is_file(each[0])), splits[-1])
    if any(each.id.startswith(f"{source}:") for each in rules.content.figures) and not warbands.is_file(source):
        return None  # a misspelt id
    return warbands.read_warband(source, rules).member(member)


def recipe(text: str, rules: fg.Ruleset) -> Recipe:
    """Read one figure."""
    name, *extras = _split(text, _PLUS)
    return Recipe(name, tuple(_extra(extra, rules.content) for extra in extras))


def figure(text: str, rules: fg.Ruleset) -> fg.Figure:
    """Read and build one figure."""
    return recipe(text, rules).build(rules)


def listed(arguments: Iterable[str]) -> list[str]:
    """Each figure's text, from arguments such as "knight, 3x thug"."""
    texts: list[str] = []
    for text in (part for argument in arguments for part in _split(argument, _COMMA)):
        copies = _COPIES.fullmatch(text)
        if copies and not 1 <= int(copies[1]) <= _MOST_COPIES:
            raise BadArgument(f"the count in {shown(text)} must be from 1 to {_MOST_COPIES:,}")
        texts += [copies[2]] * int(copies[1]) if copies else [text]
        if len(texts) > _MOST_COPIES:
            raise fg.LimitExceeded(f"a list can hold at most {_MOST_COPIES:,} figures")
    return texts


def side(arguments: Iterable[str], rules: fg.Ruleset) -> list[fg.Figure]:
    """Read and build a list of figures."""
    return [figure(text, rules) for text in listed(arguments)]


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    if len(text) > _LONGEST_ARGUMENT:
        raise fg.LimitExceeded(f"an argument can have at most {_LONGEST_ARGUMENT:,} characters")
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
        except fg.UnknownName:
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
        return flags.whole(text)
    except ArgumentTypeError as error:
        raise BadArgument(f"{what}: {error}") from None


def _spell(text: str, school: str | None, rules: fg.Ruleset) -> tuple[str, int]:
    """A spell's id and its casting number."""
    name, colon, number = text.rpartition(":")
    if colon and not number.strip()[:1].isalpha():  # an id has a colon too
        return naming.spell(name, rules.content).id, _number(f"the casting number of {name}", number)
    spell = naming.spell(text, rules.content)
    if school is None:
        raise BadArgument(f"{spell} needs school=, or a casting number as in spell={spell}:{printed_number(spell)}")
    return spell.id, first_number(naming.school(school, rules.content), spell, rules)
