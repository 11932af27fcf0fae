"""Cargo transports on the table."""

from collections.abc import Iterator

from frostgrave_rules.game import activations, bounds, endings
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.modules.transports import carts, hauling, raiding
from frostgrave_rules.game.modules.transports.carts import CART
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.entries import Entry, Status
from frostgrave_rules.model.sheets import gap
from frostgrave_rules.table.terrain import Point
from frostgrave_rules.warbands import cargo

ABANDONED = 50
PUSH, LOAD, RAID = "push ", "load", "raid"


def _deploy(ref: Referee, player: int) -> None:
    warband, edge = ref.warbands[player], ref.edges[player]
    facing = 90.0 * (edge in ("west", "east"))
    zone, unplaced = ref.scenario.deployment_zone(ref, player), Marker(id="", kind=CART, player=player, facing=facing)
    at = next(carts.berths(ref, unplaced, zone[0] if zone else bounds.home(ref, edge)), None)
    if at is None:
        ref.tell(player, "finds no room for its transport")
        return
    aboard = min(cargo.held(warband), cargo.transport_holds(warband, ref.rules))
    cart = ref.add_marker(CART, at=at, radius=carts.HALF_WIDTH, facing=facing, player=player, number=aboard)
    ref.tell(cart.id, f"appears at {at}", "arrival")
    ref.list_unmodelled(gap(each) for each in warband.transport if each.status is not Status.RESOLVED)


def _abandon(ref: Referee) -> None:
    """A transport cannot stay without its warband."""
    for cart in (each for each in ref.marked(CART) if each.player not in endings.sides(ref)):
        carts.take_away(ref, cart, "is abandoned")
        carts.stock(ref, carts.owner_of(cart), -ABANDONED, "abandoning its transport")


class Transports(Hooks):
    tactical = True

    def game_begins(self, ref: Referee) -> None:
        for player, warband in enumerate(ref.warbands):
            if cargo.has_transport(warband):
                _deploy(ref, player)

    def barriers(self, ref: Referee, piece: Piece) -> Iterator[tuple[Point, float]]:
        for cart in ref.marked(CART) if Flag.PHASING not in ref.kit(piece).flags else ():
            yield from ((at, carts.HALF_WIDTH + piece.radius) for at in carts.spine(carts.place_of(cart), cart.facing))

    def situation(self, ref: Referee, piece: Piece) -> Iterator[Entry]:
        for cart in (each for each in carts.beside(ref, piece) if each.player == piece.side):
            for upgrade in ref.warbands[carts.owner_of(cart)].transport:
                yield from (condition(aura.gives, ref.rules) for aura in upgrade.auras)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for cart in carts.beside(ref, piece) if piece.side is not None else ():
            if cart.player != piece.side:
                names = [RAID] * raiding.can_raid(ref, piece)
            else:
                names = [LOAD] * bool(piece.figure.treasure and not activations.refusal(ref, piece, Cost.ACTION))
                names += [PUSH + way for way in hauling.pushes(ref, piece, cart)]
            yield from (Action(ActionKind.SPECIAL, figure=piece.id, what=name, target=cart.id) for name in names)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        cart = next(each for each in ref.markers if each.id == action.target)
        if action.what.startswith(PUSH):
            hauling.push(ref, piece, cart, action.what.removeprefix(PUSH))
        else:
            (hauling.load if action.what == LOAD else raiding.raid)(ref, piece, cart)

    def creature_phase_begins(self, ref: Referee) -> None:
        for player in ref.order:
            for cart in (each for each in ref.marked(CART) if each.player == player):
                hauling.drive(ref, cart)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        _abandon(ref)

    def field_is_won(self, ref: Referee, player: int | None) -> None:
        _abandon(ref)
        for cart in ref.marked(CART):
            carts.secure(ref, cart)


HOOKS = (Transports(),)
