"""Hypothesis strategies for testing a tool, or a house rule, against everything in the books.

They draw from the catalog and from the list of options, so new content joins by itself.
"""

from functools import partial
from typing import Any

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import effective_stats, figure
from frostgrave_rules.catalog.rulesets import as_rules, ruleset
from frostgrave_rules.chance.dice import SeededDice
from frostgrave_rules.errors import RulesError
from frostgrave_rules.model.figures import Figure, FigureKind, FigureType
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.options import OPTIONAL, OPTIONS, Option
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Absence, Away, Warband
from frostgrave_rules.warbands import add_creature, dismiss, give, hire, random, store
from frostgrave_rules.warbands.members import varied, with_member

try:
    from hypothesis import reject
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError("these strategies need hypothesis: install frostgrave-rules with its testing extra") from error

__all__ = ["dice", "figures", "rulesets", "warbands"]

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


def warbands(*, rules: Ruleset | None = None, legal: bool = False) -> st.SearchStrategy[Warband]:
    """Warbands, new or with a history, which may break any rule.

    Args:
        legal: Only legal starting warbands.
    """
    rules = as_rules(rules)
    new = st.builds(random, dice=dice(), rules=st.just(rules))
    return new if _checks.switch("legal", legal) else new | _veterans(new, rules)


@st.composite
def _veterans(draw: st.DrawFn, new: st.SearchStrategy[Warband], rules: Ruleset) -> Warband:
    warband, content, names = draw(new), rules.content, st.text(max_size=12)

    def some(listed: Any, most: int) -> list[Any]:
        return draw(st.lists(st.sampled_from(listed), max_size=most, unique=True)) if listed else []

    for kind in some([each for each in content.figures if each.kind in (FigureKind.SOLDIER, FigureKind.CREATURE)], 3):
        join = hire if kind.kind is FigureKind.SOLDIER else partial(add_creature, permanent=draw(st.booleans()))
        warband = join(warband, kind, called=draw(st.none() | names), strict=False, rules=rules)
    for item in some(content.items, 6):
        item = naming.of_spell(item, draw(st.sampled_from(content.spells))) if item.names_spell else item
        warband = store(warband, item, rules=rules)
        for member in some(warband.members, 1):
            warband = give(warband, member, item, strict=False, rules=rules)
    for caster in some(warband.spellcasters, 2):
        gains = {"fight": draw(st.integers(0, 7)), "health": draw(st.integers(12, 22))}
        changed = varied(warband.member(caster), rules, injuries=some(content.injuries, 2), stats=gains)
        warband = with_member(warband, changed, rules)
    for gone in some(warband.members[1:], 2):
        warband = evolve(dismiss(warband, gone, rules=rules), dead=(*warband.dead, gone))
    return evolve(
        warband,
        name=draw(names),
        notes=draw(st.text(max_size=40)),
        gold=draw(st.integers(-100, 5000)),
        level=draw(st.integers(0, 40)),
        experience=draw(st.integers(0, 300)),
        games=draw(st.integers(0, 30)),
        absences=[Absence(figure=each.id, why=draw(st.sampled_from(Away))) for each in some(warband.members, 2)],
        base=draw(st.none() | st.sampled_from(content.locations)),
        resources=tuple(some(content.resources, 2)),
    )


def _values(option: Option) -> st.SearchStrategy[Any]:
    if option.example:
        return st.sampled_from([option.default, option.example])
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
        "effects": [named(lasting) for lasting in some(naming.lastings(content), 2)],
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
