"""The herbs and magic items of the Lost Isles that work on the table by themselves."""

from math import cos, radians, sin

from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.bounds import is_off_table
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.words.heritors import IslandQuantity


def _dowse(ref: Referee, piece: Piece, source: str, needed: int) -> None:
    tokens = {each.id: each for each in ref.tokens if each.loose and not (each.central or each.held)}
    if not tokens or not ref.ask(piece, "use", f"use {source}?", (False, True), source=source):
        return
    if ref.roll(piece, f"roll for {source}") < needed:
        return
    token = ref.choose(piece, "token", "move which token?", tokens)
    most = ref.kit(piece).plus(0, IslandQuantity.DOWSED_INCHES)
    inches = int(ref.ask(piece, "inches", "move it how many inches?", tuple(range(most, -1, -1))))
    ways = {it: looking.along(token.at, (cos(radians(it)), sin(radians(it)), 0.0), inches) for it in range(0, 360, 15)}
    open_ways = tuple([angle for angle, at in ways.items() if not is_off_table(ref, at)])
    if inches and open_ways:
        angle = int(ref.ask(piece, "direction", "send it how many degrees anticlockwise from east?", open_ways))
        ref.change_token(token.id, at=(at := harm.resting_place(ref, ways[angle])))
        ref.tell(token.id, f"is moved to {at}", "treasure")


def _is_shunned(ref: Referee, piece: Piece) -> bool:
    inches = ref.kit(piece).plus(0, IslandQuantity.REPELS_ANIMALS)
    return bool(inches) and any(
        it.side == piece.side and looking.apart(piece, it) <= inches for it in ref.others(piece)
    )


class Treasures(Hooks):
    def turn_begins(self, ref: Referee) -> None:
        for piece in [each for each in ref.on_table if each.figure.items and each.side is not None]:
            for source, needed in ref.kit(piece).view.added(IslandQuantity.DOWSES_ON):
                _dowse(ref, piece, source, needed)

    def hunted(self, ref: Referee, piece: Piece, seen: list[Piece]) -> list[Piece]:
        animal = "self:animal" in ref.kit(piece).view.facts
        return [each for each in seen if not _is_shunned(ref, each)] if animal else seen
