"""Stat Rolls, and Will Rolls against magic."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from attrs import evolve

from frostgrave_rules import _checks
from frostgrave_rules._names import key
from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import FigureLike, as_figure
from frostgrave_rules.catalog.rulesets import as_rules
from frostgrave_rules.chance.choices import Choices
from frostgrave_rules.chance.dice import D20, DiceLike, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.model.clauses import Clause, Fact, Flag, Verb
from frostgrave_rules.model.effects import lift
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.lasting import Effect
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Active, Modifier, Sheet, View, sheet_of
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.bodies import BodyFlag, BodyQuantity
from frostgrave_rules.model.words.casting import CastingFact, CastingFlag, CastingOffer, CastingQuantity
from frostgrave_rules.model.words.feats import FeatFlag
from frostgrave_rules.resolve import utilizing
from frostgrave_rules.resolve.asking import agrees, rolled_for
from frostgrave_rules.resolve.changes import NO_CHANGE, Alteration, Change, Spent, must_stand, report, suffer
from frostgrave_rules.resolve.empowering import Empowering
from frostgrave_rules.resolve.events import cast_list, tell
from frostgrave_rules.resolve.results import RollResult, account
from frostgrave_rules.resolve.rolls import Roll, Roller, amend, roll, roller

MOST_TARGET = 1000
_PASSES = (CastingOffer.PASS_BEFORE, CastingOffer.PASS_AFTER)


class Tested(NamedTuple):
    figure: Figure
    passed: bool
    total: int
    margin: int
    """By how much it failed; at least 1 if it did."""
    damage: int
    unmodelled: tuple[str, ...]


class Test(NamedTuple):
    """A Stat Roll that is about to be made."""

    figure: Figure
    view: View
    roller: Roller


def test_of(
    rules: Ruleset,
    who: Who,
    figure: Figure,
    stat: Stat,
    facts: Iterable[str] = (),
    *,
    spell: Entry | None = None,
    situation: Iterable[Modifier] = (),
    name: str = "",
) -> Test:
    return _test(figure, sheet_of(figure, rules).view(f"roll:{stat}", *facts, also=spell), who, stat, situation, name)


def _test(figure: Figure, view: View, who: Who, stat: Stat, situation: Iterable[Modifier], name: str) -> Test:
    parts = [Modifier("Health", figure.health)] if stat is Stat.HEALTH else view.stat(stat)
    if stat is Stat.MOVE:  # half an inch adds nothing to a die
        parts = [Modifier(source, int(amount // 1)) for source, amount in parts]
    made = roller(view, who, name or f"{stat.capitalize()} Roll", parts, situation)
    passes = [each for offer in _PASSES for each in view.find(offer, Verb.OFFER) if each.charges]
    return Test(figure, view, evolve(made, offers=(*made.offers, *passes)) if passes else made)


def take(chance: Chance, test: Test, against: int) -> Tested:
    passed, total, cost = _attempt(chance, test, against)
    figure = suffer(chance, test.roller.who, test.figure, cost, test.view.sheet.rules)
    margin = 0 if passed else max(against - total, 1)
    return Tested(figure, passed, total, margin, cost.damage, tuple(test.view.unmodelled()))


class WithinAttack(NamedTuple):
    """A Stat Roll that comes before an attack's changes are made to the figure."""

    sheet: Sheet
    who: Who
    stat: Stat
    against: int
    situation: tuple[Modifier, ...]
    name: str
    gone: Spent
    """What the attack has already had of the figure's charges."""
    facts: tuple[str, ...] = ()

    def take(self, chance: Chance) -> tuple[bool, Change]:
        """Whether it is passed, and its cost. It is a stage, so that the odds go through its dice once."""
        taken: tuple[bool, Change] = chance.through((_within_attack,), self)
        return taken


