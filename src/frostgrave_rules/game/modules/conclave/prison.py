"""Prison cells: each can be opened once, and may hold arms, a prisoner or treasure."""

from collections.abc import Callable, Iterator

from attrs import evolve

from frostgrave_rules.catalog import naming
from frostgrave_rules.game import activations, harm
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.modules import props
from frostgrave_rules.game.modules.rows import leaving, row_of
from frostgrave_rules.game.objectives import aimed_at, offers_at, site
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.selecting import is_spellcaster
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.arming import with_best_weapon
from frostgrave_rules.model.items import ItemKind
from frostgrave_rules.table.terrain import Point

CELL, OPEN, HOARD = "prison_cell", "open cell", "Hoard"
MOST_TREASURE, IN_A_HOARD = 3, 3
_FROM_A_CELL = "from a cell"


def _equip(ref: Referee, id: str, name: str) -> None:
    """It is kept for this game only, so it counts as standard gear."""
    piece, item = ref[id], naming.item(name, ref.rules.content)
    worn = item.kind in (ItemKind.ARMOUR, ItemKind.SHIELD)
    ref.tell(piece, f"finds a {item}")
    if not piece.figure.type.slots or (worn and (is_spellcaster(piece) or piece.figure.of_kind(item.kind))):
        ref.tell(piece, "has no use for it")
    elif ref.ask(piece, "take_equipment", f"take the {item}?", (True, False)):
        harm.update(ref, with_best_weapon(evolve(piece.figure, gear=(*piece.figure.gear, item))))


def _equipment(ref: Referee, piece: Piece, at: Point) -> None:
    table = naming.roll_table("Prison Equipment", ref.rules.content)
    (name,) = table.read(ref.roll(piece, "roll for the equipment"))
    if name != HOARD:
        _equip(ref, piece.id, name)
        return
    left = [each for each in dict.fromkeys(table.read(face)[0] for face in range(1, 21)) if each != HOARD]
    for _ in range(IN_A_HOARD):
        left.remove(name := str(ref.ask(piece, "hoard", "what is in the hoard?", tuple(left))))
        _equip(ref, piece.id, name)


def _treasure(ref: Referee, piece: Piece, at: Point) -> None:
    if sum([_FROM_A_CELL in each.tags for each in ref.tokens]) >= MOST_TREASURE:
        _open(ref, piece, at)
    else:
        ref.tell(piece, f"finds {ref.add_token(harm.resting_place(ref, at), tags=(_FROM_A_CELL,)).id}", "treasure")


ROWS: tuple[tuple[int, Callable[[Referee, Piece, Point], None]], ...] = (
    (4, lambda ref, piece, at: ref.tell(piece, "finds the cell empty")),
    (11, _equipment),
    (17, leaving("Prison cells", "a prisoner joins the warband, but the source gives it no stats.")),
    (20, _treasure),
)


def _open(ref: Referee, piece: Piece, at: Point) -> None:
    row_of(ref.roll(piece, "roll for the cell"), ROWS)(ref, piece, at)


class Prison(Hooks):
    def game_begins(self, ref: Referee) -> None:
        props.put_props(ref, CELL, ref.rules.options.prison_cells)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        return offers_at(ref, piece, CELL, OPEN)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        ref.remove_marker(cell := aimed_at(ref, action))
        _open(ref, piece, site(cell))


HOOKS = (Prison(),)
