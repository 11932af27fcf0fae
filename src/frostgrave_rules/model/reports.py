"""What came of a game, as far as a campaign needs to know. A player at a real table can write one by hand."""

from attrs import frozen


@frozen(kw_only=True, cache_hash=True)
class Award:
    """Experience, gold, treasure or supplies that a scenario or a bounty gives."""

    why: str
    experience: int = 0
    gold: int = 0
    treasure: str = ""
    """A kind of treasure to roll for, such as "scroll"."""
    item: str = ""
    """An item for the vault, by name."""
    supplies: int = 0
    """Supply points gained, or lost."""


@frozen(kw_only=True, cache_hash=True)
class ItemNote:
    """Something that happened to an item."""

    figure: str
    """The id of the member who carried it."""
    item: str
    points: int = 0
    """Of an item of power that does not recharge, how many were spent."""


@frozen(kw_only=True, cache_hash=True)
class Kill:
    """An enemy that a member took out."""

    figure: str
    """The member's id."""
    victim: str
    """A type of figure."""
    wild: bool = True
    """Whether it is an uncontrolled creature with no reward of its own, as `creatures_killed` counts."""


@frozen(kw_only=True, cache_hash=True)
class WarbandReport:
    """One warband's game. Members are named by their ids in the warband."""

    treasure: int = 0
    """Tokens secured, the central one included."""
    central: int = 0
    """How many of those count as the central treasure."""
    unrolled: int = 0
    """How many of the tokens get no roll on the Treasure Table, as an award gives their worth."""
    favoured: tuple[str, ...] = ()
    """Kinds of treasure that a scenario lets the other tokens re-roll for."""
    wizard_played: bool = True
    spells_cast: int = 0
    """Those that earn experience."""
    harmful_failures: int = 0
    creatures_killed: int = 0
    """Uncontrolled ones that have no reward of their own."""
    soldiers_killed: int = 0
    """Rival soldiers that the wizard felled in person; `apprentices_killed` and `wizards_killed` likewise."""
    apprentices_killed: int = 0
    wizards_killed: int = 0
    fallen: tuple[str, ...] = ()
    brought_low: tuple[str, ...] = ()
    """Spellcasters who were down to 1 Health at some time, which costs a familiar. The fallen need not be listed."""
    deserted: tuple[str, ...] = ()
    """Members who left the warband for good."""
    used: tuple[ItemNote, ...] = ()
    """Potions, scrolls and points of power that are gone."""
    enchanted: tuple[ItemNote, ...] = ()
    """Weapons and armour that were still enchanted at the end."""
    awards: tuple[Award, ...] = ()
    kills: tuple[Kill, ...] = ()
    """Only supplements need these. So too the next two."""
    harvests: tuple[Kill, ...] = ()
    """Under Monster Hunting, the creatures whose parts were claimed, and who claimed each."""
    makings: tuple[ItemNote, ...] = ()
    """What a spellcaster has earned a try at making: the scroll of a captured spell, or an imbued instrument."""
    controlled: tuple[str, ...] = ()
    """The types of the creatures that the warband had under its control at the end."""
    afflictions: tuple[tuple[str, str], ...] = ()
    """Each a member's id and a condition that a creature has left it with, such as "Diseased"."""
    wizard_damage: int | None = None
    """The Health that the wizard was down at the end, which matters if it does not heal by itself."""
    rivals: tuple[str, ...] = ()
    """The names of the other warbands whose wizards played, which matter if one of them is haunted."""
    mended: tuple[tuple[str, str], ...] = ()
    """Each a member's id and a permanent injury that a critical has cured."""
    kept: tuple[str, ...] = ()
    """The types of the demons that a critical keeps for another game."""
    transport_lost: bool = False
    """Whether its cargo transport was destroyed. The supplies that went with it are among the `awards`."""


@frozen(kw_only=True, cache_hash=True)
class GameReport:
    """A finished game, with a report for each player."""

    scenario: str = "Standard"
    turns: int = 0
    winner: int | None = None
    truncated: bool = False
    warbands: tuple[WarbandReport, ...]
