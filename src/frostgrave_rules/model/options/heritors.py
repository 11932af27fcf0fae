"""Disputed readings of Ghost Archipelago's Heritor abilities."""

from frostgrave_rules.model.options.kinds import READING, option


class HeritorOptions:
    heritor_criticals_always: bool = option(
        READING,
        True,
        "In Ghost Archipelago, do Death Strike and Deadeye double damage even with `critical_hits` off?",
        "Neither asks for the optional rule, and they would otherwise do nothing.",
    )
    mighty_strength_in_combat: bool = option(
        READING,
        False,
        "In Ghost Archipelago, can Mighty Strength add its +5 to a Combat Roll hand to hand, instead of its +1 damage?",
        "It is for a Fight roll, which is taken to be a Stat Roll, as nobody would otherwise choose the +1 damage.",
    )
    hurl_takes_action: bool = option(
        READING,
        True,
        "In Ghost Archipelago, does a Hurl that succeeds take an action, and count as the activation's shot?",
        "It is a shooting attack, and is not said to be free as Backswing and Evade are.",
    )
