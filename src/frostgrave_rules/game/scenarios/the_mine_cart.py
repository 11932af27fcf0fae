"""The Mine Cart: carts of treasure and constructs run from west to east across the table."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.game import activations, harm, looking, objectives, placing, selecting, siting, treasure
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import CORNERS, Placement, Scenario
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.scenarios import _figures, _rewards
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table.terrain import Point, Terrain

CART, CONSTRUCT, CARTED = "mine cart", "Small Construct", "came by cart"
LENGTH, WIDTH, HEIGHT = 1.5, 1.2, 1.0
LIFT_TARGET, MOST_TREASURES, COLLISION, TOSSED = 14, 3, 5, 6.0
_BESIDE = 2.0


class TheMineCart(Scenario):
    """A cart is a low block, and whatever is on top of it is in it. Its marker's number is its constructs."""

    name = "The Mine Cart"

    def set_up(self, ref: Referee) -> None:
        for x in range(int(ref.table.width) + 1):
            siting.clear(ref, 1.5, Point(x, ref.centre.y))
        ref.add_marker("track", at=Point(0.0, ref.centre.y), to=Point(ref.table.width, ref.centre.y))
        side = (-1, 1)[ref.pick(None, "roll for the side of the track", 2)]
        siting.clear(ref, 2, at := siting.from_centre(ref, 0, side * _BESIDE))
        _figures.bring_beside(ref, CONSTRUCT, ref.add_token(at, central=True, held="under a mine cart"))

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        return (Placement(near=ref.tokens[0].at, within=8),)

    def starting_places(self, ref: Referee) -> tuple[str, ...]:
        return CORNERS if ref.corners or len(ref.warbands) > 2 else ("south", "north")

    def exits(self, ref: Referee) -> tuple[str, ...]:
        return siting.starting_edges(ref)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        return objectives.offer_at_held_treasure(ref, piece, "move cart")

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        if harm.test(ref, piece, Stat.FIGHT, LIFT_TARGET, name="Fight Roll to move the cart").passed:
            objectives.release_to(ref, piece, action.target)

    def turn_ends(self, ref: Referee) -> None:
        inches, carts = ref.roll(ref.order[0], "roll for the mine carts"), ref.marked(CART)
        places = [cart.at for cart in carts if cart.at]
        riders = [piece for piece in ref.on_table if any(_is_in(at, piece.at, piece.radius) for at in places)]
        struck = [piece for at in places for piece in selecting.tangible(ref) if _is_in_the_way(piece, at, inches)]
        _carry_treasure(ref, places, inches)
        for cart, at in zip(carts, places, strict=True):
            ref.remove_marker(cart)
            _put_cart(ref, at.x + inches, cart.number)
        _add_cart(ref, inches)
        for piece in riders:
            _carry(ref, piece, inches, places)
        for piece in {piece.id: piece for piece in struck}.values():
            _run_down(ref, piece)
        _make_room(ref)
        _unload(ref)


def _is_in(cart: Point, at: Point, radius: float) -> bool:
    over = abs(at.x - cart.x) < LENGTH / 2 + radius and abs(at.y - cart.y) < WIDTH / 2 + radius
    return over and abs(at.z - HEIGHT) < TOUCHING


def _is_in_the_way(piece: Piece, cart: Point, inches: int) -> bool:
    on_track = abs(piece.at.y - cart.y) < WIDTH / 2 + piece.radius - TOUCHING and piece.at.z < HEIGHT - TOUCHING
    return on_track and cart.x < piece.at.x < cart.x + inches + LENGTH / 2 + piece.radius


def _put_cart(ref: Referee, x: float, constructs: int) -> None:
    at = Point(x, ref.centre.y)
    if x < ref.table.width:
        block = Terrain(at=at, length=LENGTH, width=WIDTH, height=HEIGHT)
        ref.add_marker(CART, at=at, radius=LENGTH / 2, number=constructs, terrain=(block,))
    elif constructs:  # it passed halfway in the same move
        _figures.bring(ref, CONSTRUCT, siting.from_centre(ref, 0, _BESIDE))


def _add_cart(ref: Referee, inches: int) -> None:
    _put_cart(ref, inches, inches % 2)
    if (
        inches % 2 == 0
        and inches < ref.table.width
        and sum(CARTED in each.tags for each in ref.tokens) < MOST_TREASURES
    ):
        token = ref.add_token(Point(inches, ref.centre.y, HEIGHT), tags=(CARTED,))
        ref.tell(token.id, "arrives in a mine cart", "treasure")


def _carry_treasure(ref: Referee, carts: list[Point], inches: int) -> None:
    for token in ref.tokens:
        if token.loose and (cart := next((at for at in carts if _is_in(at, token.at, treasure.TOKEN_RADIUS)), None)):
            if cart.x + inches < ref.table.width:
                ref.change_token(token.id, at=token.at._replace(x=min(token.at.x + inches, ref.table.width)))
            else:
                _lose(ref, token)


def _lose(ref: Referee, token: Token) -> None:
    ref.change_token(token.id, lost=True)
    ref.tell(token.id, "is carted off the table", "treasure")


def _carry(ref: Referee, piece: Piece, inches: int, carts: list[Point]) -> None:
    _rewards.award_by_rank(ref, piece, "riding in a mine cart", soldier=10, apprentice=15, wizard=25)
    if min(at.x for at in carts if _is_in(at, piece.at, piece.radius)) + inches < ref.table.width:
        at = piece.at._replace(x=min(piece.at.x + inches, ref.table.width))
        ref.tell(placing.place(ref, piece, at), f"rides to {at}", "move")
        return
    tokens = ref.carried_by(piece)
    ref.tell(piece, "is carted off the table")
    harm.update(ref, evolve(ref[piece.id].figure, health=0))
    for token in tokens:
        _lose(ref, token)


def _run_down(ref: Referee, piece: Piece) -> None:
    if ref.playing(piece.id):
        harm.attack(ref, piece, COLLISION, "Mine cart")
    if ref.playing(piece.id):
        placing.come_down(ref, piece)  # clear of the cart, if that has stopped where it stood
        placing.shove(ref, piece, looking.random_heading(ref, piece), TOSSED, over=HEIGHT)
        placing.came_to_rest(ref, piece.id, "push")


def _make_room(ref: Referee) -> None:
    placing.settle_all(ref)
    for piece in ref.on_table:
        if not placing.is_vacant(ref, ref[piece.id], ref[piece.id].at):
            placing.come_down(ref, piece)


def _unload(ref: Referee) -> None:
    for cart in ref.marked(CART):
        if cart.number and cart.at and cart.at.x > ref.centre.x:
            ref.change_marker(cart.id, number=0)
            _figures.bring(ref, CONSTRUCT, cart.at._replace(y=cart.at.y + WIDTH / 2 + 0.5 + TOUCHING))


SCENARIO = TheMineCart()
