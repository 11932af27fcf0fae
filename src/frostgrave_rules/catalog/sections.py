"""How much of each section of the source the engine applies."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from frostgrave_rules.catalog.folders import BOOKS, Table
from frostgrave_rules.catalog.rulesets import ruleset, shelves
from frostgrave_rules.catalog.titles import EVERY_BOOK
from frostgrave_rules.model.entries import Entry, Status

VARIOUS, NO_RULES = "Various", "no rules"
STATUSES = (*[each.value for each in Status], NO_RULES)
_MOST_NAMED = 8


class Section(NamedTuple):
    book: str
    name: str
    status: str
    """One of `STATUSES`."""
    left: str
    options: tuple[str, ...]
    tables: tuple[str, ...]


def written() -> list[Table]:
    listed: list[Table] = tomllib.loads((BOOKS / "sections.toml").read_text("utf-8"))["section"]
    return listed


@cache
def _shelves(edition: str | None) -> Mapping[str, tuple[Entry, ...]]:
    return shelves(ruleset(edition) if edition else ruleset(books=[EVERY_BOOK]), mutated=not edition)


def picked(section: Table, wanted: Table) -> Iterator[Entry]:
    anywhere = section["book"] == VARIOUS or "edition" in section
    books = wanted.get("books", () if anywhere else (section["book"],))
    for entry in [each for kind in wanted["kinds"] for each in _shelves(section.get("edition")).get(kind, ())]:
        traits = {each.name for each in entry.traits}
        if "names" in wanted:
            fits = entry.name in wanted["names"]
        else:
            fits = (not books or entry.book in books) and traits.isdisjoint(wanted.get("lacks", ()))
            fits &= "trait" not in wanted or wanted["trait"] in traits
            fits &= "school" not in wanted or wanted["school"] == getattr(entry, "school", "")
        if fits:
            yield entry


def _judged(section: Table) -> Section:
    """Its entries speak for themselves, so that it cannot claim more than they do."""
    entries = [each for wanted in section.get("entries", ()) for each in picked(section, wanted)]
    short = [each.name for each in entries if each.status is not Status.RESOLVED]
    left = [section["left"]] if "left" in section else []
    if short:
        named = "; ".join(short[:_MOST_NAMED]) + f" and {len(short) - _MOST_NAMED} more" * (len(short) > _MOST_NAMED)
        left.append(f"Entries not resolved ({len(short)} of {len(entries)}): {named}.")
    untouched = bool(entries) and all(each.status is Status.MANUAL for each in entries)
    status = section.get("status", Status.MANUAL if untouched else Status.PARTIAL if left else Status.RESOLVED)
    where = [tuple(section.get(name, ())) for name in ("options", "tables")]
    return Section(section["book"], section["name"], str(status), " ".join(left), *where)


def sections() -> list[Section]:
    return [_judged(each) for each in written()]
