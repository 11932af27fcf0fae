"""Loading, and what is particular to black powder: fittings and misfires."""

from functools import cache
from typing import Any, NamedTuple

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.chance.dice import D20, Who
from frostgrave_rules.chance.source import Chance, Stage
from frostgrave_rules.model.arming import replacing
from frostgrave_rules.model.effects import lay, lift
from frostgrave_rules.model.entries import has_flag
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.lasting import Lasting
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import View, sheet_of
from frostgrave_rules.model.words.shots import ShotFlag, ShotQuantity
from frostgrave_rules.resolve import contests
from frostgrave_rules.resolve.aiming import Sight, unmanned
from frostgrave_rules.resolve.changes import deprived, suffer
from frostgrave_rules.resolve.contests import Contest, Outcome
from frostgrave_rules.resolve.events import Consequence, Event, tell
from frostgrave_rules.resolve.results import Winner

MISFIRES = "Misfire"
"""The table. Each row names a condition whose clauses say what happens."""


def fitted_to(figure: Figure, weapon: Item) -> tuple[Item, ...]:
    """The first copy of each fitting is on the first firearm to be shot, the second on the second, and so on."""
    if not has_flag(weapon, ShotFlag.GUNPOWDER):
        return ()
    place = [each for each in figure.items + figure.gear if has_flag(each, ShotFlag.GUNPOWDER)].index(weapon)
    copies: dict[str, list[Item]] = {}
    for item in figure.carried:
        if has_flag(item, ShotFlag.FITTING):
            copies.setdefault(item.id, []).append(item)
    return tuple([listed[place] for listed in copies.values() if place < len(listed)])


def needs_loading(figure: Figure) -> bool:
    return any(not item.loaded or _is_empty_barrel(item) for item in figure.carried)


def _is_empty_barrel(item: Item) -> bool:
    return item.charges == 0 and has_flag(item, ShotFlag.SPARE_BARREL)


def reloaded(figure: Figure, rules: Ruleset) -> Figure:
    """After one action: it loads a clean weapon, or else cleans a fouled one, or else loads a second barrel."""
    empty = [item for item in figure.carried if not item.loaded]
    dirt = [each for each in figure.effects if each.on and has_flag(each.lasting, ShotFlag.FOULED)]
    for item in empty:
        if sum([each.id == item.id for each in empty]) > sum([each.on == item.id for each in dirt]):
            return replacing(figure, item, evolve(item, loaded=True))
    if empty:
        return lift(figure, dirt[:1], rules)
    barrel = next(filter(_is_empty_barrel, figure.carried), None)
    return replacing(figure, barrel, evolve(barrel, charges=1)) if barrel else figure


def discharged(chance: Chance, who: Who, shooter: Figure, weapon: Item, fittings: tuple[Item, ...]) -> Figure:
    if barrel := next((it for it in fittings if it.charges and has_flag(it, ShotFlag.SPARE_BARREL)), None):
        tell(chance, "note", who, "has one barrel left")
        return replacing(shooter, barrel, evolve(barrel, charges=0))
    tell(chance, "note", who, "must reload")
    return replacing(shooter, weapon, evolve(weapon, loaded=False))


class _Firing(NamedTuple):
    """Wraps a contest so that the odds go through its stages, and take no short cut past the natural roll."""

    contest: Contest


def fire(chance: Chance, contest: Contest, misfires_on: int) -> tuple[Outcome, bool]:
    """A contest's outcome, and whether the weapon misfired instead."""
    stages = _stages(contests.stages(contest), contest.attacker.die.number + misfires_on)
    fired: tuple[Outcome, bool] = chance.through(stages, _Firing(contest))
    return fired


@cache
def _stages(usual: tuple[Stage, ...], least: int) -> tuple[Stage, ...]:
    def settle(chance: Chance, rolled: Any) -> tuple[Any, bool]:
        if rolled.attacker.natural >= least:
            return usual[-1](chance, rolled), False
        rolled.attacker.report(chance)
        rolled.defender.report(chance)
        return Outcome(Winner.DEFENDER, rolled.attacker.cost, rolled.defender.cost), True

    return (lambda _, firing: firing.contest), *usual[:-1], settle


def misfire(chance: Chance, who: Who, shooter: Figure, weapon: Item, view: View) -> Figure:
    """The shooter after the misfire roll. It is a stage so that the odds go through it once for each shooter."""
    after: Figure = chance.through((_misfire,), (who, shooter, weapon, view))
    return after


def _misfire(chance: Chance, parts: tuple[Who, Figure, Item, View]) -> Figure:
    who, shooter, weapon, view = parts
    rules = view.sheet.rules
    result = _roll_misfire(chance, who, view)
    tell(chance, "misfire", who, f"has a misfire: {result}")
    if has_flag(result, ShotFlag.WILD_SHOT):
        text = "makes a +0 shooting attack on the figure nearest to it"
        chance.note(Consequence(kind=ShotFlag.WILD_SHOT.value, who=who, by=who, source=result.name, text=text))
    if has_flag(result, ShotFlag.WRECKED):
        tell(chance, "item_ruined", who, f"loses its {weapon}")
        shooter = deprived(shooter, weapon, rules)
    else:
        shooter = replacing(shooter, weapon, evolve(weapon, loaded=False))
    if has_flag(result, ShotFlag.FOULED):
        shooter = lay(shooter, new_effect(result, USUAL_CASTING_ROLL, on=weapon.id), rules)
    for bonus in [clause.amount for clause in result.clauses if clause.to == ShotQuantity.BURST]:
        blast = unmanned(Who(name=result.name), bonus, (), who, sheet_of(shooter, rules), Sight())
        shooter = suffer(chance, who, shooter, contests.play(chance, blast).defender, rules)
    return shooter


def _roll_misfire(chance: Chance, who: Who, view: View) -> Lasting:
    content, modifiers = view.sheet.rules.content, tuple(view.added(ShotQuantity.MISFIRE_ROLL))
    (face,) = chance.throw(D20, who, "misfire roll")
    total = face + sum([each.amount for each in modifiers])
    chance.note(Event(kind="roll", who=who, what="misfire roll", dice=(face,), modifiers=modifiers, value=total))
    (name,) = naming.roll_table(MISFIRES, content).read(min(max(total, 1), D20.highest))
    return naming.lasting(name, content)[0]
