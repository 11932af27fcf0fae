"""Picking up, dropping and securing treasure."""

from collections.abc import Iterator
from math import dist

from attrs import evolve

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, harm, looking
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.clauses import Flag, Quantity
from frostgrave_rules.model.words.feats import FeatQuantity
from frostgrave_rules.table import space
from frostgrave_rules.table.terrain import Body

TOKEN_RADIUS = 0.5
CONTESTED_WITHIN = 1.0


def touches(piece: Piece, token: Token) -> bool:
    near = dist(piece.at[:2], token.at[:2]) <= piece.radius + TOKEN_RADIUS + TOUCHING
    return near and abs(piece.at.z - token.at.z) < piece.height


def _can_reach(ref: Referee, piece: Piece, token: Token) -> bool:
    reach = ref.kit(piece).plus(0, FeatQuantity.GRASP) if piece.figure.mutations else 0
    return touches(piece, token) or bool(reach and looking.apart(piece, Body(token.at, TOKEN_RADIUS, 0.0)) <= reach)


def candidates(ref: Referee, piece: Piece) -> Iterator[Action]:
    for token in ref.tokens:
        if token.loose and _can_reach(ref, piece, token):
            yield Action(ActionKind.PICK_UP, figure=piece.id, target=token.id)
    if piece.figure.treasure:
        yield Action(ActionKind.DROP, figure=piece.id)


def check_pick_up(ref: Referee, piece: Piece, action: Action) -> None:
    activations.check_cost(ref, piece, Cost.ACTION)
    token = ref.token(action.target)
    if token is None or not token.loose or not _can_reach(ref, piece, token):
        raise RuleViolation("Collecting Treasure", f"{piece} is not touching a loose token {action.target!r}")
    if token.held:
        raise RuleViolation(ref.scenario.name, f"{token.id} is {token.held}")
    if why := cannot_take(ref, piece, token):
        raise RuleViolation("Collecting Treasure", why)


def has_hands_for(ref: Referee, piece: Piece) -> bool:
    kit = ref.kit(piece)
    return Flag.NO_TREASURE not in kit.flags and piece.figure.treasure < kit.plus(1, Quantity.TREASURES)


def cannot_take(ref: Referee, piece: Piece, token: Token) -> str:
    """Why a figure that is touching a token cannot pick it up, if it cannot."""
    kit, body = ref.kit(piece), Body(token.at, TOKEN_RADIUS, 0.0)
    if Flag.NO_TREASURE in kit.flags or Flag.UNTOUCHABLE in kit.flags:
        return f"{piece} cannot carry treasure"
    if not has_hands_for(ref, piece):
        return f"{piece} has all the treasure that it can carry"
    for enemy in ref.enemies(piece):
        near = min(looking.apart(enemy, piece), looking.apart(enemy, body)) <= CONTESTED_WITHIN
        if near and not ref.kit(enemy).is_object and Flag.UNTOUCHABLE not in ref.kit(enemy).flags:
            return f'{enemy} is within 1" of {piece} or of the treasure'
    return ""


def pick_up(ref: Referee, piece: Piece, action: Action) -> None:
    activations.spend(ref, piece, Cost.ACTION)
    token = ref.token(action.target)
    assert token
    grasp(ref, piece, token)


def grasp(ref: Referee, piece: Piece, token: Token) -> None:
    if all(hooks.grasps(ref, ref[piece.id], token) for hooks in ref.hooked("grasps")) and ref.playing(piece.id):
        take(ref, ref[piece.id], token)


def take(ref: Referee, piece: Piece, token: Token) -> None:
    ref.change_token(token.id, carrier=piece.id, at=piece.at, touched=True)
    piece = ref.change(piece.id, figure=evolve(piece.figure, treasure=piece.figure.treasure + 1))
    ref.tell(piece, f"picks up {token.id}", "treasure")
    ref.emit("picked_up", piece, token)


def _drop_cost(ref: Referee) -> Cost:
    return Cost.EITHER if ref.rules.options.drop_replaces_move else Cost.ACTION


def check_drop(ref: Referee, piece: Piece, action: Action) -> None:
    activations.check_cost(ref, piece, _drop_cost(ref))
    if not piece.figure.treasure:
        raise RuleViolation("Collecting Treasure", f"{piece} carries no treasure")


def drop(ref: Referee, piece: Piece, action: Action) -> None:
    """The token is put down just clear of the figure, towards `at` if that is given."""
    activations.spend(ref, piece, _drop_cost(ref))
    direction = looking.heading(piece.at, action.at or ref.centre)
    at = space.slide(ref.table, piece.body, direction, piece.radius + TOKEN_RADIUS + 2 * TOUCHING)
    piece = ref.change(piece.id, figure=evolve(piece.figure, treasure=piece.figure.treasure - 1))
    harm.let_go(ref, piece, ref.carried_by(piece)[-1], at)


def secure(ref: Referee, piece: Piece, most: int | None = None) -> None:
    for token in ref.carried_by(piece)[:most]:
        ref.change_token(token.id, carrier="", secured_by=piece.side, lost=piece.side is None)
        ref.tell(piece, f"secures {token.id}" if piece.side is not None else f"makes off with {token.id}", "treasure")
    ref.change(piece.id, figure=evolve(piece.figure, treasure=len(ref.carried_by(piece))))
