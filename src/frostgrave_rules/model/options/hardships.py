"""The switches of Ragged Warbands and of Underworld Favours."""

from frostgrave_rules.model.options.kinds import OFF, OPTIONAL, READING, option


class HardshipOptions:
    ragged_warbands: bool = option(
        OPTIONAL, False, "Do random recruits take the place of hiring and trade?", OFF, book="The Red King"
    )
    underworld_favours: bool = option(
        OPTIONAL, False, "Can a wizard take favours from the underworld, on credit?", OFF, book="Spellcaster Magazine"
    )
    intimidation_caps_modifier: bool = option(
        READING,
        True,
        "Is the limit of 3 on Intimidation for its modifier, and not for its cost in Markers?",
        "The source gives the limit straight after the modifier.",
    )
