"""A wizard's gift that any one member of the warband can use, once in a game."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve

from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import COLOURS, Piece
from frostgrave_rules.model.entries import Entry, Trait


class Gifts(Hooks):
    def situation(self, ref: Referee, piece: Piece) -> Iterable[Entry]:
        if (gifts := ref.memo.get("gifts")) is None:
            gifts = ref.memo["gifts"] = _gifts(ref)
        return [_shared(gift, player, is_left) for player, gift, is_left in gifts if player == piece.side]


def _gifts(ref: Referee) -> list[tuple[int, Trait, bool]]:
    """Each with its player, and whether it is yet to be used. The fallen count, both as givers and as users."""
    pieces = ref.pieces.values()
    return [
        (giver.owner, gift, not any(_has_used(each, gift, giver.owner) for each in pieces))
        for giver in pieces
        for gift in giver.figure.traits
        if gift.spent_as and giver.owner is not None
    ]


def _has_used(piece: Piece, gift: Trait, player: int) -> bool:
    return any((each.name, each.caster) == (gift.spent_as, COLOURS[player]) for each in piece.figure.effects)


@lru_cache(maxsize=64)
def _shared(gift: Trait, player: int, usable: bool) -> Entry:
    """It takes the place of the wizard's own trait."""
    colour = COLOURS[player]
    trait = evolve(gift, name=f"{colour}'s {gift}", shared_by=colour, clauses=gift.clauses if usable else ())
    return Entry(id="table:gift", name=trait.name, book=gift.book, traits=(trait,))