def _within_attack(chance: Chance, asked: WithinAttack) -> tuple[bool, Change]:
    sheet, who, stat, against, situation, name, gone, facts = asked
    known = facts or CastingFlag.PAYS_HEALTH in sheet.clauses  # no Health is spent unless it is known how much there is
    figure = evolve(sheet.figure, health=sheet.health or 0) if known else sheet.figure
    test = _test(figure, sheet.view(f"roll:{stat}", *facts), who, stat, situation, name)
    offers = tuple(_unspent(test.roller.offers, gone))
    passed, _, cost = _attempt(chance, test._replace(roller=evolve(test.roller, offers=offers)), against)
    return passed, cost


def _unspent(offers: Iterable[Active], gone: Spent) -> Iterator[Active]:
    """Of several copies of an item, the first are spent first."""
    held = Counter[tuple[str, Clause]]()
    for each in offers:
        held[each.handle, each.clause] += each.charges
        if held[each.handle, each.clause] > sum([used for handle, used in gone if handle == each.handle]):
            yield each


def _attempt(chance: Chance, test: Test, against: int) -> tuple[bool, int, Change]:
    """Whether it is passed, its total, and what it costs."""
    passed, total, cost = _tried(chance, test, against)
    for tiring in test.view.find(BodyFlag.TIRES):
        fatigue = naming.condition(tiring.source, test.view.sheet.rules.content)
        cost = cost.plus(Change(alterations=(Alteration("lay", lasting=fatigue),)))
    return passed, total, cost


def _tried(chance: Chance, test: Test, against: int) -> tuple[bool, int, Change]:
    figure, view, who, rules = test.figure, test.view, test.roller.who, test.view.sheet.rules
    best, worst = (D20.highest, 1) if rules.options.naturals_decide_stat_rolls else (None, test.roller.fails_on)
    certain = view.changed(BodyQuantity.PASSES_ON, MOST_TARGET)

    def passes(made: Roll) -> bool:
        return made.natural == best or made.natural >= certain or (made.natural != worst and made.total >= against)

    if sure := next((each for each in view.find(FeatFlag.PASSES) if not each.owner or each.owner.charges != 0), None):
        tell(chance, "passed", who, f"passes the {test.roller.name} unrolled, because of {sure.source}")
        return True, against, Change(spent=((sure.handle, 1),)) if sure.charges else NO_CHANGE
    if price := _buys_a_pass(chance, test, CastingOffer.PASS_BEFORE):
        return True, against, price
    made = roll(chance, test.roller, against)
    made = amend(chance, made, against, passes)
    points, cost = 0, NO_CHANGE
    if view.sheet.triggers and not passes(made):
        made, cost = _with_ability(chance, view, made, passes)
    made.report(chance, against)
    able = (Fact.RESISTING in view.facts and view.flagged(Flag.EMPOWERS)) or view.flagged(CastingFlag.PAYS_HEALTH)
    if able and not passes(made) and made.natural != worst:
        empowering = Empowering(view, max(figure.health - cost.damage - made.cost.damage, 0), made, against)
        points, paid = empowering.ask(chance, "empower_will", against - made.total)
        cost = cost.plus(paid)
    passed = passes(made._replace(total=made.total + points))
    if not passed and (price := _buys_a_pass(chance, test, CastingOffer.PASS_AFTER)):
        passed, points, cost = True, against - made.total, cost.plus(price)
    natural = f" on a natural {made.natural}" if passed != (made.total + points >= against) else ""
    tell(chance, "passed" if passed else "failed", who, f"{'passes' if passed else 'fails'}{natural}")
    return passed, made.total + points, made.cost.plus(cost)


def _with_ability(chance: Chance, view: View, made: Roll, passes: Callable[[Roll], bool]) -> tuple[Roll, Change]:
    """A failed roll after what a Heritor can add to it, and the cost."""
    for ability in utilizing.called_on(view.sheet, view.facts)[:1]:
        raised = made.plus(Modifier(ability.source, ability.trigger.then.bonus))
        works, cost = utilizing.offer(chance, made.roller.who, view.sheet, ability, utilizing.DECISIVE * passes(raised))
        return raised if works else made, cost
    return made, NO_CHANGE


