"""Switching books on and off."""

import subprocess
import sys

import pytest

import frostgrave_rules as fg
from frostgrave_rules.catalog.rulesets import shelves
from frostgrave_rules.catalog.titles import SUPPLEMENTS

EVERYTHING = shelves(fg.ruleset(books=["all"]))


def test_titles_are_matched_loosely_and_put_in_order():
    rules = fg.ruleset(books=["wildwoods", "THAW OF THE LICH LORD", "The Wildwoods", "Core Rules"])
    assert rules.books == ("Thaw of the Lich Lord", "The Wildwoods")
    with pytest.raises(fg.UnknownName, match="The Red King"):
        fg.ruleset(books=["Red Kong"])


@pytest.mark.parametrize("edition", ["2e", "1e"])
@pytest.mark.parametrize("book", [each.title for each in SUPPLEMENTS])
def test_a_book_stands_alone_and_changes_no_other_entry(book, edition):
    alone, together, core = (shelves(fg.ruleset(edition, books=books)) for books in ([book], ["all"], []))
    for kind, shelf in alone.items():
        assert set(core.get(kind, ())) <= set(shelf) <= set(together[kind])


def test_ids_are_unique_among_entries_of_a_kind():
    content = fg.ruleset(books=["all"]).content
    for shelf in (content.figures, content.items, content.spells, content.traits, content.conditions):
        ids = [each.id for each in shelf]
        assert [id for id in ids if ids.count(id) > 1] == []


def test_no_two_conditions_share_a_name():
    """Entries give a condition by name, so one book's would silently stand in for the other's."""
    names = [each.name for each in fg.ruleset(books=["all"]).content.conditions]
    assert [name for name in names if names.count(name) > 1] == []


def test_a_book_that_is_off_is_never_read():
    script = """
import sys
import frostgrave_rules as fg
opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))
knight = fg.loads(fg.dumps(fg.figure("Knight")))
fg.fight(knight, "Thug", dice=fg.SeededDice(1))
try:
    fg.figure("Javelineer")
except fg.UnknownName:
    print(*sorted({path.split("books")[-1][1:5] for path in opened if path.endswith(".toml")}))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "core inde\n"
