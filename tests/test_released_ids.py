"""A saved file names its entries by id, so no id may go. `python tests/test_released_ids.py` records new ones."""

from itertools import groupby
from pathlib import Path

import frostgrave_rules as fg
from frostgrave_rules.catalog import mutations
from frostgrave_rules.storage.shelves import _by_id

IDS = Path(__file__).parent / "fixtures" / "v1" / "ids.txt"


def current():
    for rules in fg.ruleset(books=["all"]), fg.ruleset("1e"), fg.ruleset("ghost"):
        entries = [entry for shelf in _by_id(rules.content).values() for entry in shelf.values()]
        parts = [each.part for each in mutations.every(rules.content) if each.part]
        effects = [each.use.lasting for each in parts if each.use and each.use.lasting]
        for entry in *entries, *parts, *effects, *mutations.conditions(rules.content):
            yield rules.edition, type(entry).__name__, *entry.id.split(":")


def released():
    """A line has an edition, a class and a book, and then the rest of each id."""
    lines = [line.split() for line in IDS.read_text("utf-8").splitlines()]
    return {(*line[:3], rest) for line in lines for rest in line[3:]}


def test_every_released_id_is_still_there():
    assert len(released()) > 2000
    assert released() - set(current()) == set()


def test_every_mutation_keeps_its_number():
    table = fg.entries("mutation", rules=fg.ruleset(books=["all"]))
    assert [each.id for each in table] == [f"grave_mutations:{number}" for number in range(1, 1001)]


if __name__ == "__main__":
    groups = groupby(sorted(released() | set(current())), lambda each: each[:3])
    IDS.write_text("".join(" ".join([*head, *[it[3] for it in ids]]) + "\n" for head, ids in groups), "utf-8")
