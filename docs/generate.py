"""Writes the files in docs/ that come from the code: `python docs/generate.py`. A test holds them current."""

import re
from collections import Counter
from pathlib import Path

import frostgrave_rules as fg
from frostgrave_rules.catalog.naming import lastings
from frostgrave_rules.catalog.rulesets import shelves
from frostgrave_rules.catalog.sections import STATUSES, sections
from frostgrave_rules.catalog.titles import CORE, SUPPLEMENTS
from frostgrave_rules.interpret.writing import written
from frostgrave_rules.model.options import HOUSE, OPTIONAL, OPTIONS, READING
from frostgrave_rules.storage.json_text import laid_out
from frostgrave_rules.storage.schema import schema_of
from frostgrave_rules.warhammer import data, listing

INTRODUCTION = """\
# Options

Set these as keywords of `fg.ruleset`, with `--set OPTION=VALUE`, or in a [ruleset file](cases.md#ruleset-files).
`python docs/generate.py` writes this page from the code. Defaults are second edition's;
[first edition has its own](first-edition.md#options).
"""
DOCS = Path(__file__).parent
TABULATED = "## The differences\n\n`python docs/generate.py` writes these tables from the catalog.\n"
WARHAMMER_OPTIONS = """\
# Warhammer: options and lost values

Set these with `--set NAME=VALUE`, in a [ruleset file](../warhammer.md#the-attack-chart-is-missing), or with
`warhammer.ruleset`. `python docs/generate.py` writes this page from the data.

## Options

Each is a place where our text of the book contradicts itself or is silent.
"""
COUNTED = """\
# Coverage

How much of each book the engine applies. `python docs/generate.py` counts these from the catalog, and
`frostgrave coverage` gives them book by book. An item's variants count separately.

| Status | Meaning |
|---|---|
| `resolved` | The engine applies the entry's whole rule |
| `partial` | It applies some of the rule, or a stand-in for what the source lacks |
| `manual` | The rule is left to the players |

`frostgrave show NAME` says what is left of an entry, and a result lists that in `unmodelled` where it matters.
"""
SUPPLEMENTS_COUNTED = """\
## Supplements

These are the entries of all the [supplements](supplements.md), with the [mutations](supplements/mutations.md). Each
resolved entry with a rule has a shipped case that fails when that rule is taken away. Mutations that only change stats
or add traits are held to a table of the stat lines that they should give instead.
"""
GHOST_COUNTED = """\
## Ghost Archipelago

The source lacks [many of its numbers](ghost-archipelago.md#what-is-not-given). These counts are without a pack.
"""
WARHAMMER_COUNTED = """\
## Warhammer (1983)

An entry is `partial` or `manual` if a part of its rule is left to the players or a value of it is lost, and
`frostgrave warhammer show NAME` says which. The [missing Attack Chart](warhammer.md#the-attack-chart-is-missing) is not
counted against any.
"""
SECTIONS = """\
## Sections

Our source for Frostgrave is a fan-made digest of the books. `frostgrave coverage --sections` lists each of its
sections, and what is left of it. A section is partial if even one of its entries is. "Various" marks one that draws on
several books.
"""
HEADINGS = {OPTIONAL: "The book's optional rules", READING: "Disputed readings", HOUSE: "House rules"}


def other_values(option):
    if option.values:
        return ", ".join(f"`{written(value)}`" for value in option.values[1:])
    if option.span is None:
        return "any such rows"
    return f"{option.span[0]} to {option.span[1]}" + (', or `"none"`' if option.liftable else "")


def options_page():
    parts = [INTRODUCTION]
    for group, heading in HEADINGS.items():
        rows = [
            f"| `{each.name}` | {each.question} | `{written(each.default)}` | {other_values(each)} | {each.reason} |\n"
            for each in OPTIONS.values()
            if each.group == group
        ]
        head = "| Option | Question | Default | Other values | Why that default |\n|---|---|---|---|---|\n"
        parts.append(f"## {heading}\n\n{head}{''.join(rows)}")
    return "\n".join(parts)


def warband_schema():
    return laid_out(schema_of("warband")) + "\n"


def table(head, rows):
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in [head, ["---"] * len(head), *rows])


def side_by_side(kind, describe):
    """The entries of a kind that the editions describe differently. Stand-ins are left out."""
    first, second = ({each.name: each for each in fg.entries(kind, rules=fg.ruleset(it))} for it in ("1e", "2e"))
    rows = [
        [name, *[describe(shelf[name]) if name in shelf else "none" for shelf in (first, second)]]
        for name in first | second
    ]
    return table([kind.capitalize(), "First edition", "Second edition"], [row for row in rows if row[1] != row[2]])


def profile(figure):
    cost = [f"{figure.cost}gc"] if figure.cost is not None else []
    return ", ".join([str(figure.stats), *cost, *[trait.name for trait in figure.traits if figure.beast]])


def priced(item):
    return " ".join([item.summary, f"{item.price}gc" if item.price else ""]).strip() or "yes"


