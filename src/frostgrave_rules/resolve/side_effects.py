"""What a caster's items ask before a Casting Roll, and do after it."""

from collections.abc import Collection, Iterator

from frostgrave_rules.catalog import naming
from frostgrave_rules.chance.dice import Who
from frostgrave_rules.chance.source import Chance
from frostgrave_rules.model.clauses import Fact, Verb, holds
from frostgrave_rules.model.sheets import Active, Primed, View
from frostgrave_rules.model.triggers import Upshot, within
from frostgrave_rules.model.words.casting import CastingFact, CastingFlag, CastingOffer
from frostgrave_rules.resolve.asking import agrees, rolled_for
from frostgrave_rules.resolve.changes import Alteration, Change
from frostgrave_rules.resolve.events import Consequence, tell

NO_MORE_ACTIONS = "no_more_actions"


def flagged_items(view: View, flag: str) -> set[str]:
    return {active.handle for active in view.find(flag, Verb.FLAG)}


def gambles(chance: Chance, who: Who, view: View) -> Iterator[Active]:
    """The bonuses that the caster takes at a price."""
    for active in view.find(CastingOffer.GAMBLE, Verb.OFFER):
        if agrees(chance, who, active.clause.to, active.source, f"add {active.amount} to the roll", advice=False):
            if active.handle in flagged_items(view, CastingFlag.TAKES_ALL_ACTIONS):
                text = "spends all its actions on the spell"
                chance.note(Consequence(kind=NO_MORE_ACTIONS, who=who, source=active.source, text=text))
            yield active


def triggered(view: View, moment: str, drawn_on: Collection[str] = ()) -> Iterator[Primed]:
    """The triggers that name a moment and whose facts hold. `drawn_on` are the handles of the items that were used."""
    for primed in dict.fromkeys(view.sheet.triggers):
        trigger = primed.trigger
        facts = view.facts.union([moment, *[CastingFact.DRAWN_ON] * (primed.handle in drawn_on)])
        if moment in trigger.when and holds(trigger, facts):
            yield primed


def after_casting(chance: Chance, who: Who, view: View, natural: int, drawn_on: Collection[str]) -> Iterator[Change]:
    for primed in triggered(view, Fact.CASTING, drawn_on):
        trigger = primed.trigger
        if not within(trigger.natural, natural):
            continue
        if trigger.optional and not agrees(chance, who, "trigger", primed.source, "help the spell", advice=True):
            continue
        happens = not trigger.roll or within(trigger.roll, rolled_for(chance, who, primed.source))
        yield upshot_of(chance, who, view, primed, trigger.then if happens else trigger.otherwise)


def upshot_of(chance: Chance, who: Who, view: View, primed: Primed, upshot: Upshot) -> Change:
    altered = [Alteration("destroy", primed.handle)] * upshot.destroys
    if upshot.gives:
        altered.append(Alteration("lay", lasting=naming.lasting(upshot.gives, view.sheet.rules.content)[0]))
    if upshot.damage:
        tell(chance, "note", who, f"takes {upshot.damage} damage from {primed.source}")
    if upshot.table:
        chance.note(Consequence(kind=upshot.table, who=who, by=who, source=primed.source, text=upshot.text))
    spent = ((primed.handle, 1),) * upshot.spends
    return Change(damage=upshot.damage, healing=upshot.healing, spent=spent, alterations=tuple(altered))
