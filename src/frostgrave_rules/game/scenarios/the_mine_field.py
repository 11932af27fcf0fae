"""The Mine Field: the treasure lies among twenty mines, and one goes off each turn."""

from itertools import product

from frostgrave_rules.game import harm, looking, selecting, siting
from frostgrave_rules.game.hooks import Placement, Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios import _figures, _rewards
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.words.blows import BlowFact

MINE, SPACING, BLAST, ATTACK = "mine", 3.5, 3.0, 3
COLUMNS, ROWS = (-2, -1, 0, 1, 2), (-1.5, -0.5, 0.5, 1.5)


class TheMineField(Scenario):
    name = "The Mine Field"

    def set_up(self, ref: Referee) -> None:
        for east, north in ((0, 0), (-6, 0), (6, 0), (0, -6), (0, 6)):
            siting.clear(ref, 0.5, at := siting.from_centre(ref, east, north))  # so that it is level with a mine
            ref.add_token(at, central=at == ref.centre)
        for number, (row, column) in enumerate(product(ROWS, COLUMNS), 1):
            ref.add_marker(MINE, at=siting.from_centre(ref, column * SPACING, row * SPACING), number=number)
        for row, column in product((ROWS[0], ROWS[-1]), (COLUMNS[0], COLUMNS[-1])):
            at = siting.from_centre(ref, column * SPACING, row * SPACING)
            _figures.bring(ref, "Small Construct", siting.footing(ref, at))

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        return ()

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if any(_is_near(mine, piece) for mine in ref.marked(MINE)):
            _rewards.award_by_rank(ref, piece, "activating near a mine", apprentice=10, wizard=20)

    def turn_ends(self, ref: Referee) -> None:
        mines, mine = {mine.number: mine for mine in ref.marked(MINE)}, None
        if not mines:
            return
        while mine is None:
            mine = mines.get(ref.roll(ref.order[0], "roll for the mine that explodes"))
        ref.tell(f"Mine {mine.number}", "explodes")
        for piece in selecting.tangible(ref):
            if _is_near(mine, piece) and ref.playing(piece.id):
                harm.attack(
                    ref, piece, ATTACK, f"Mine {mine.number}", (*_figures.FIERY_SHOT, BlowFact.AREA), origin=mine.at
                )
        ref.remove_marker(mine)


def _is_near(mine: Marker, piece: Piece) -> bool:
    return mine.at is not None and looking.apart(mine.at, piece) <= BLAST


SCENARIO = TheMineField()
