"""Moving figures and treasure about when no figure is the cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from frostgrave_rules.game import bounds, engaging, harm, looking, placing
from frostgrave_rules.game.hooks import Heading
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Point


@contextmanager
def all_at_once(ref: Referee) -> Iterator[None]:
    """Nobody enters combat until everyone has been moved."""
    before = [(each.id, each.at, ref.foes(each)) for each in ref.on_table]
    yield
    for id in [id for id, at, _ in before if ref[id].at != at]:
        engaging.land(ref, id, next(foes for each, _, foes in before if each == id))


def put_down(ref: Referee, piece: Piece, near: Point) -> None:
    """As near to a place as there is room. With none, it stays."""
    if at := placing.room_for(ref, ref[piece.id], near):
        ref.tell(placing.place(ref, ref[piece.id], at), f"is moved to {at}", "move")


def push(ref: Referee, piece: Piece, direction: Heading, inches: float) -> None:
    if ref.playing(piece.id) and Flag.ROOTED not in ref.kit(piece := ref[piece.id]).flags:
        before = ref.foes(piece)
        placing.shove(ref, piece, direction, inches, over=space.STEP)
        if ref[piece.id].at != piece.at:
            engaging.land(ref, piece.id, before)


def teleport(ref: Referee, piece: Piece, to: Point) -> None:
    with all_at_once(ref):
        put_down(ref, piece, harm.resting_place(ref, bounds.on_the_table(ref, to, piece.radius)))


def put_token(ref: Referee, id: str, at: Point) -> None:
    if (token := ref.token(id)) and token.loose:
        ref.change_token(id, at=(at := harm.resting_place(ref, bounds.on_the_table(ref, at))))
        ref.tell(id, f"is moved to {at}", "treasure")


def scatter(ref: Referee, token: Token, inches: float) -> None:
    put_token(ref, token.id, looking.along(token.at, looking.random_heading(ref, token.id), inches))


def choose_figure(ref: Referee, player: int, question: str, among: Iterable[Piece]) -> Piece:
    return ref[str(ref.ask(player, "figure", question, tuple([each.id for each in among])))]
