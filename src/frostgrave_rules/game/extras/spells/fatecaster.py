"""Magic that leaves things to a die: how many actions a figure gets, and where a treasure token goes."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.game import activations, looking
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import aiming, effects, motion
from frostgrave_rules.game.magic.uses import Done, Play, Use, left_to_table
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.words.spells import SpellFlag

FEWER_UP_TO, MORE_FROM, MOST_ACTIONS = 5, 16, 3
ENDS_ON = (1, 20)
_ENDING = "fickle no more"


class Fickleness(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        kit, activation = ref.kit(piece), activations.of(ref, piece)
        if SpellFlag.FICKLE not in kit.flags or activation is None:
            return
        face, actions = ref.roll(piece, "roll for its actions"), activation.actions
        if face <= FEWER_UP_TO:
            actions = max(actions - 1, 0)
        elif face >= MORE_FROM and actions < min(
            MOST_ACTIONS, MOST_ACTIONS if kit.action_limit is None else kit.action_limit
        ):
            actions += 1
        if actions != activation.actions:
            ref.tell(piece, f"has {actions} action{'s' * (actions != 1)}", "action")
            activations.change(ref, piece, actions=actions, not_moving=max(actions - 1, 1))
        if not actions:
            activations.finish(ref, piece)
        if face in ENDS_ON:
            ref.tag_for_turn(piece.id, _ENDING)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        if _ENDING in piece.turn_tags:
            ref.untag(piece.id, _ENDING)
            effects.end_granting(ref, piece, SpellFlag.FICKLE)


def _check_toss(use: Use) -> None:
    if use.action.target in use.ref.pieces:
        if not use.subject.figure.treasure:
            raise use.refusal(f"{use.subject} carries no treasure")
        return
    token = use.ref.token(use.action.target)
    if token is None or not token.loose or token.held:
        raise use.refusal(f"there is no token {use.action.target!r} that can be moved")
    aiming.check_reach(use, token.at)


def _toss(use: Use, done: Done) -> None:
    ref, aimed_at, move = use.ref, use.action.target, left_to_table(done, "move_treasure")
    for before in done.tokens if move else ():
        token = ref.token(before.id)
        if move and token and token.loose and aimed_at in (before.id, before.carrier):
            direction = looking.random_heading(ref, token.id)
            places = {inches: looking.along(token.at, direction, inches) for inches in range(int(move.inches or 0) + 1)}
            open_to_it = tuple([inches for inches in reversed(places) if not is_off_table(ref, places[inches])])
            inches = ref.ask(use.piece, "distance", f"move {token.id} how many inches?", open_to_it)
            motion.move_token(use, token, places[int(inches)])


def _tokens(use: Use) -> Iterator[Action]:
    loose = [token for token in use.ref.tokens if token.loose and aiming.in_reach(use, token.at)]
    yield from (evolve(use.action, target=token.id) for token in loose[:2])


PLAYS = {"toss": Play(_toss, _check_toss, things=_tokens)}
