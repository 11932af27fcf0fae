"""Into the Breeding Pits' optional rules, Fireheart's interactive terrain, and Spellcaster's hazards and events."""

from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, READING, option

DARK, DEEP_DARK = "dark", "deep_dark"
_BOOK = "Into the Breeding Pits"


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
