"""What a figure's own nature makes of a spell that it casts, or that falls on it."""

from frostgrave_rules.model.clauses import Fact, Verb
from frostgrave_rules.model.magic import Spell
from frostgrave_rules.model.words.casting import CastingFact, CastingQuantity
from frostgrave_rules.resolve.acts import Act
from frostgrave_rules.resolve.asking import rolled_for
from frostgrave_rules.resolve.side_effects import triggered, upshot_of
from frostgrave_rules.resolve.stat_rolls import take, test_of


def shrugs_off(act: Act) -> bool:
    """Whether a die keeps a spell from working on its target."""
    view = act.view_of(act.target)
    if CastingQuantity.SHRUGS_ON not in view.sheet.clauses or not isinstance(act.work.source, Spell):
        return False
    if any(deed.facts and Fact.MAGIC not in deed.facts for deed in act.work.magic.deeds):
        view = view.knowing(CastingFact.MUNDANE_SPELL)
    for active in view.find(CastingQuantity.SHRUGS_ON, Verb.ADD):
        if rolled_for(act.chance, act.mark.who, active.source) >= active.amount:
            act.waste(f"because of {active.source}")
            return True
    return False


def react(act: Act, moment: CastingFact) -> None:
    """The target's triggers that name the moment, each unless it passes their test."""
    view, who = act.view_of(act.target), act.mark.who
    for primed in triggered(view, moment) if view.sheet.triggers and act.target.health else ():
        trigger = primed.trigger
        if trigger.test:
            name = f"{trigger.test.capitalize()} Roll against {primed.source}"
            test = test_of(act.work.rules, who, act.target, trigger.test, name=name)
            tested = take(act.chance, test, trigger.against)
            act.becomes(tested.figure, tested.damage)
            if tested.passed:
                continue
        act.change_target(upshot_of(act.chance, who, view, primed, trigger.then))
