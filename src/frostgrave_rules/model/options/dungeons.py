"""The optional rules of Into the Breeding Pits."""

from frostgrave_rules.model.options.kinds import OFF, OPTIONAL, option

_BOOK = "Into the Breeding Pits"


class DungeonOptions:
    traps: bool = option(
        OPTIONAL, False, "Does an Initiative Roll of 1 spring a trap?", OFF, book=_BOOK, module="traps"
    )
    secret_passages: bool = option(
        OPTIONAL, False, "Does an Initiative Roll of 20 find a way through a wall?", OFF, book=_BOOK, module="passages"
    )
