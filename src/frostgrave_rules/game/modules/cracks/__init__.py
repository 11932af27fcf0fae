"""The Red King's Reality Cracks: once in a game, a high Initiative Roll breaks the world in one of twenty ways."""

from collections.abc import Iterable, Iterator, Sequence

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import moving
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.extras.blows.unmaking import uses_magic_item
from frostgrave_rules.game.hooks import EDGES, Hooks
from frostgrave_rules.game.magic import fixtures
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.modules.cracks import crack, drifting, energies, upheavals, warps
from frostgrave_rules.game.modules.cracks.crack import Crack, closing_on, recurring
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.game.travelling import travel
from frostgrave_rules.model.entries import Entry, Status
from frostgrave_rules.model.sheets import gap
from frostgrave_rules.table.paths import Leg

TO_BEAT = ((20, 20), (18, 19), (16, 17), (14, 16), (12, 14), (8, 11), (4, 8), (1, 4))
"""By the turn: with two players, and with more."""
GRAVITY, NULL_WAVE, SURGE, EBB, ONE_WAY_OUT, VOID, SPHERE, QUARTERS, GRID = 3, 5, 7, 9, 12, 16, 17, 18, 20
SPHERE_SIGHT = 6.0
CRACKS = {
    1: Crack(upheavals.scatter),
    2: Crack(warps.split, turn_ends=warps.shift_split),
    GRAVITY: Crack(turn_ends=closing_on(17)),
    4: recurring(upheavals.spin),
    NULL_WAVE: recurring(energies.null_wave),
    6: recurring(upheavals.implode),
    SURGE: Crack(energies.surge, energies.surge),
    8: recurring(upheavals.fold),
    EBB: Crack(energies.ebb, energies.ebb),
    10: recurring(energies.ball_of_energy),
    11: Crack(turn_ends=upheavals.swap_at_random),
    ONE_WAY_OUT: Crack(warps.open_way_out),
    13: Crack(energies.open_portal, energies.let_hrut_in),
    14: Crack(upheavals.draw_in),
    15: Crack(drifting.drift),
    VOID: Crack(energies.move_void, turn_ends=energies.move_void),
    SPHERE: Crack(turn_ends=closing_on(16)),
    QUARTERS: Crack(warps.quarter, turn_ends=closing_on(13)),
    19: Crack(turn_ends=upheavals.swap_by_choice),
    GRID: Crack(warps.lay_grid, turn_ends=closing_on(16)),
}
_SHORTENS = {GRAVITY: warps.straight, QUARTERS: warps.within_quarter, GRID: warps.clear_of_strings}
_SCHOOLS = {SURGE: energies.SURGE, EBB: energies.EBB}


def _open(ref: Referee, player: int) -> None:
    number = ref.add_marker(crack.CRACK, number=ref.roll(player, "roll on the Reality Cracks List")).number
    entry = condition(crack.name(number), ref.rules)
    ref.tell(entry.name, f"opens. {entry.summary}")
    ref.list_unmodelled([gap(entry)] if entry.status is not Status.RESOLVED else [])
    CRACKS[number].opens(ref)


def _crumbles_disc(ref: Referee, action: Action) -> bool:
    discs = [part for marker in ref.marked(crack.DISC) for part in marker.terrain]
    if not discs or action.kind is not ActionKind.CAST or action.at is None:
        return False
    crumbles = naming.spell(action.what, ref.rules.content).magic.table.play == "crumble"
    return crumbles and any(wall in discs for wall in fixtures.walls_at(ref, action.at))


class RealityCracks(Hooks):
    def initiative_rolled(self, ref: Referee, player: int, natural: int) -> None:
        if not ref.marked(crack.CRACK) and natural > TO_BEAT[min(ref.turn, len(TO_BEAT)) - 1][len(ref.warbands) > 2]:
            _open(ref, player)

    def turn_begins(self, ref: Referee) -> None:
        if number := crack.number(ref):
            CRACKS[number].turn_begins(ref)

    def turn_ends(self, ref: Referee) -> None:
        number = crack.number(ref)
        if number and not (number == VOID and ref.marked(crack.CRACK)[0].turn == ref.turn):
            CRACKS[number].turn_ends(ref)

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        number = crack.number(ref)
        if number in (GRAVITY, SURGE, EBB) or (number == NULL_WAVE and energies.is_null(ref)):
            yield condition(crack.name(number), ref.rules)
        if number in _SCHOOLS:
            yield from energies.of_school(ref, piece, _SCHOOLS[number])

    def sight_limit(self, ref: Referee, piece: Piece) -> float | None:
        return SPHERE_SIGHT + piece.at.z if crack.number(ref) == SPHERE else None

    def closed_edges(self, ref: Referee) -> Iterable[str]:
        return EDGES if crack.number(ref) in (ONE_WAY_OUT, SPHERE, GRID) else ()

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        number, why = crack.number(ref), ""
        if number == NULL_WAVE and uses_magic_item(piece, action) and energies.is_null(ref):
            why = "no magic item can be used in this turn"
        elif number == QUARTERS and _leaves(ref, action) and warps.is_sealed_in(ref, piece):
            why = f"{piece} is in a quarter with no way out"
        elif number in _SHORTENS and action.path:
            legs = moving.way(ref, piece, action)
            why = "" if _SHORTENS[number](ref, piece, legs) == legs else f"it does not let {piece} take that path"
        elif _crumbles_disc(ref, action):
            why = "its disc is no wall"
        if why:
            raise RuleViolation(crack.name(number), why)

    def cuts_move_short(self, ref: Referee, piece: Piece, legs: Sequence[Leg], moves: int) -> bool:
        shorten = _SHORTENS.get(crack.number(ref))
        if shorten is None or (shorter := shorten(ref, piece, legs)) == legs:
            return False
        travel(ref, piece, shorter, moves=moves)
        return True

    def specials(self, ref: Referee, piece: Piece) -> Iterable[Action]:
        return warps.crossings(ref, piece) if crack.number(ref) in (SPHERE, GRID) else warps.ways_out(ref, piece)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.what == warps.CROSS:
            warps.cross(ref, piece, action.target)
        else:
            warps.leave(ref, piece)


def _leaves(ref: Referee, action: Action) -> bool:
    return action.kind is ActionKind.LEAVE or (action.at is not None and is_off_table(ref, action.at))


HOOKS = (RealityCracks(),)
