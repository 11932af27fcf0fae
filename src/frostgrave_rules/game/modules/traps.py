"""Traps: a low Initiative Roll springs one on a figure of the roller's choice."""

from collections.abc import Callable

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import creatures, selecting
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import effects
from frostgrave_rules.game.modules import trap_table
from frostgrave_rules.game.modules.trap_table import CEMENTED, HOBBLED, HUNTING, MAZED, Sprung
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.words.table import TableFlag, TableQuantity

SPRUNG_ON, EXPERTS_SPRING_ON = 1, 2
_HAS_SPRUNG = "has sprung a trap"


def _expert_springs(ref: Referee, player: int, natural: int) -> bool:
    """Each expert counts one roll in a game as a 1."""
    for piece in [each for each in ref.on_table if each.side == player and _HAS_SPRUNG not in each.tags]:
        kit = ref.kit(piece)
        if TableFlag.SPRINGS_TRAPS in kit.flags and natural <= kit.plus(EXPERTS_SPRING_ON, TableQuantity.TRAP_ROLLS):
            ref.tell(piece, f"counts the {natural} as a {SPRUNG_ON}")
            ref.tag(piece.id, _HAS_SPRUNG)
            return True
    return False


def _spring(ref: Referee, player: int, rows: tuple[tuple[str, Callable[[Sprung], None]], ...]) -> None:
    """Rivals are offered first, then uncontrolled creatures."""
    exposed = selecting.exposed(ref)
    exposed.sort(key=lambda each: (each.side == player, each.side is None))
    if not exposed:
        return
    id = str(ref.ask(player, "trap", "who springs the trap?", tuple([each.id for each in exposed])))
    name, effect = rows[ref.roll(player, "roll on the Trap Table") - 1]
    ref.tell(ref[id], f"springs a trap: {name}")
    effect(Sprung(ref, id, name, player))


class Traps(Hooks):
    rows = trap_table.ROWS

    def initiative_rolled(self, ref: Referee, player: int, natural: int) -> None:
        if natural == SPRUNG_ON or _expert_springs(ref, player, natural):
            _spring(ref, player, self.rows)

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.kind in (ActionKind.PICK_UP, ActionKind.DROP) and effects.is_under(piece, CEMENTED):
            raise RuleViolation("Traps", f"{piece} is {CEMENTED}, and can neither pick up nor drop treasure")

    def joined_combat(self, ref: Referee, piece: Piece, foe: Piece) -> None:
        if effects.is_under(foe, MAZED) and not effects.is_under(piece, MAZED) and ref.playing(piece.id):
            trap_table.mind_maze(Sprung(ref, piece.id, "Mind Maze", 0))

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        return piece.source.startswith(HUNTING) and creatures.stalk(ref, piece, piece.source.removeprefix(HUNTING))

    def damaged(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if effects.is_under(piece, HOBBLED):
            trap_table.note_health(ref, piece)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if effects.is_under(piece, HOBBLED) and trap_table.is_healed(piece):
            effects.end_named(ref, piece, HOBBLED)


HOOKS = (Traps(),)
