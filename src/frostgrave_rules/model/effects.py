"""Laying lasting effects on a figure, and lifting them."""

from collections.abc import Iterable

from attrs import evolve

from frostgrave_rules.model.clauses import Clause
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.lasting import ARROW, Effect, Repeat
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import starting_health


def lay(figure: Figure, effect: Effect, rules: Ruleset) -> Figure:
    """The figure with an effect on it. It is the same figure if a repeat does nothing."""
    lasting = effect.lasting
    earlier = [each for each in figure.effects if (each.lasting.id, each.on) == (lasting.id, effect.on)]
    if earlier and lasting.repeat is Repeat.RENEW:
        # A weaker casting does not make a stronger one easier to shake off.
        roll = max(each.casting_roll for each in (effect, *earlier) if each.spell == effect.spell)
        kept = [each for each in figure.effects if each not in earlier]
        return _with_effects(figure, [*kept, evolve(effect, casting_roll=roll)], rules)
    if earlier and not _stacks(effect, len(earlier), rules):
        return figure
    return _with_effects(figure, [*figure.effects, effect], rules)


def _stacks(effect: Effect, doses: int, rules: Ruleset) -> bool:
    lasting = effect.lasting
    if effect.on == ARROW:  # it goes on another arrow
        return True
    if lasting.origin == "potion" and not rules.options.potions_stack:
        return False
    return lasting.repeat is Repeat.STACK and (lasting.most is None or doses < lasting.most)


def lift(figure: Figure, effects: Iterable[Effect], rules: Ruleset) -> Figure:
    """The figure without one copy of each of these effects."""
    kept = list(figure.effects)
    for effect in effects:
        kept.remove(effect)
    return _with_effects(figure, kept, rules)


def lent(figure: Figure, clauses: tuple[Clause, ...], source: Entry, name: str) -> Figure:
    """The figure with some clauses in its situation, for as long as the caller keeps that."""
    if not clauses:
        return figure
    entry = Entry(id=source.id, name=name, book=source.book, clauses=clauses)
    return evolve(figure, situation=evolve(figure.situation, entries=(*figure.situation.entries, entry)))


def _with_effects(figure: Figure, effects: list[Effect], rules: Ruleset) -> Figure:
    """Current Health rises with starting Health, and is never above it."""
    changed = evolve(figure, effects=tuple(effects))
    before, after = starting_health(figure, rules), starting_health(changed, rules)
    if before == after or not figure.health:
        return changed
    return evolve(changed, health=min(figure.health + max(after - before, 0), after))
