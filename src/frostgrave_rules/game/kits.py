"""The few things about a figure that the table asks for again and again."""

from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules.model.clauses import Quantity
from frostgrave_rules.model.figures import Figure, FigureKind, Situation
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Sheet, View, sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words import FLAGS

ACTIONS = 2


class Kit(NamedTuple):
    view: View
    flags: frozenset[str]
    move: float
    action_limit: int | None
    """What poison, wounds or magic hold its actions to."""
    is_object: bool
    sight: int | None
    """How far it can see, if anything limits that; `seen_from` likewise."""
    seen_from: int | None

    def plus(self, usual: int, quantity: str) -> int:
        return usual + sum([each.amount for each in self.view.added(quantity)])


@lru_cache(maxsize=8192)
def interned(figure: Figure) -> Figure:
    """One object for all equal figures, which caches then find without comparing them field by field."""
    return figure


@lru_cache(maxsize=8192)
def situated(figure: Figure, situation: Situation) -> Figure:
    return interned(figure if figure.situation == situation else evolve(figure, situation=situation))


@lru_cache(maxsize=8192)
def kit_of(figure: Figure, rules: Ruleset) -> Kit:
    return _kit(sheet_of(figure, rules))


@lru_cache(maxsize=4096)
def _kit(sheet: Sheet) -> Kit:
    view = sheet.view()
    flags = frozenset(name for name in sheet.clauses if name in FLAGS and view.flagged(name))
    limit, sight, seen_from = [_most(view, each) for each in (Quantity.ACTIONS, Quantity.SIGHT, Quantity.SEEN_FROM)]
    is_object = sheet.figure.type.kind is FigureKind.OBJECT
    return Kit(view, flags, view.value(Stat.MOVE), limit, is_object, sight, seen_from)


def _most(view: View, quantity: Quantity) -> int | None:
    ceiling = view.ceiling(quantity)
    return ceiling.amount if ceiling else None
