"""Finds words that are each real, but that the engine does not read together. They would silently do nothing."""

from typing import Any

import attrs

from frostgrave_rules.errors import BadArgument
from frostgrave_rules.model.clauses import Clause, Fact, Offer, Quantity, Verb
from frostgrave_rules.model.entries import Entry, Trait
from frostgrave_rules.model.magic import Deed
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.triggers import Moment, Trigger
from frostgrave_rules.model.words.blows import BlowQuantity
from frostgrave_rules.model.words.bodies import BodyFlag, BodyQuantity
from frostgrave_rules.model.words.casting import CastingFlag, CastingQuantity
from frostgrave_rules.model.words.feats import FeatFact, FeatFlag, FeatQuantity
from frostgrave_rules.model.words.mutations import MutationFlag, MutationQuantity

_ARITHMETIC = (Verb.ADD, Verb.MULTIPLY, Verb.HALVE, Verb.AT_MOST)
_WORKED_OUT = (*Stat, BlowQuantity.SUPPORTERS, BlowQuantity.PUSH, BlowQuantity.FOE_ARMOUR, BlowQuantity.FOE_SUPPORT)
_SUMMED = (Quantity.ROLL, Quantity.FOE_ROLL, Quantity.FOE_DAMAGE, Quantity.HEALING)
_VERBS: dict[str, tuple[Verb, ...]] = {
    **dict.fromkeys(_WORKED_OUT, _ARITHMETIC),
    **dict.fromkeys(_SUMMED, (Verb.ADD,)),
    Quantity.DAMAGE: _ARITHMETIC,
    Quantity.ACTIONS: (Verb.ADD, Verb.AT_MOST),
}
_UNLIMITED = (*_SUMMED, Quantity.DAMAGE, Quantity.ACTIONS)

_OF_ANY_DEED = ("do", "at", "when", "unless", "variant", "text")
_OF_DEED = {"damage": ("amount",), "heal": ("amount", "to_user"), "drop_treasure": ("amount",)}
_OF_DEED |= dict.fromkeys(("slay", "restore", "dispel"), ())
_OF_DEED |= {
    "attack": ("amount", "facts", "what", "inches", "splash", "clauses"),
    "summon": ("what", "inches", "bands"),
}

_WHILE_STRIKING = (Moment.HITS, Moment.DAMAGES, Moment.IS_HIT, Moment.IS_DAMAGED)
_OF_OWN_BLOW = (Moment.ROLLS, Moment.HITS, Moment.DAMAGES)
_OF_DICE = ("natural", "foe_natural", "declared", "roll", "test", "otherwise")
_UNREAD_ON = {Moment.KILLS: (*_OF_DICE, "optional"), Moment.ACTIVATES: _OF_DICE}
_AFTER_CASTING = ("damage", "facts", "healing", "gives", "spends", "destroys", "table", "text")

# For speed, the engine looks for these in mutations alone, or on figures that have some.
_OF_MUTATIONS = {
    *(MutationQuantity.GROUPS_WITHIN, MutationQuantity.MUNDANE_DAMAGE, MutationQuantity.SWALLOWED),
    *(MutationFlag.TATTOOED, MutationFlag.NEEDS_SLOT, MutationFlag.TWO_PHASES, MutationFlag.SECOND_SHIELD),
    *(MutationFlag.EXTRUDES, MutationFlag.EXTRUDES_ALIKE, MutationFlag.CASTS_AFTERWARDS, MutationFlag.GONE_ON_ONE),
    *(MutationFlag.PEERS_ROUND, MutationFlag.PEERS_OVER, MutationFlag.PEERS_THROUGH),
    *(FeatFlag.ALWAYS_SEEN, FeatFlag.LINGERS, FeatQuantity.GRASP, FeatQuantity.SHORTER_JUMPS, FeatFact.SLIDING),
    *(CastingQuantity.RANDOM_SPELLS, CastingQuantity.CRANES, CastingQuantity.LENDS, CastingQuantity.LENDS_POWER),
    *(CastingFlag.RECHARGES_EACH_TURN, BodyQuantity.ENCOUNTER_CHECKS, BodyQuantity.ENCOUNTER_DICE),
    *(BodyQuantity.SURVIVAL_DICE, BodyQuantity.FIRST_SURVIVAL_ROLL, BodyQuantity.FAVOUR, BodyQuantity.LIVES),
    *(BodyQuantity.YIELDS, BodyQuantity.YIELDS_ON, BodyQuantity.CRAVING, BodyQuantity.SLEEPS_ON),
    *(BodyQuantity.REVEALS_ON, BodyQuantity.CURES_ON, BodyQuantity.RAISES_ON, BodyQuantity.REBIRTH_LEVELS),
    *(BodyFlag.ROTS, BodyFlag.SCARS, BodyFlag.DEATHLESS, BodyFlag.CANNOT_DIE, BodyFlag.HEALS_FULLY),
    *(BodyFlag.REROLLS_INJURY, BodyFlag.SHEDS_INJURY, "project"),
    *[f"{whose}:{state}" for whose in ("self", "foe") for state in ("threeweapons", "handsfull")],
}


