"""Every entry of the core book is resolved, and is named by a shipped case."""

import re

import pytest

import frostgrave_rules as fg
from frostgrave_rules.game.magic.checking import in_game
from frostgrave_rules.interpret.cases import shipped_cases
from frostgrave_rules.model.figures import FigureKind

CONTENT = fg.ruleset().content
NEVER_IN_A_GAME = {
    "Bottle of Dreams and Nightmares",
    "Construct Oil",
    "Elixir of Life",
    "Grimoire",
    "Potion of Preservation",
}

SPELLS = [spell for spell in CONTENT.spells if in_game(spell)]
# Natural Weapons is no item of the book's: it stands for a beast's teeth and claws.
ITEMS = [item for item in CONTENT.items if item.name != "Natural Weapons"]
FIGURES = [figure for figure in CONTENT.figures if figure.kind in (FigureKind.SOLDIER, FigureKind.CREATURE)]
SHELVES = {
    "spells": [*CONTENT.spells, *CONTENT.optional_spells],
    "items": ITEMS,
    "figures": FIGURES,
    "traits": CONTENT.traits,
    "schools": CONTENT.schools,
    "injuries": CONTENT.injuries,
    "locations": CONTENT.locations,
    "resources": CONTENT.resources,
}
ENTRIES = [entry for shelf in (*SHELVES.values(), CONTENT.scenarios, CONTENT.conditions) for entry in shelf]


def words(value):
    """Every key and string in a table, however deep."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from words([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from words(each)


def template(name):
    """The entry behind a name that goes on with a number or a spell."""
    for spell in CONTENT.spells:
        filled = {
            f"Immune to {spell.name}": "Immune to (Spell)",
            f"Grimoire of {spell.name}": "Grimoire",
            f"Scroll of {spell.name}": "Scroll",
            f"Staff of Casting ({spell.name})": "Staff of Casting",
        }
        if name in filled:
            return filled[name]
    return re.sub(r"\(\d+\)$", "(X)", name)


def used_in_cases():
    """What the cases set up and do. A mention in a title, a note or an expectation does not count."""
    cases = shipped_cases()
    given = set(words([[case.setting, *[step.arguments for step in case.steps]] for case in cases]))
    return given | {template(each) for each in given}


USED = used_in_cases()


def test_the_shelves_are_full():
    assert len(CONTENT.spells) == 80
    assert len(SPELLS) == 70  # ten spells are Out of Game only
    assert {item.name for item in CONTENT.items if not item.use and not item.clauses} >= NEVER_IN_A_GAME


def test_everything_is_resolved():
    unresolved = {entry.name for entry in ENTRIES if entry.status is not fg.Status.RESOLVED}
    assert not unresolved


@pytest.mark.parametrize("entries", SHELVES.values(), ids=list(SHELVES))
def test_everything_has_a_case(entries):
    unnamed = [each.name for each in entries if USED.isdisjoint((each.name, *each.aliases))]
    assert not unnamed, ", ".join(unnamed)
