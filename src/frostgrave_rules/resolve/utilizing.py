"""A Heritor's Utilization Rolls, and the Blood Burn that they cost."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.choices import Decision
from frostgrave_rules.chance.dice import D20, Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.clauses import Quantity
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.gathering import Modifier, Primed
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.sheets import Sheet, sheet_of
from frostgrave_rules.model.triggers import Moment
from frostgrave_rules.resolve.changes import NO_CHANGE, Alteration, Change, suffer
from frostgrave_rules.resolve.events import Event, tell

BURN, FAILURE_BURN = 1, 2
PENALTY, MOST_ATTEMPTS = 3, 6
BLOOD_BURN = "Blood Burn"
"""The condition of which a figure has a dose for each attempt in this turn."""
NEW_TURN = Change(alterations=(Alteration("lift", BLOOD_BURN),))
DECISIVE = 10.0
"""What it is taken to be worth, in Health, to turn a roll, a shot or a spell."""


class Attempt(NamedTuple):
    who: Who
    source: str
    against: int
    modifiers: tuple[Modifier, ...]

    @property
    def likelihood(self) -> float:
        least = self.against - sum([each.amount for each in self.modifiers])
        return min(max(D20.sides + 1 - least, 0), D20.sides) / D20.sides


def attempts(figure: Figure) -> int:
    return sum([each.lasting.name == BLOOD_BURN for each in figure.effects])


def called_on(sheet: Sheet, facts: Iterable[str]) -> list[Primed]:
    """A figure's abilities for a moment other than a blow."""
    listed, known = [each for each in sheet.triggers if each.trigger.on is Moment.CALLED_ON], set(facts)
    return [each for each in listed if known.issuperset(each.trigger.when)]


def boon(ability: Primed, rules: Ruleset) -> Change:
    """What an ability that lasts lays on its Heritor."""
    return Change(alterations=(Alteration("lay", lasting=naming.condition(ability.trigger.then.gives, rules.content)),))


def next_attempt(who: Who, sheet: Sheet, ability: Primed, pending: Change = NO_CHANGE) -> Attempt | None:
    """None if it has had all that a turn allows. `pending` is what it has suffered since its sheet was made."""
    made = attempts(sheet.figure) + sum([getattr(it.lasting, "name", "") == BLOOD_BURN for it in pending.alterations])
    against = ability.trigger.utilization + PENALTY * made
    modifiers = tuple(sheet.view().added(Quantity.ROLL))
    return Attempt(who, ability.source, against, modifiers) if made < MOST_ATTEMPTS else None


def offer(
    chance: Chance, who: Who, sheet: Sheet, ability: Primed, gain: float, pending: Change = NO_CHANGE
) -> tuple[bool, Change]:
    """Whether an ability is tried and works, and the cost. `gain`, its worth in Health, is for the advice alone."""
    offered = _offered(who, sheet, ability, gain, pending)
    return make(chance, sheet, offered[0]) if offered and chance.choose(offered[1]) else (False, NO_CHANGE)


@lru_cache(maxsize=8192)  # a duel's odds ask the same question on thousands of paths
def _offered(who: Who, sheet: Sheet, ability: Primed, gain: float, pending: Change) -> tuple[Attempt, Decision] | None:
    if (attempt := next_attempt(who, sheet, ability, pending)) is None:
        return None
    pays = attempt.likelihood * gain > BURN + FAILURE_BURN * (1 - attempt.likelihood)
    guards = ability.trigger.on is Moment.SUFFERS  # the harm is coming anyway
    safe = guards or sheet.health is None or sheet.health - pending.damage > BURN + FAILURE_BURN
    return attempt, Decision(
        kind="utilize",
        who=who,
        question=f"utilize {ability.source}, on {attempt.against} or more?",
        answers=(False, True),
        default=False,
        advice=pays and safe,
        source=ability.source,
        against=attempt.against,
    )


def any_works(
    chance: Chance, rules: Ruleset, who: Who, figure: Figure, facts: list[str], gain: float
) -> tuple[Figure, bool]:
    """The figure after trying its abilities for a moment, until one works; and whether one did."""
    for ability in called_on(sheet_of(figure, rules), facts):
        works, cost = offer(chance, who, sheet_of(figure, rules), ability, gain)
        cost = cost.plus(boon(ability, rules)) if works and ability.trigger.then.gives else cost
        figure = suffer(chance, who, figure, cost, rules)
        if works or not figure.health:
            return figure, works
    return figure, False


def make(chance: Chance, sheet: Sheet, attempt: Attempt) -> tuple[bool, Change]:
    """Nothing lessens Blood Burn."""
    works: bool = chance.through((_roll,), attempt)
    cost = _cost(sheet, works)
    if chance.reporting:
        steps = (Modifier(BLOOD_BURN, cost.damage),)
        chance.note(Event(kind="damage", who=attempt.who, what="Damage", modifiers=steps, value=cost.damage))
    return works, cost


@lru_cache(maxsize=256)
def _cost(sheet: Sheet, works: bool) -> Change:
    dose = Alteration("lay", lasting=naming.condition(BLOOD_BURN, sheet.rules.content))
    return Change(damage=BURN if works else BURN + FAILURE_BURN, alterations=(dose,))


def _roll(chance: Chance, attempt: Attempt) -> bool:
    who, source, against, modifiers = attempt
    name = f"Utilization Roll for {source}"
    (face,) = chance.throw(D20, who, name)
    total = face + sum([each.amount for each in modifiers])
    chance.note(Event(kind="roll", who=who, what=name, dice=(face,), modifiers=modifiers, value=total, against=against))
    tell(chance, "passed" if total >= against else "failed", who, "passes" if total >= against else "fails")
    return total >= against
