"""Zones of Magic: the table is cut into a grid, and each part has its own magic."""

from collections.abc import Iterator
from itertools import product

from frostgrave_rules.game import arriving
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.modules.rows import row_of
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.table.terrain import Point

ZONE, VORTEX = "zone_of_magic", "The Necrovortex of Shamans"
ROWS = ((5, "The Waves of Cruxix"), (10, "The Compact of Thoseluem"), (15, "The Maltron Velocity"), (20, VORTEX))


def _magic_at(ref: Referee, at: Point) -> str:
    """By the centre of a base. One on a line is in the zone to the north or east."""
    if not (zones := ref.marked(ZONE)):
        return ""
    across = ref.rules.options.zones_of_magic
    column = min(max(int(at.x * across / ref.table.width), 0), across - 1)
    row = min(max(int(at.y * across / ref.table.depth), 0), across - 1)
    return row_of(zones[row * across + column].number, ROWS)


class Zones(Hooks):
    def game_begins(self, ref: Referee) -> None:
        across = ref.rules.options.zones_of_magic
        for row, column in product(range(across), repeat=2):
            at = Point((column + 0.5) * ref.table.width / across, (row + 0.5) * ref.table.depth / across)
            zone = ref.add_marker(ZONE, at=at, number=ref.roll(None, f"roll for the zone round {at}"))
            ref.tell(zone.id, f"is {row_of(zone.number, ROWS)}")

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        if (name := _magic_at(ref, piece.at)) not in ("", VORTEX):
            yield condition(name, ref.rules)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if piece.fate is Fate.FALLEN and _magic_at(ref, piece.at) == VORTEX and not ref.kit(piece).is_object:
            who = ref.who(piece)
            ref.chance.note(Consequence(kind=ZONE, who=who, by=who, source=VORTEX, text="may rise"))

    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind == ZONE:
            piece = ref[consequence.who.id]
            usual = "Wraith" if is_spellcaster(piece) or Flag.CASTS in ref.kit(piece).flags else "Skeleton"
            if name := row_of(ref.roll(piece, f"roll for {VORTEX}"), ((5, ""), (19, usual), (20, "Vampire"))):
                arriving.bring(ref, name, piece.at, VORTEX)


HOOKS = (Zones(),)
