"""Simple situations for a search to try, and smaller forms of any situation."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

from frostgrave_rules.catalog import naming
from frostgrave_rules.interpret.calls import ONE_FIGURE
from frostgrave_rules.model.figures import FigureKind
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.magic import Aim
from frostgrave_rules.model.rules import Content
from frostgrave_rules.storage.tables import Table


def plainest(content: Content) -> str:
    """The figure that stands in wherever any would do: the first soldier in the book."""
    return next(each.name for each in content.figures if each.kind is FigureKind.SOLDIER)


def duels(figures: Sequence[Any]) -> Iterator[Table]:
    for attacker, defender in combinations(figures, 2):
        yield {"odds": "duel", "attacker": attacker, "defender": defender}


def generated(content: Content) -> dict[str, list[Table]]:
    """Odds calls that between them touch most rules, by what they vary."""
    plain = plainest(content)
    extras = [("traits", each.name) for each in content.traits if each.clauses and not each.takes]
    extras += [
        ("items", each.name) for each in content.items if (each.clauses or each.wielded) and not each.names_spell
    ]
    extras += [("effects", each.name) for each in naming.lastings(content) if each.clauses and not each.names_spell]
    varied = [{"name": plain, shelf: [name]} for shelf, name in extras]
    creatures = [each.name for each in content.figures if each.kind is FigureKind.CREATURE]
    archers = {
        item.id: each.name for each in reversed(content.figures) for item in each.gear if item.kind is ItemKind.MISSILE
    }
    duel = {"odds": "duel", "attacker": plain, "defender": plain}
    sights: list[Table] = [{}, {"cover": "light"}, {"cover": "heavy"}, {"intervening": 1}, {"hasty": True}]
    return {
        "duels with support": [
            duel | {"support": [ours, theirs]} for ours in range(7) for theirs in range(min(ours, 3))
        ],
        "duels against a creature": [duel | {"defender": name} for name in creatures],
        "fights with one trait, item or effect": [duel | {"odds": "fight", "defender": each} for each in varied],
        "shots": [
            {"odds": "shoot", "shooter": archer, "target": plain, **sight}
            for archer, sight in product(archers.values(), sights)
        ],
        "castings": list(_castings(content, plain)),
    }


def between_games(content: Content) -> Iterator[Table]:
    """A first game and the spending after it: a quiet game, and a busy one."""
    for feats in (1, 30):
        report = dict.fromkeys(("spells_cast", "harmful_failures", "creatures_killed"), feats) | {"treasure": 1}
        steps = [{"campaign": "after_game", "report": report, "dice": [1]}, {"campaign": "manage"}]
        yield {"warband": content.schools[0].name, "step": steps}


def _castings(content: Content, plain: str) -> Iterator[Table]:
    wizard = next(each.name for each in content.figures if each.kind is FigureKind.WIZARD)
    for spell in content.spells:
        if spell.magic.aim in (Aim.FOE, Aim.AREA, Aim.BURST):
            caster = {"name": wizard, "school": spell.school, "spells": [spell.name]}
            yield {"odds": "cast", "caster": caster, "spell": spell.name, "target": plain}


def size(value: Any) -> int:
    """How much there is to read."""
    if isinstance(value, dict):
        return sum(1 + size(each) for name, each in value.items() if name != "dice")
    return sum(1 + size(each) for each in value) if isinstance(value, list) else 0


def smaller(value: Any, plain: str, name: str = "") -> Iterator[Any]:
    """The value with one thing taken out, or made lower or plainer. Many of these will be no valid case."""
    if isinstance(value, dict):
        if name in ONE_FIGURE and list(value) == ["name"]:
            yield value["name"]
        for part, each in value.items():
            if part not in ("dice", "step", "resolve", "odds"):
                yield {other: kept for other, kept in value.items() if other != part}
            if part != "dice":
                yield from (value | {part: less} for less in smaller(each, plain, part))
    elif isinstance(value, list):
        for place, each in enumerate(value):
            if name != "step" or len(value) > 1:
                yield value[:place] + value[place + 1 :]
            yield from ([*value[:place], less, *value[place + 1 :]] for less in smaller(each, plain))
    elif type(value) is int and value > 0 and name in ("", "intervening", "empower", "turns"):
        yield value - 1
    elif name in ONE_FIGURE and value != plain:
        yield plain
