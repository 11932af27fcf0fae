"""Warbands that need no building: a random one, and one for each school."""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, TypeVar

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.catalog.titles import CORE, GHOST
from frostgrave_rules.chance.dice import DiceLike, Die, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.entries import School
from frostgrave_rules.model.figures import FigureKind, FigureType
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.warbands import Warband
from frostgrave_rules.model.words.campaign import CampaignQuantity
from frostgrave_rules.warbands.building import hire, price_of, start
from frostgrave_rules.warbands.checking import NEUTRAL_SPELLS, OWN_SPELLS
from frostgrave_rules.warbands.crews import crew
from frostgrave_rules.warbands.household import adds
from frostgrave_rules.warbands.limits import bar_to_learning
from frostgrave_rules.warbands.members import is_mundane, starting_type, wizard_type

T = TypeVar("T")


@cache
def _listed() -> dict[str, Any]:
    return tomllib.loads((files("frostgrave_rules.warbands") / "builtin.toml").read_text("utf-8"))


def builtin(school: str | School, *, rules: Ruleset | None = None) -> Warband:
    """The built-in starting warband of a school. It is legal by the book, whatever `rules` may change."""
    rules = as_rules(rules)
    if rules.frame.crews:
        return _builtin_crew(naming.school(school, rules.content), rules)
    if (school := naming.school(school, rules.content)).name not in _listed():
        raise BadArgument(f"there is no built-in {school} warband; use start or random")
    return _builtin(school, rules)


@lru_cache(maxsize=256)
def _builtin(school: School, rules: Ruleset) -> Warband:
    given = _listed()[school.name]
    given = given | given.get(rules.edition, {})
    warband = start(school, given["spells"], name=given["name"], items=given["items"], strict=False, rules=rules)
    warband = hire(warband, "Apprentice", items=given["items"], strict=False, rules=rules)
    for soldier in given["soldiers"]:
        warband = hire(warband, soldier, strict=False, rules=rules)
    return warband


@lru_cache(maxsize=64)
def _builtin_crew(branch: School, rules: Ruleset) -> Warband:
    """Our source gives no starting gold, so it has just what its crewmen cost."""
    given = _listed()[rules.edition][branch.name]
    gold = sum([naming.soldier(each, rules.content).cost or 0 for each in given["crewmen"]])
    warband = crew(given["abilities"], branch, given["spells"], gold=gold, rules=rules)
    for crewman in given["crewmen"]:
        warband = hire(warband, crewman, strict=False, rules=rules)
    return warband


def random(*, dice: DiceLike, school: str | School | None = None, rules: Ruleset | None = None) -> Warband:
    """A legal starting warband, with an apprentice and as many soldiers as it is allowed."""
    rules, chance = as_rules(rules), Chance.of(dice, None)
    content, options = rules.content, rules.options
    if rules.frame.crews:
        raise BadArgument(f"there are no random crews for {GHOST.title}; use crew or builtin")
    school = _pick(chance, _open_schools(rules), 1, "school")[0] if school is None else naming.school(school, content)
    weapons = [item for item in content.items if item.kind is ItemKind.MELEE and item.slots and is_mundane(item)]
    warband = start(school, _spells(chance, school, rules), items=_pick(chance, weapons, 1, "weapon"), rules=rules)
    pupil = starting_type(FigureKind.APPRENTICE, rules)
    if price_of(warband, pupil, rules) <= warband.gold and _would_join(warband, pupil, rules):
        warband = hire(warband, pupil, items=_pick(chance, weapons, 1, "weapon"), rules=rules)
    kinds = [each for each in content.figures if each.kind is FigureKind.SOLDIER and each.cost is not None]
    prices = {each: price_of(warband, each, rules) for each in kinds}
    cheapest = min(prices.values())
    for to_come in reversed(range(options.most_soldiers)):
        budget = min(max(warband.gold - to_come * cheapest, cheapest), warband.gold)
        room = sum(each.type.specialist for each in warband.soldiers) < options.most_specialists
        affordable = [each for each in kinds if (room or not each.specialist) and prices[each] <= budget]
        while affordable:
            (soldier,) = _pick(chance, affordable, 1, "soldier")
            if _would_join(warband, soldier, rules):
                warband = hire(warband, soldier, rules=rules)
                break
            affordable.remove(soldier)
    return warband


def _would_join(warband: Warband, kind: FigureType, rules: Ruleset) -> bool:
    try:
        if rules.books:
            hire(warband, kind, rules=rules)
    except RuleViolation:
        return False
    return True


def _open_schools(rules: Ruleset) -> list[School]:
    """The supplements' schools are by the players' agreement, so one is used only when it is named."""
    return [each for each in rules.content.schools if each.book == CORE.title]


def _spells(chance: Chance, school: School, rules: Ruleset) -> list[Spell]:
    if own := adds(wizard_type(school, rules), CampaignQuantity.OWN_SPELLS):
        return _pick(chance, [each for each in rules.content.spells if each.school == school.name], own, "spell")
    wizard = figure(wizard_type(school, rules), school=school, rules=rules)
    spells = [each for each in rules.content.spells if not bar_to_learning(wizard, each, rules)]
    related = (school.name, *school.aligned, *school.opposed)
    neutral = [each.name for each in _open_schools(rules) if each.name not in related]
    others = (*school.aligned, *_pick(chance, neutral, NEUTRAL_SPELLS, "neutral school"))
    return [
        spell
        for name, number in ({school.name: OWN_SPELLS} | dict.fromkeys(others, 1)).items()
        for spell in _pick(chance, [each for each in spells if each.school == name], number, "spell")
    ]


def _pick(chance: Chance, among: Sequence[T], number: int, what: str) -> list[T]:
    left = list(among)
    return [left.pop(chance.throw(Die(1, len(left)), Who(), f"choice of {what}")[0] - 1) for _ in range(number)]
