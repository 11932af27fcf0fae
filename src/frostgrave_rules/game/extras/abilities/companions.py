"""Creatures that a figure brings to each game, and how they are tied to it."""

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import harm, looking, moving
from frostgrave_rules.game.actions import MOVES, Action, ActionKind, passes
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.gathering import Active
from frostgrave_rules.model.items import Item
from frostgrave_rules.model.words.feats import FeatFlag, FeatQuantity


def _tie(ref: Referee, pet: Piece, word: str) -> Active | None:
    """The clause about a word on whatever brought it."""
    found = ref.kit(ref[pet.summoner]).view.find(word) if pet.summoner in ref.pieces else ()
    return next((each for each in found if isinstance(each.owner, Item) and each.owner.key == pet.source), None)


def _tether(ref: Referee, pet: Piece) -> Active | None:
    kept = ref.playing(pet.summoner) and pet.side is not None and pet.side == pet.owner
    return _tie(ref, pet, FeatQuantity.TETHER) if kept else None


class Companions(Hooks):
    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.kind in MOVES and (tether := _tether(ref, piece)):
            master = ref[piece.summoner]
            most = max(tether.amount, looking.apart(piece, master)) + TOUCHING
            ends = [piece.body._replace(at=leg.end) for leg in moving.way(ref, piece, action)]
            if action.kind is ActionKind.LEAVE or any(looking.apart(each, master) > most for each in ends):
                raise RuleViolation(tether.source, f'{piece} will not go more than {tether.amount}" from {master}')

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if (tether := _tether(ref, piece)) and looking.apart(piece, ref[piece.summoner]) > tether.amount + TOUCHING:
            home = Action(ActionKind.MOVE, figure=piece.id, target=piece.summoner)
            if passes(moving.check, ref, piece, home):
                moving.perform(ref, piece, home)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        for pet in [each for each in ref.on_table if each.summoner == piece.id]:
            if _tie(ref, pet, FeatFlag.KEEPS_TAME):
                pet = ref.change(pet.id, owner=None)
                if not any(each.lasting.controls for each in pet.figure.effects):
                    harm.change_sides(ref, pet, None)
