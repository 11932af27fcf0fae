"""The ruleset: an edition's content, the books in use, and the options."""

from typing import NamedTuple

from attrs import field, frozen

from frostgrave_rules.chance.tables import RollTable
from frostgrave_rules.model.criticals import Critical
from frostgrave_rules.model.entries import BaseFeature, Entry, Injury, School, Trait
from frostgrave_rules.model.figures import FigureType
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.mutations import Unread
from frostgrave_rules.model.options import OPTIONS, Options
from frostgrave_rules.model.trophies import Trophy


@frozen(kw_only=True, cache_hash=True, repr=False)
class Content:
    """Every entry of the books in use."""

    traits: tuple[Trait, ...] = ()
    schools: tuple[School, ...] = ()
    injuries: tuple[Injury, ...] = ()
    conditions: tuple[Lasting, ...] = ()
    spells: tuple[Spell, ...] = ()
    optional_spells: tuple[Spell, ...] = ()
    items: tuple[Item, ...] = ()
    figures: tuple[FigureType, ...] = ()
    locations: tuple[BaseFeature, ...] = ()
    resources: tuple[BaseFeature, ...] = ()
    scenarios: tuple[Entry, ...] = ()
    tables: tuple[RollTable, ...] = ()
    criticals: tuple[Critical, ...] = ()
    trophies: tuple[Trophy, ...] = ()
    standing_rules: tuple[Entry, ...] = ()
    """Clauses that every figure has, such as the penalties for carrying treasure."""
    unread: tuple[Unread, ...] = ()
    """The books that have mutations."""


class Frame(NamedTuple):
    """What an edition changes beyond its entries and options."""

    module: str = ""
    """One of `game/modules/` that is always on. Its own modules take the place of those with the same names."""
    crews: bool = False
    """Whether players field crews, rather than wizards' warbands."""
    campaign: bool = True


@frozen(kw_only=True, cache_hash=True, repr=False)
class Ruleset:
    """The rules that a group plays by. Build one with `ruleset`."""

    edition: str
    books: tuple[str, ...]
    """The supplements and packs in use."""
    options: Options
    content: Content = field(eq=False)  # it follows from the edition and the books
    usual: Options = field(eq=False)
    """The edition's own values for the options."""
    frame: Frame = field(eq=False)

    @property
    def changed(self) -> dict[str, object]:
        """The options that are not as the edition has them."""
        either = dict(self.options.unusual + self.usual.unusual)
        values = {name: getattr(self.options, name) for name in OPTIONS if name in either}
        return {name: value for name, value in values.items() if value != getattr(self.usual, name)}

    def __repr__(self) -> str:
        books = [f"books={list(self.books)}"] if self.books else []
        options = [f"{name}={value!r}" for name, value in self.changed.items()]
        return f"ruleset({', '.join([repr(self.edition), *books, *options])})"
