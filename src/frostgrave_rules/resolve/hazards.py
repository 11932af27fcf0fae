"""Falling and swimming."""

from collections.abc import Iterable

from frostgrave_rules import _checks
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, FigureLike, as_figure, new_effect
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import DiceLike, ScriptedDice, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.clauses import Fact, Flag
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.heritors import HeritorFact
from frostgrave_rules.model.words.mutations import MutationFlag
from frostgrave_rules.model.words.table import TableQuantity
from frostgrave_rules.model.words.wilderness import WildFlag
from frostgrave_rules.resolve import utilizing
from frostgrave_rules.resolve.aftermath import last_stand
from frostgrave_rules.resolve.changes import Change, must_stand, suffer
from frostgrave_rules.resolve.damage import harm
from frostgrave_rules.resolve.events import Consequence, Event, cast_list, tell
from frostgrave_rules.resolve.results import FallResult, RollResult, account
from frostgrave_rules.resolve.stat_rolls import Tested, roll_result, take, test_of
from frostgrave_rules.resolve.triggering import Party

MOST_INCHES = 10_000
DAMAGE_PER_INCH = 1.5
_WORTH_OF_GILLS = 3.0
"""In Health, for the advice."""


def harmed(
    chance: Chance, rules: Ruleset, who: Who, figure: Figure, source: str, damage: int, facts: Iterable[str]
) -> Change:
    """What damage with no attack roll comes to for this figure."""
    view = sheet_of(figure, rules).view(*facts)
    change, _, steps = harm(view, source, damage)
    chance.note(Event(kind="damage", who=who, what="Damage", modifiers=steps, value=change.damage))
    return last_stand(chance, Party(who, view), change)


def fall(figure: FigureLike, inches: float, *, rules: Ruleset | None = None) -> FallResult:
    """A fall. It needs no dice."""
    rules, chance = as_rules(rules), Chance(ScriptedDice([]))
    figure, inches = as_figure(figure, rules), _checks.number("inches", inches, 0, MOST_INCHES)
    must_stand(figure)
    (who,) = cast_list(("figure", figure))
    unmodelled = sheet_of(figure, rules).view(Fact.HAZARD, Fact.FALLING).unmodelled()
    figure, damage = falling(chance, rules, who, figure, inches)
    return FallResult(damage=damage, figure=figure, **account(chance, unmodelled))


def falling(chance: Chance, rules: Ruleset, who: Who, figure: Figure, inches: float) -> tuple[Figure, int]:
    if sheet_of(figure, rules).view().flagged(MutationFlag.HALVES_FALLS):
        inches /= 2
    for each in sheet_of(figure, rules).view().added(TableQuantity.SHORTER_FALLS) if rules.books else ():
        tell(chance, "note", who, f'counts its fall as {each.amount}" shorter for {each.source}')
        inches = max(inches - each.amount, 0)
    if inches < rules.options.harmful_fall:
        tell(chance, "note", who, f'falls {inches:g}", too short a way to be hurt')
        return figure, 0
    damage = int(inches * DAMAGE_PER_INCH)
    change = harmed(chance, rules, who, figure, f'for a fall of {inches:g}"', damage, (Fact.HAZARD, Fact.FALLING))
    return suffer(chance, who, figure, change, rules), change.damage


def swim(
    figure: FigureLike, *, dice: DiceLike, rules: Ruleset | None = None, choices: Choices | None = None
) -> RollResult:
    """The Swimming Roll of a figure that activates in deep water."""
    rules, chance = as_rules(rules), Chance.of(dice, choices)
    figure = as_figure(figure, rules)
    must_stand(figure)
    (who,) = cast_list(("figure", figure))
    if swimmer := sheet_of(figure, rules).view().flagged(Flag.SWIMMER):
        tell(chance, "passed", who, f"needs no Swimming Roll, being {swimmer.source}")
        return RollResult(success=True, total=None, damage=0, figure=figure, **account(chance, ()))
    return roll_result(chance, swimming(chance, rules, who, figure))


def swimming(chance: Chance, rules: Ruleset, who: Who, figure: Figure) -> Tested:
    facts, health = (Fact.SWIMMING, Fact.HAZARD), figure.health
    figure, spared = utilizing.any_works(chance, rules, who, figure, [HeritorFact.BEFORE_SWIMMING], _WORTH_OF_GILLS)
    burnt = health - figure.health
    if spared or not figure.health:
        return Tested(figure, spared, rules.options.swimming_target * spared, 0, burnt, ())
    tested = take(
        chance, test_of(rules, who, figure, Stat.WILL, facts, name="Swimming Roll"), rules.options.swimming_target
    )
    tested = tested._replace(damage=tested.damage + burnt)
    if not tested.passed:
        change = harmed(chance, rules, who, tested.figure, "for the margin of failure", tested.margin, facts)
        hurt = suffer(chance, who, tested.figure, change, rules)
        tested = tested._replace(figure=hurt, damage=tested.damage + change.damage)
        chance.note(Consequence(kind="lose_actions", who=who, source="Swimming", text="has no actions this turn"))
        if rules.options.hypothermia and tested.figure.health:
            tested = tested._replace(figure=_chilled(chance, rules, who, tested.figure))
    return tested


def _chilled(chance: Chance, rules: Ruleset, who: Who, figure: Figure) -> Figure:
    view = sheet_of(figure, rules).view()
    if view.flagged(WildFlag.NEVER_CHILLED) or view.flagged(WildFlag.CHILLED):
        return figure
    effect = new_effect(naming.condition("Hypothermia", rules.content), USUAL_CASTING_ROLL)
    tell(chance, "effect", who, f"now has {effect}")
    return lay(figure, effect, rules)