def _buys_a_pass(chance: Chance, test: Test, offer: CastingOffer) -> Change | None:
    """What it costs, if the figure uses an item to pass."""
    who = test.roller.who
    for active in [each for each in test.roller.offers if each.clause.to == offer]:
        if agrees(chance, who, offer, active.source, f"pass the {test.roller.name}", advice=True):
            lost = active.amount >= D20.highest or rolled_for(chance, who, active.source) <= active.amount
            return Change(spent=((active.handle, 1),), alterations=(Alteration("destroy", active.handle),) * lost)
    return None


def stat_roll(
    figure: FigureLike,
    stat: Stat | str,
    target_number: int,
    *,
    dice: DiceLike,
    modifier: int = 0,
    rules: Ruleset | None = None,
    choices: Choices | None = None,
) -> RollResult:
    """A Stat Roll. In second edition, a natural 20 always passes and a natural 1 always fails.

    Args:
        modifier: Any bonus or penalty that the scenario gives.
    """
    rules, chance = as_rules(rules), Chance.of(dice, choices)
    figure, stat = as_figure(figure, rules), _checks.member("stat", stat, Stat)
    against = _checks.whole("target_number", target_number, 0, MOST_TARGET)
    situation = [Modifier("modifier", _checks.whole("modifier", modifier, -MOST_TARGET, MOST_TARGET))]
    must_stand(figure)
    (who,) = cast_list(("figure", figure))
    return roll_result(chance, take(chance, test_of(rules, who, figure, stat, situation=situation), against))


def shake_off(
    figure: Figure,
    effect: str | Spell,
    *,
    dice: DiceLike,
    rules: Ruleset | None = None,
    choices: Choices | None = None,
) -> RollResult:
    """The Will Roll, against its Casting Roll or its casting number as the spell says, to end a spell such as Slow."""
    rules, chance = as_rules(rules), Chance.of(dice, choices)
    figure, (lasting, _) = as_figure(figure, rules), naming.lasting(effect, rules.content)
    must_stand(figure)
    held = next((each for each in figure.effects if lasting.name in (each.lasting.name, each.lasting.counts_as)), None)
    if held is None or not held.lasting.shake_off:
        raise RuleViolation(lasting.name, f"{figure} is not under {lasting}" if held is None else "no roll ends it")
    (who,) = cast_list(("figure", figure))
    return roll_result(chance, shaking_off(chance, rules, who, figure, held))


def school_of(effect: Effect, rules: Ruleset) -> list[str]:
    """As a fact, if it is a spell's."""
    name = effect.lasting.counts_as or effect.lasting.name
    return [f"school:{key(each.school)}" for each in rules.content.spells if each.name == name]


def shaking_off(chance: Chance, rules: Ruleset, who: Who, figure: Figure, held: Effect) -> Tested:
    facts = (*[Fact.RESISTING] * rules.options.shaking_off_is_resisting, f"spell:{held.lasting.key}")
    facts += (CastingFact.SHAKING_OFF, *[f"spell:{key(name)}" for name in [held.lasting.counts_as] if name])
    if not (held.lasting.magic or held.lasting.controls or held.lasting.counts_as):  # it is nothing like a spell
        facts = (f"spell:{held.lasting.key}",)
    tested = take(chance, test_of(rules, who, figure, Stat.WILL, (*facts, *school_of(held, rules))), held.target_number)
    if tested.passed:
        freed = lift(tested.figure, [held], rules)
        report(chance, who, tested.figure, freed)
        tested = tested._replace(figure=freed)
    elif damage := sum([each.amount for each in held.lasting.clauses if each.to == CastingQuantity.CLINGING_DAMAGE]):
        tell(chance, "note", who, f"takes {damage} damage from {held}")
        hurt = suffer(chance, who, tested.figure, Change(damage=damage), rules)
        tested = tested._replace(figure=hurt, damage=tested.damage + damage)
    return tested


def roll_result(chance: Chance, tested: Tested) -> RollResult:
    return RollResult(
        success=tested.passed,
        total=tested.total,
        damage=tested.damage,
        figure=tested.figure,
        **account(chance, tested.unmodelled),
    )
