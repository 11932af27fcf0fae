"""The rules that come into a game but that the engine applies only in part, or by a stand-in."""

from collections.abc import Iterable, Iterator

from frostgrave_rules.model.entries import Entry, Status
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.gathering import traits_of
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import gap
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.table.terrain import Table, TerrainKind


def at_start(rules: Ruleset, scenario: str, table: Table, warbands: Iterable[Warband]) -> Iterator[str]:
    """A standing rule with no `left_in` is not among them: the referee admits it when it comes into play."""
    yield from _of(entry for entry in rules.content.scenarios if entry.name == scenario)
    deep = any(each.kind is TerrainKind.DEEP for each in table.terrain)
    absent = {fact for fact, occurs in (("swimming", deep), ("self:wounded", rules.options.wounded)) if not occurs}
    yield from _of(entry for entry in _standing(rules) if not absent.issuperset(entry.left_in))
    for warband in warbands:
        yield from (f"{warband}: {part}" for part in warband.unknown)
        for member in warband.fielded:
            yield from of_figure(member)


def of_figure(figure: Figure) -> Iterator[str]:
    own = [
        figure.type,
        *figure.traits,
        *figure.mutations,
        *figure.carried,
        *[effect.lasting for effect in figure.effects],
    ]
    return _of([*own, *traits_of(own), *[known.spell for known in figure.castable]])


def of_rule(rules: Ruleset, name: str) -> Iterator[str]:
    return _of(entry for entry in _standing(rules) if entry.name == name)


def _standing(rules: Ruleset) -> Iterator[Entry]:
    return (each for each in rules.content.standing_rules if not each.until_set or each.until_set not in rules.changed)


def _of(entries: Iterable[Entry]) -> Iterator[str]:
    return (gap(entry) for entry in entries if entry.status is not Status.RESOLVED)
