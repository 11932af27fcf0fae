"""The Wildwoods' Supplies & Cargo Transports."""

from frostgrave_rules.model.options.kinds import OFF, OPTIONAL, READING, option

_BOOK = "The Wildwoods"


class SupplyOptions:
    supplies: bool = option(OPTIONAL, False, "Must a warband carry supplies, and eat after each game?", OFF, book=_BOOK)
    transports_on_table: bool = option(
        OPTIONAL, False, "Does a cargo transport come onto the table?", OFF, book=_BOOK, module="transports"
    )
    set_traps_attack: bool = option(
        READING,
        True,
        "Is the +1 of a Trapper's trap an attack, and not one point of damage?",
        "The source says +1 damage, and a bonus with a sign is how the books write an attack.",
    )
    transport_adds_capacity: bool = option(
        READING,
        True,
        "Does a cargo transport carry its load on top of the warband's own 50 supply points?",
        "The 50 are what a warband carries unaided, and nothing says that a transport takes their place.",
    )
    unliving_eat: bool = option(
        READING, True, "Do undead, constructs and demons eat supplies?", "The source says that each member does."
    )
