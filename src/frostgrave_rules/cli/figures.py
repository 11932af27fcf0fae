"""Figures in arguments: recipes, members of warbands, and lists of them."""

import re
from collections.abc import Iterable

import frostgrave_rules as fg
from frostgrave_rules._names import key, shown
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.recipes import COMMA, split
from frostgrave_rules.catalog.recipes import Recipe as Recipe
from frostgrave_rules.catalog.recipes import recipe as recipe
from frostgrave_rules.cli.warband_files import is_file, read_warband
from frostgrave_rules.errors import BadArgument

HELP = """\
A figure is a name, then any extras, each after a +:
  "knight + Strength + Hand Weapon (+1 Fight) + health=6"
The name can be FILE:NAME, a member of a warband, as in "band.toml:wizard".
An extra is an item, effect, trait, injury, school or mutation; treasure or poisoned; or:
  item= effect= trait= injury= mutation= school= weapon= called= permanent=
  spell=NAME or spell=NAME:NUMBER    health= (current)    starting-health=
  move= fight= shoot= armour= will="""

_MOST_COPIES = 1000
_COPIES = re.compile(r"(\d{1,9})(?:\s*[x*\N{MULTIPLICATION SIGN}]\s*|\s+)(.+)", re.IGNORECASE | re.DOTALL)


def build(typed: Recipe, rules: fg.Ruleset) -> fg.Figure:
    """The figure, whose name may be a member of a warband."""
    member = _member(typed.name, rules)
    keywords = typed.keywords(rules, member)
    if member:
        from frostgrave_rules.warbands.members import varied

        return varied(member, rules, **keywords) if typed.extras else member
    return fg.figure(typed.name, rules=rules, **keywords)


def _member(name: str, rules: fg.Ruleset) -> fg.Figure | None:
    """The figure that FILE:NAME means. An id has a colon too, and so may a path or a member's name."""
    splits = [(name[:cut].strip(), name[cut + 1 :]) for cut, letter in enumerate(name) if letter == ":"]
    if not splits or any(key(name) in naming.keys_of(each) for each in rules.content.figures):
        if not splits and is_file(name) and "." in name:
            raise BadArgument(f"{name} is a file; name one of its figures, as in {name}:wizard")
        return None
    source, member = next((each for each in splits if is_file(each[0])), splits[-1])
    if any(each.id.startswith(f"{source}:") for each in rules.content.figures) and not is_file(source):
        return None  # a misspelt id
    return read_warband(source, rules).member(member)


def figure(text: str, rules: fg.Ruleset) -> fg.Figure:
    """Read and build one figure."""
    return build(recipe(text, rules), rules)


def listed(arguments: Iterable[str]) -> list[str]:
    """Each figure's text, from arguments such as "knight, 3x thug"."""
    texts: list[str] = []
    for text in (part for argument in arguments for part in split(argument, COMMA)):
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
