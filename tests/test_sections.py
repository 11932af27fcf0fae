"""Every section of the source is accounted for, by things that exist."""

import json

import frostgrave_rules as fg
from frostgrave_rules.catalog import sections
from frostgrave_rules.catalog.titles import CORE, GHOST, SUPPLEMENTS
from frostgrave_rules.cli import main
from frostgrave_rules.model.options import OPTIONS

WRITTEN = sections.written()
JUDGED = {(each.book, each.name): each for each in sections.sections()}


def test_each_section_is_listed_once_under_a_book():
    assert len(WRITTEN) == len(JUDGED) == 197
    assert {book for book, _ in JUDGED} == {sections.VARIOUS, *[each.title for each in (CORE, GHOST, *SUPPLEMENTS)]}


def test_just_what_is_partial_or_manual_says_why():
    assert {each.status for each in JUDGED.values()} == set(sections.STATUSES)
    assert [each.name for each in JUDGED.values() if bool(each.left) != (each.status in ("partial", "manual"))] == []


def test_whatever_a_section_names_exists():
    missing = []
    for section in WRITTEN:
        assert section.keys() <= {"book", "name", "edition", "status", "left", "entries", "options", "tables"}
        rules = fg.ruleset(section["edition"]) if "edition" in section else fg.ruleset(books=["all"])
        missing += set(section.get("tables", ())) - {each.name for each in rules.content.tables}
        missing += set(section.get("options", ())) - OPTIONS.keys()
        for wanted in section.get("entries", ()):
            found = {each.name for each in sections.picked(section, wanted)}
            missing += set(wanted.get("names", ())) - found if found else [section["name"]]
    assert missing == []


def test_a_section_is_no_better_than_its_entries():
    assert JUDGED["Core Rules", "Enchanter spells"].status == "resolved"
    cards = JUDGED["Blood Legacy", "Ambush Cards"]
    assert (cards.status, cards.left) == ("partial", "Entries not resolved (1 of 24): Transparency Card.")


def test_the_command_lists_them(capsys):
    assert main(["coverage", "--sections"]) == 0
    assert "  manual    Dungeon crawl systems\n" in capsys.readouterr().out


def test_a_manual_systems_table_can_be_shown(capsys):
    assert main(["show", "Mech Critical Hit", "--edition", "ghost", "--json"]) == 0
    (table,) = json.loads(capsys.readouterr().out)["entries"]
    assert (table["die"], table["1-3"]) == ("d20", ["Engine Damage: -1 Move"])


def test_each_books_optional_rule_is_named_by_a_section():
    """So that no section stays manual once its module has been written."""
    named = {name for each in JUDGED.values() for name in each.options}
    assert [name for name, each in OPTIONS.items() if (each.book or each.module) and name not in named] == []
