"""The Red King's Reality Cracks, and Blood Legacy's Ambush Cards."""

from frostgrave_rules.model.options.kinds import OFF, OPTIONAL, READING, option


class SurpriseOptions:
    reality_cracks: bool = option(
        OPTIONAL, False, "Can a high Initiative Roll crack reality?", OFF, book="The Red King", module="cracks"
    )
    cracks_go_by_spell: bool = option(
        READING,
        False,
        "Do Reality Cracks 7 and 9 work on the rolled school's spells, rather than on its spellcasters?",
        "The source speaks of the school's casters.",
    )
    ambush_cards: int = option(
        OPTIONAL,
        0,
        "How many Ambush Cards does each player draw?",
        "Off unless the players agree. The book suggests 4, and its own campaign has 6.",
        span=(0, 12),
        book="Blood Legacy",
        module="ambush_cards",
    )
