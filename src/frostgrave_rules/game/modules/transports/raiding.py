"""Fighting a transport, and what the winner can do to it."""

from attrs import evolve

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.game import activations, harm, treasure
from frostgrave_rules.game.actions import passes
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.modules.transports import carts
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.figures import Situation
from frostgrave_rules.resolve.fights import Fight, check_can_attack
from frostgrave_rules.resolve.results import Winner

FIGURE, LOOT = "Transport", 5
_LOOTED = "has looted supplies"


def can_raid(ref: Referee, piece: Piece) -> bool:
    able = passes(check_can_attack, ref.felt(piece), ref.rules) and Flag.UNTOUCHABLE not in ref.kit(piece).flags
    return able and not activations.refusal(ref, piece, Cost.ACTION)


def raid(ref: Referee, piece: Piece, cart: Marker) -> None:
    activations.spend(ref, piece, Cost.ACTION)
    upgrades = Situation(entries=ref.warbands[carts.owner_of(cart)].transport)
    target = evolve(figure(FIGURE, id=cart.id, rules=ref.rules), situation=upgrades)
    ref.tell(piece, f"attacks {cart.id}", "action")
    done = Fight.checked(ref.felt(piece), target, (0, 0), False, ref.rules).exchange(ref.chance)
    ref.consequences()  # nobody is pushed back
    harm.update(ref, done.attacker)
    if done.winner is Winner.ATTACKER and ref.playing(piece.id):
        _plunder(ref, ref[piece.id], cart, target.health - done.defender.health)


def _plunder(ref: Referee, piece: Piece, cart: Marker, damage: int) -> None:
    assert piece.side is not None
    tokens = carts.treasure_on(ref, cart) if treasure.has_hands_for(ref, piece) else []
    spoils = {
        "steal": tokens,
        "loot": cart.number and _LOOTED not in piece.tags,
        "destroy": damage >= cart.number or "self:large" in ref.kit(piece).view.facts,
        "spoil": damage and cart.number,
        "nothing": True,
    }
    answer = ref.ask(piece, "plunder", f"do what to {cart.id}?", tuple([name for name, can in spoils.items() if can]))
    if answer == "steal":
        ref.change_token(tokens[0].id, held="")
        treasure.take(ref, piece, tokens[0])
    elif answer == "loot":
        ref.tag(piece.id, _LOOTED)
        carts.stock(ref, piece.side, carts.unload(ref, cart, LOOT, "a raid on its transport"), "looting a transport")
    elif answer == "destroy":
        carts.destroy(ref, cart)
    elif answer == "spoil":
        carts.unload(ref, cart, damage, "damage to its transport")
