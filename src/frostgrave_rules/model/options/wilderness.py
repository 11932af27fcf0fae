"""The Wildwoods' Rules of the Wild."""

from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, READING, option

NONE, ROLLED = "none", "rolled"
TERRAINS = ("forest", "mountain", "bog", "ice", "urban")
"""In the order of the Dominant Terrain roll."""
WEATHERS = (
    *("clear", "mist", "breezy", "light_snow", "swirling_snow", "freezing_rain", "heavy_snow"),
    *("howling_winds", "bitterly_cold", "blizzard"),
)
"""In the order of the Inclement Weather Table."""
_MODULE = {"book": "The Wildwoods", "module": "wilderness"}


class WildernessOptions:
    wilderness: str = option(OPTIONAL, NONE, "Which wild terrain is dominant?", OFF, *TERRAINS, ROLLED, **_MODULE)
    weather: str = option(OPTIONAL, NONE, "What is the weather?", OFF, *WEATHERS[1:], ROLLED, **_MODULE)
    hypothermia: bool = option(OPTIONAL, False, "Does a failed Swimming Roll leave a figure wounded?", OFF, **_MODULE)
    bog_fires: bool = option(OPTIONAL, False, "Can a bog's trees and scrub burn as a forest's do?", OFF)
    fire_spreads_within: int | None = option(
        HOUSE,
        None,
        "Across how many inches can a forest fire spread?",
        "The source gives no distance, so until one is set no fire spreads, and the game says so.",
        span=(0, 100),
        liftable=True,
    )
    expert_guide_adds: bool = option(
        READING,
        True,
        "Is an Expert Guide's +2 Fight and Shoot in its own terrain added to its profile, rather than in place of it?",
        "The source says that it gains them.",
    )
    awareness_guides_all: bool = option(
        READING,
        False,
        "Does Awareness help the whole warband's rolls against terrain, rather than its caster's alone?",
        "The source does not say whose rolls, and the spell is on its caster.",
    )
    snow_is_wind: bool = option(
        READING,
        False,
        "Does what ignores wind also ignore the Shoot penalty of swirling snow and of a blizzard?",
        "Only a breeze and howling winds are wind and nothing else.",
    )
