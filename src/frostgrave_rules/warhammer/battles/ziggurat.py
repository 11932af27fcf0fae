"""The scoring of the Ziggurat of Doom. Its forces are creatures, its rocks a missile, and its dice small charts."""

from attrs import frozen

from frostgrave_rules import _checks

_COMPANIONS = 5


@frozen(kw_only=True)
class Score:
    """Each player's points, and who has more: "dwarves", "goblins" or "neither"."""

    dwarves: int
    goblins: int
    winner: str


def ziggurat_score(*, moves: int, dwarves_slain: int, thorgrim_slain: bool) -> Score:
    """The points after the Dwarves have lasted so many `moves`. Thorgrim is not among `dwarves_slain`."""
    dwarves = _checks.whole("moves", moves, 0, 10_000)
    goblins = 2 * _checks.whole("dwarves_slain", dwarves_slain, 0, _COMPANIONS)
    goblins += 5 * _checks.switch("thorgrim_slain", thorgrim_slain)
    winner = "neither" if dwarves == goblins else "dwarves" if dwarves > goblins else "goblins"
    return Score(dwarves=dwarves, goblins=goblins, winner=winner)
