"""Figures with made-up rules, and scripted play, for the tests of the resolvers."""

import pytest
from attrs import evolve

import frostgrave_rules as fg
from frostgrave_rules.catalog.clause_forms import read_clause
from frostgrave_rules.model.triggers import Moment, Trigger, Upshot

CRITICALS = {"casting_criticals": True}
RULES, GHOST = fg.ruleset(books=["all"]), fg.ruleset("ghost")
(RING,) = fg.figure("Thug", items=["Ring of Will"]).items


def charm(*rules, name="Charm", charges=None):
    clauses = tuple(read_clause(each) for each in rules if isinstance(each, dict))
    triggers = tuple(each for each in rules if isinstance(each, Trigger))
    return evolve(RING, id=name.lower(), name=name, clauses=clauses, triggers=triggers, charges=charges)


def on(moment, trigger=None, **upshot):
    return Trigger(on=Moment(moment), **{"to": "self", **(trigger or {})}, then=Upshot(**upshot))


def figure(name, *rules, charges=None, items=(), **more):
    return fg.figure(name, items=[*[charm(*rules, charges=charges)] * bool(rules), *items], rules=RULES, **more)


def thug(*rules, **more):
    return figure("Thug", *rules, **more)


def wizard(spell, *rules, **more):
    return figure("Wizard", *rules, spells={spell: 10}, **more)


class Player:
    """Gives these answers to these kinds of question and otherwise takes the advice. It remembers what was asked."""

    def __init__(self, **answers):
        self.answers, self.asked = answers, {}

    def choose(self, decision):
        self.asked.setdefault(decision.kind, decision)
        return self.answers.get(decision.kind, decision.advice)


def play(resolver, *given, dice, options=None, **more):
    script = fg.ScriptedDice(dice)
    result = resolver(*given, dice=script, rules=fg.ruleset(books=["all"], **options) if options else RULES, **more)
    assert not script.remaining
    return result


def damage(result):
    return result.damage_to_attacker, result.damage_to_defender


def names(things):
    return [each.name for each in things]


def happened(result, kind):
    return [(each.who.role, each.what) for each in result.events if each.kind == kind]


def refusal(resolver, *given, **more):
    with pytest.raises(fg.RuleViolation) as caught:
        play(resolver, *given, dice=[], **more)
    return caught.value.rule


def heritor(*rules, **more):
    stats = {"move": 6, "fight": 2, "shoot": 0, "armour": 10, "will": 2, "health": 10}
    return fg.figure("Heritor", items=[charm(*rules)], stats=stats, rules=GHOST, **more)
