"""Into the Breeding Pits' optional rules, Fireheart's interactive terrain, and Spellcaster's hazards and events."""

from typing import Any

from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, READING, option

DARK, DEEP_DARK, AS_LAID, ROLLED = "dark", "deep_dark", "as_laid", "rolled"
FEATURES = (
    *("columns_of_luck", "creature_magnet", "death_rune", "displacer", "energy_pylon", "flame_column"),
    *("invisible_wall", "lava_flow", "levitation_disc", "magical_fire", "mind_wiper", "moving_floor"),
    *("phantasmic_sphere", "pit", "rotating_plinth", "spinning_disc", "steam_vent", "teleportation_disc"),
    *("turbine", "wandering_wall"),
)
"""By name. The source gives no die numbers, so a roll here need not match the same roll in the book."""
_BOOK = "Into the Breeding Pits"
_HAZARD = {"book": "Spellcaster Magazine", "module": "dungeon_hazards"}
_UNCOUNTED = "Off unless the players agree; the source does not say how many."


def _ungiven(question: str, reason: str, least: int, most: int = 100) -> Any:
    return option(HOUSE, None, question, f"{reason}, and the game says so.", span=(least, most), liftable=True)


class DungeonOptions:
    traps: bool = option(
        OPTIONAL, False, "Does an Initiative Roll of 1 spring a trap?", OFF, book=_BOOK, module="traps"
    )
    secret_passages: bool = option(
        OPTIONAL, False, "Does an Initiative Roll of 20 find a way through a wall?", OFF, book=_BOOK, module="passages"
    )
    underground: str = option(
        OPTIONAL, "off", "Is the game played underground?", OFF, DARK, DEEP_DARK, book=_BOOK, module="underground"
    )
    ceiling: int = option(
        HOUSE, 10, "How many inches high is the ceiling underground?", "The source calls this typical.", span=(3, 100)
    )
    stone_floors: bool = option(
        READING,
        True,
        'Is the floor underground of stone, on which Mud reaches only 1.5"?',
        "The source names no other floor.",
    )
    interactive_terrain: str = option(
        OPTIONAL,
        "off",
        "Which interactive terrain is added to any that the table already has?",
        OFF,
        *(AS_LAID, ROLLED, *FEATURES),
        book="Fireheart",
        module="interactive",
    )
    spinning_disc_die: int | None = _ungiven(
        "How many sides has the die for the inches that a Spinning Disc flings a figure?",
        "The source says only that the distance is random, so until this is set nobody is flung",
        2,
    )
    plinth_turns: int | None = _ungiven(
        "How many degrees anticlockwise does a Rotating Plinth turn?",
        "The source gives no angle, so until one is set it stays still",
        1,
        359,
    )
    confusion_gas: bool = option(OPTIONAL, False, "Is the table full of Confusion Gas?", OFF, **_HAZARD)
    phantasmic_spheres: int = option(
        OPTIONAL, 0, "How many of Spellcaster's Phantasmic Spheres drift about?", _UNCOUNTED, span=(0, 12), **_HAZARD
    )
    swap_markers: int = option(
        OPTIONAL, 0, "How many markers turn into treasure or a creature?", _UNCOUNTED, span=(0, 12), **_HAZARD
    )
    weird_events: str = option(
        OPTIONAL,
        "nobody",
        "Who holds a Weird Event Card?",
        "The players vote on who had the worst of their last game.",
        *("red", "blue", "green", "gold", "everyone"),
        book="Spellcaster Magazine",
        module="weird_events",
    )
    wandering_fire_drifts: int | None = _ungiven(
        "How many inches does a Wandering Fire drift after each turn?",
        "The source gives no distance, so until one is set the fires stay put",
        1,
    )