def first_edition_page():
    """The page's own text, and then the tables."""
    text = (DOCS / "first-edition.md").read_text("utf-8").partition(TABULATED)[0]
    first, second = fg.ruleset("1e").options, fg.ruleset("2e").options
    values = [[f"`{name}`", *[f"`{written(getattr(each, name))}`" for each in (first, second)]] for name in OPTIONS]
    tables = {
        "Options": table(["Option", "First edition", "Second edition"], [row for row in values if row[1] != row[2]]),
        "Figures": "\n".join(side_by_side(kind, profile) for kind in ("spellcaster", "soldier", "creature")),
        "Spells": side_by_side("spell", lambda spell: f"{spell.casting_number}: {spell.summary}"),
        "Items": side_by_side("item", priced),
        "Injuries": side_by_side("injury", lambda injury: injury.summary),
    }
    return text + TABULATED + "".join(f"\n### {heading}\n\n{rows}" for heading, rows in tables.items())


def tally(statuses):
    """A table of how many entries of each kind have each status, from a (kind, status) for each entry."""
    counts = Counter(statuses)
    rows = []
    for kind in dict.fromkeys(kind for kind, _ in counts):
        row = [counts[kind, status] for status in fg.Status]
        rows.append([kind, *row, f"{100 * counts[kind, fg.Status.RESOLVED] // sum(row)}%"])
    return table(["Kind", "Resolved", "Partial", "Manual", "Share resolved"], rows)


def statuses(rules, *, but=None):
    """Conditions are left out, since each is a part of the entry that gives it."""
    shelved = shelves(rules, mutated=True).items()
    return [(kind, each.status) for kind, shelf in shelved if kind != "condition" for each in shelf if each.book != but]


def whole_edition(edition):
    counts = Counter(status for _, status in statuses(fg.ruleset(edition)))
    return [counts[status] for status in fg.Status]


def coverage_page():
    editions = [["Second", *whole_edition("2e")], ["[First](first-edition.md)", *whole_edition("1e")]]
    parts = sections()
    counts = Counter((each.book, each.status) for each in parts)
    books = [[book, *[counts[book, it] for it in STATUSES]] for book in dict.fromkeys(each.book for each in parts)]
    manual = [[each.book, each.name, each.left] for each in parts if each.status == fg.Status.MANUAL]
    pages = [
        COUNTED,
        "## The core book\n",
        table(["Edition", "Resolved", "Partial", "Manual"], editions),
        SUPPLEMENTS_COUNTED,
        tally(statuses(fg.ruleset(books=["all"]), but=CORE.title)),
        GHOST_COUNTED,
        tally(statuses(fg.ruleset("ghost"))),
        WARHAMMER_COUNTED,
        tally((each.kind, fg.Status(each.status)) for each in listing.entries(fg.warhammer.ruleset())),
        SECTIONS,
        table(["Book", *[each.capitalize() for each in STATUSES]], books),
        "These are left wholly to the players. `frostgrave show` gives any roll table that one has.\n",
        table(["Book", "Section", "Why"], manual),
    ]
    return "\n".join(pages)


def warhammer_options_page():
    options = []
    for name, each in data.read("options").items():
        values = ["none: it is asked for"] * each.get("asked", False) + [f"`{written(it)}`" for it in each["values"]]
        options.append([f"`{name}`", each["question"], values[0], ", ".join(values[1:]), each["reason"]])
    lost = [[f"`{name}`", f"{low} to {high}"] for name, (low, high) in data.read("lost").items()]
    parts = [
        WARHAMMER_OPTIONS,
        table(["Option", "Question", "Default", "Other values", "Why"], options),
        "## Lost values\n",
        "A rule that needs a value which our text lacks raises `MissingValue`, with the name to supply it under.\n",
        table(["Lost value", "It can be"], lost),
    ]
    return "\n".join(parts)


def book_index():
    content = fg.ruleset(books=["all"]).content
    listed = {
        "figure": content.figures,
        "spell": content.spells + content.optional_spells,
        "item": content.items,
        "trait": content.traits,
        "effect": lastings(content),
        "school": content.schools,
        "injury": content.injuries,
        "location": content.locations,
        "resource": content.resources,
    }
    parts = ["# The supplements' names, so that one that is off need not be read. docs/generate.py writes this.\n"]
    for book in SUPPLEMENTS:
        parts.append(f"\n[{written(book.title)}]\n")
        for kind, shelf in listed.items():
            names = [name for each in shelf if each.book == book.title for name in (each.name, *each.aliases)]
            names = dict.fromkeys(re.sub(r" \((X|Spell)\)$", "", name) for name in names)
            parts += [f"{kind} = {written(list(names))}\n"] if names else []
    return "".join(parts)


GENERATED = {
    "../src/frostgrave_rules/catalog/books/index.toml": book_index,
    "options.md": options_page,
    "coverage.md": coverage_page,
    "first-edition.md": first_edition_page,
    "warhammer/options.md": warhammer_options_page,
    "warband.schema.json": warband_schema,
}

if __name__ == "__main__":
    for name, generate in GENERATED.items():
        (DOCS / name).write_text(generate(), "utf-8")
