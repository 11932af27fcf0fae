"""Construct modifications, which are made by casting the spell that animates a construct."""

from attrs import evolve

from frostgrave_rules._names import match
from frostgrave_rules.errors import BadArgument, RuleViolation
from frostgrave_rules.model.entries import Trait
from frostgrave_rules.model.figures import Figure
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.rules import Ruleset
from frostgrave_rules.model.words.blows import BlowFlag
from frostgrave_rules.model.words.campaign import CampaignFlag
from frostgrave_rules.warbands import members
from frostgrave_rules.warbands.extras import MODIFICATION
from frostgrave_rules.warbands.household import says

PENALTY = -2
"""To the Casting Roll."""


def modified(construct: Figure, extras: tuple[str, ...], rules: Ruleset) -> Figure:
    """`extras` are the modification and then, unless it has no penalty, the stat that pays for it."""
    content = rules.content
    entries: tuple[Item | Trait, ...] = (*content.items, *content.traits)
    known = {name: it for it in entries if it.family == MODIFICATION for name in (it.name, *it.aliases)}
    if not known:
        raise RuleViolation("Construct Modification", "no book in use has construct modifications")
    change, stats = known[match("modification", extras[0], known)], extras[1:]
    if len(stats) != (not says(change, BlowFlag.NO_MODIFICATION_PENALTY)):
        raise BadArgument(
            f"{change} costs no stat" if len(stats) == 1 else f"{change} needs the one stat that it costs"
        )
    flaws = {each.clauses[0].to: each for each in content.conditions if says(each, CampaignFlag.FLAW)}
    for stat in stats:
        construct = members.with_effect(construct, flaws[match("stat", stat, flaws)], rules)
    if isinstance(change, Item):
        return members.carrying(construct, (*construct.items, change), rules)
    return members.rested(evolve(construct, traits=(*construct.traits, change)), rules)