def check(part: Any) -> None:
    if isinstance(part, Clause):
        _check_clause(part)
    elif isinstance(part, Deed) and part.do in _OF_DEED:
        if idle := [name for name in _given(part) if name not in (*_OF_ANY_DEED, *_OF_DEED[part.do])]:
            raise BadArgument(f'{idle[0]}: it does nothing with do = "{part.do}"')
    elif isinstance(part, Trigger):
        _check_trigger(part)
    elif isinstance(part, Entry):
        _check_charges(part)


def check_without_mutation(part: Any) -> None:
    """For a part of an entry that any figure may have."""
    used = [getattr(part, "play", ""), *getattr(part, "when", ()), *getattr(part, "unless", ())]
    for word in [*used, part.to] if isinstance(part, Clause) else used:
        if word in _OF_MUTATIONS:
            raise BadArgument(f"{word}: only a mutation can use this word")


def _given(part: Any) -> list[str]:
    return [field.name for field in attrs.fields(type(part)) if getattr(part, field.name) != field.default]


def _check_clause(clause: Clause) -> None:
    if clause.verb is Verb.END or clause.to not in _VERBS:
        return
    if clause.verb not in _VERBS[clause.to]:
        raise BadArgument(f"{clause.verb}: {clause.to} takes only {', '.join(_VERBS[clause.to])}")
    if clause.limit is not None and (clause.verb is not Verb.ADD or clause.to in _UNLIMITED):
        raise BadArgument(f"limit: it does nothing with {clause.verb} and {clause.to}")


def _check_trigger(trigger: Trigger) -> None:
    if idle := [name for name in _given(trigger) if name in _UNREAD_ON.get(trigger.on, ())]:
        raise BadArgument(f'{idle[0]}: it does nothing with on = "{trigger.on}"')
    if Fact.CASTING in trigger.when:
        idle = [name for name in _given(trigger) if name in ("foe_natural", "declared", "test")]
        idle += [name for name in _given(trigger.then) + _given(trigger.otherwise) if name not in _AFTER_CASTING]
        if idle:
            raise BadArgument(f"{idle[0]}: it does nothing after a Casting Roll")
    if trigger.otherwise.shapes_blow:
        raise BadArgument("otherwise: only then can change the blow itself")
    if trigger.then.shapes_blow and trigger.on not in _WHILE_STRIKING:
        raise BadArgument(f"then: the blow itself can only be changed on {', '.join(_WHILE_STRIKING)}")
    if bool(trigger.test) != bool(trigger.against):
        raise BadArgument("test and against go together")
    for upshot in (trigger.then, trigger.otherwise):
        if upshot.survives and (trigger.on, trigger.to) != (Moment.WOULD_FALL, "self"):
            raise BadArgument('survives needs on = "would_fall" and to = "self"')
        if upshot.prevents and trigger.to != "self" and trigger.on not in _OF_OWN_BLOW:
            raise BadArgument(f'prevents needs to = "self" with on = "{trigger.on}"')
    for name in ("natural", "foe_natural", "roll"):
        if len(span := getattr(trigger, name)) > 2 or list(span) != sorted(span):
            raise BadArgument(f"{name}: it must be the lowest and the highest, such as [18, 20]")


def _check_charges(entry: Entry) -> None:
    if getattr(entry, "charges", None) is not None or (isinstance(entry, Trait) and entry.spent_as):
        return
    for clause in (*entry.clauses, *getattr(entry, "wielded", ())):
        if clause.verb is Verb.ABSORB or (clause.verb is Verb.OFFER and clause.to in list(Offer)):
            raise BadArgument(f"{clause.verb} needs charges, which an item, a condition or a lasting effect can have")
