"""Ruleset files: a group's edition, books and options, typed as TOML."""

from pathlib import Path

from frostgrave_rules._reading import PathLike, at, read_toml
from frostgrave_rules.catalog.rulesets import ruleset
from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.options import OPTIONS, checked_options
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.storage.packs import books_named
from frostgrave_rules.storage.tables import Table, keyed, table


def load_rules(path: PathLike) -> Ruleset:
    """The ruleset in a TOML file of `edition`, `books` and an `[options]` table."""
    data = read_toml(path)
    with at(str(path)):
        if not data:
            raise BadArgument("it is empty; a ruleset file has an edition, books or [options]")
        return typed_rules(data, Path(path).parent)


def typed_rules(data: Table, folder: Path) -> Ruleset:
    given = keyed("a ruleset", data, ("edition", "books", "options", "name", "note", *OPTIONS))
    with at("options"):
        # People forget the [options] heading, and there is no doubt what they meant.
        loose = checked_options({name: value for name, value in given.items() if name in OPTIONS})
        headed = checked_options(table("options", given.get("options", {})))
        if twice := loose.keys() & headed.keys():
            raise BadArgument(f"the option {min(twice)} is given twice")
    return ruleset(given.get("edition", "2e"), books=books_named(given.get("books", ()), folder), **loose, **headed)


def rules_table(rules: Ruleset) -> Table:
    """The inverse of `typed_rules`."""
    return {"edition": rules.edition, "books": list(rules.books), "options": rules.changed}
