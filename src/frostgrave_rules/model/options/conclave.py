"""The mechanics of The Wizards' Conclave that can join any scenario."""

from typing import Any

from frostgrave_rules.model.options.kinds import HOUSE, OFF, OPTIONAL, option

_BOOK = "The Wizards' Conclave"
_UNCOUNTED = "Off unless the players agree; the source does not say how many."


def _switch(module: str, question: str, default: object = False, *others: str) -> Any:
    return option(OPTIONAL, default, question, OFF, *others, book=_BOOK, module=f"conclave.{module}")


def _count(module: str, question: str, most: int) -> Any:
    return option(OPTIONAL, 0, question, _UNCOUNTED, span=(0, most), book=_BOOK, module=f"conclave.{module}")


class ConclaveOptions:
    mimics: int = _count("mimics", "How many of the treasure tokens are mimics?", 10)
    mimic_teleport_die: int | None = option(
        HOUSE,
        None,
        "How many sides has the die for the inches that a mimic teleports?",
        "The source says only that the distance is random, so a game with mimics needs the players to choose.",
        span=(2, 100),
        liftable=True,
    )
    guardian_construct: bool = _switch("guardian", "Do a Guardian Construct and its control panel join the game?")
    sacred_flames: int = _count("flames", "How many sacred flames guard the Betrayer Prince, who joins the game?", 12)
    mirrors: int = _count("mirrors", "How many magic mirrors are on the table?", 12)
    alarm: str = _switch("alarm", "Does the noise of fighting bring guards?", "off", "on", "maximum_security")
    zones_of_magic: int = _count("zones", "Into how many rows, and as many columns, of zones is the table cut?", 6)
    destiny_stones: bool = _switch("destiny", "Do two wizards bid Destiny Stones before each turn?")
    cabinet_mechanisms: int = _count("cabinet", "How many mechanisms enslave what a cabinet of monsters lets out?", 12)
    ambushed: str = _switch("ambush", "Whose figures begin the game asleep?", "nobody", "red", "blue", "everyone")
    night: bool = _switch("night", 'Is line of sight 16" at most, except to a figure under Glow?')
    prison_cells: int = _count("prison", "How many prison cells are there to open?", 20)
    disarmed: bool = _switch("disarming", "Do warbands begin without their weapons, armour and shields?")
    gem_statues: int = _count("statues", "How many statues have gems to pry loose?", 12)
