"""Figures that creep forward before the first turn."""

from collections.abc import Iterator
from math import dist

from attrs import evolve

from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.game import harm, looking, placing
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.effects import condition
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import choose_place, grid
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.words.shots import ShotQuantity
from frostgrave_rules.table import paths
from frostgrave_rules.table.terrain import Point


def _hiding_places(ref: Referee, piece: Piece, inches: int) -> Iterator[Point]:
    clear = ref.kit(piece).plus(0, ShotQuantity.SNEAKS_CLEAR)
    enemies = [each for each in ref.enemies(piece) if looking.notices(ref, each, piece)]
    for at in grid(ref, piece, inches):
        there = evolve(piece, at=at)
        if dist(at, piece.at) > inches or any(looking.apart(there, it.at) < clear for it in ref.tokens if it.loose):
            continue
        if placing.can_stand(ref, piece, at) and not any(looking.sees(ref, each, there) for each in enemies):
            yield from [at] * paths.can_leap(ref.table, piece.body, at, inches)


class Stealth(Hooks):
    def game_begins(self, ref: Referee) -> None:
        for piece in [each for each in ref.on_table if each.side is not None]:
            for source, inches in ref.kit(piece).view.added(ShotQuantity.SNEAKS):
                _sneak(ref, ref[piece.id], source, inches)


def _sneak(ref: Referee, piece: Piece, source: str, inches: int) -> None:
    at = choose_place(ref, piece, f"go where, with {source}?", [piece.at, *_hiding_places(ref, piece, inches)])
    if at == piece.at:
        return
    ref.tell(placing.place(ref, piece, at), f"creeps to {at}", "move")
    if dist(at, piece.at) > dict(ref.kit(piece).view.added(ShotQuantity.SNEAKS_FREELY)).get(source, inches):
        effect = new_effect(condition(source, ref.rules), USUAL_CASTING_ROLL)
        harm.update(ref, lay(ref[piece.id].figure, effect, ref.rules))
