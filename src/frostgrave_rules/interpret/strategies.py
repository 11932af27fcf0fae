"""Hypothesis strategies for testing a tool, or a house rule, against everything in the books.

They draw from the catalog and from the list of options, so new content joins by itself.
"""

from typing import Any

from frostgrave_rules import _checks
from frostgrave_rules.catalog.building import effective_stats, figure
from frostgrave_rules.catalog.naming import lastings
from frostgrave_rules.catalog.rulesets import as_rules, ruleset
from frostgrave_rules.chance.dice import SeededDice
from frostgrave_rules.errors import RulesError
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.options import OPTIONAL, OPTIONS, Option
from frostgrave_rules.model.rules import Ruleset

try:
    from hypothesis import reject
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError("these strategies need hypothesis: install frostgrave-rules with its testing extra") from error

__all__ = ["dice", "figures", "rulesets"]

_SPELLCASTERS = (FigureKind.WIZARD, FigureKind.APPRENTICE)


def dice() -> st.SearchStrategy[SeededDice]:
    """Fresh seeded dice."""
    return st.builds(SeededDice, st.integers(0, 2**64 - 1))


def rulesets() -> st.SearchStrategy[Ruleset]:
    """Rulesets with any of the optional rules, and a few other options changed. They shrink to the defaults."""
    optional = {name: _values(option) for name, option in OPTIONS.items() if option.group == OPTIONAL}
    other = st.one_of([st.tuples(st.just(name), _values(option)) for name, option in OPTIONS.items()])
    return st.builds(
        lambda usual, changed: ruleset(**usual | dict(changed)),
        st.fixed_dictionaries(optional),
        st.lists(other, max_size=8),
    )


def figures(
    *, rules: Ruleset | None = None, spellcaster: bool = False, shooter: bool = False
) -> st.SearchStrategy[Figure]:
    """Standing figures with items, effects, traits and injuries. As with `figure`, any what-if can come up.

    A resolver may still refuse one with a `RuleViolation`, as when an effect keeps it from attacking.

    Args:
        spellcaster: Only wizards and apprentices, who know at least one spell.
        shooter: Only figures that carry a missile weapon and a quiver.
    """
    return _figures(as_rules(rules), _checks.switch("spellcaster", spellcaster), _checks.switch("shooter", shooter))


def _values(option: Option) -> st.SearchStrategy[Any]:
    if option.values:
        return st.sampled_from(option.values)
    if option.span is None:
        return st.dictionaries(st.integers(1, 20), st.integers(0, 6), max_size=4).map(lambda rows: sorted(rows.items()))
    least, most = option.span
    near = st.integers(least, min(most, 2 * (option.default or 0) + 4))
    return near | st.none() if option.liftable else near


@st.composite
def _figures(draw: st.DrawFn, rules: Ruleset, spellcaster: bool, shooter: bool) -> Figure:
    content = rules.content

    def some(listed: Any, most: int, least: int = 0) -> list[Any]:
        return draw(st.lists(st.sampled_from(listed), min_size=least, max_size=most))

    kinds = _SPELLCASTERS if spellcaster else (*_SPELLCASTERS, FigureKind.SOLDIER, FigureKind.CREATURE)
    kind: FigureType = draw(st.sampled_from([each for each in content.figures if each.kind in kinds]))
    casts = kind.kind in _SPELLCASTERS
    spells = some(content.spells, 3, least=int(spellcaster)) if casts else []

    def named(entry: Any) -> str:
        return f"{entry.name} ({some(spells or content.spells, 1, 1)[0].name})" if entry.names_spell else entry.name

    items = [named(item) for item in some(content.items, 3)]
    for needed in (ItemKind.MISSILE, ItemKind.QUIVER) if shooter else ():
        items += some([item for item in content.items if item.kind is needed], 1, 1)
    given: dict[str, Any] = {
        "school": draw(st.sampled_from(content.schools)) if casts else None,
        "spells": spells,
        "items": items,
        "effects": [named(lasting) for lasting in some(lastings(content), 2)],
        "traits": some([trait for trait in content.traits if not trait.takes], 2),
        "injuries": list(dict.fromkeys(some(content.injuries, 1))),
        "treasure": draw(st.booleans()),
        "poisoned": draw(st.booleans()),
        "rules": rules,
    }
    try:
        most = effective_stats(figure(kind, **given), rules=rules).health
    except RulesError:  # such as an effect that cannot go on the weapon in hand
        reject()
    return figure(kind, health=most - draw(st.integers(0, most - 1)), **given)
