"""Spellcaster Magazine's dungeon hazards: Confusion Gas, Phantasmic Spheres and markers that swap."""

from math import dist

from attrs import evolve

from frostgrave_rules.game import activations, arriving, encounters, endings, harm
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.modules.features import DISC, Feature, Sphere
from frostgrave_rules.game.objectives import site, touches
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.siting import choose_place, sites
from frostgrave_rules.game.state import Marker, Piece
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table.terrain import Point, TerrainKind

CONFUSED_BELOW, TREASURE_FROM, NEAR = 16, 12, 6.0
SWAP = "Marker Swap"


class ConfusionGas(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        if ref.rules.options.confusion_gas:
            ref.list_unmodelled(["Confusion Gas: its chart of random moves and attacks, which the source lacks."])
            if not harm.test(ref, piece, Stat.WILL, CONFUSED_BELOW, name="Will Roll against the gas").passed:
                activations.finish(ref, piece)


class Spheres(Sphere):
    pattern = evolve(Sphere.pattern, kind=TerrainKind.FOG, height=Sphere.pattern.length)
    against = 10
    left = 'the source gives no size. Here it is 2" across and high.'

    def __init__(self) -> None:
        self.kind = "drifting_sphere"  # Fireheart's can be in the same game

    def game_begins(self, ref: Referee) -> None:
        self.lay(ref, ref.rules.options.phantasmic_spheres)

    def creature_phase_begins(self, ref: Referee) -> None:
        if ref.marked(self.kind):
            self.drift(ref, self.drifts)
            endings.check(ref)

    def felled(self, ref: Referee, piece: Piece) -> None:
        if piece.member:
            harm.afflict(ref, piece, "Felled by a Phantasm")


def _place_near(ref: Referee, player: int, what: str, at: Point) -> Point:
    """By default it is as far off as it can be."""
    near = sorted([each for each in sites(ref) if dist(each, at) <= NEAR], key=lambda each: -dist(each, at))
    return choose_place(ref, player, f"where does the {what} go?", near or [at])


def _bring_creatures(ref: Referee, at: Point) -> None:
    for name in encounters.roll_creatures(ref):
        arriving.bring(ref, name, at, harm.ENCOUNTERED)


def _add_token(ref: Referee, at: Point) -> None:
    ref.tell(ref.add_token(at).id, f"appears at {at}", "treasure")


class SwapMarkers(Feature):
    name, pattern = SWAP, evolve(DISC, length=1.0)
    left = (
        "the source does not say who places what comes near it. Here a rival places creatures, the finder treasure. "
        "Only a figure that stops at one touches it."
    )

    def game_begins(self, ref: Referee) -> None:
        self.lay(ref, ref.rules.options.swap_markers)

    def holds(self, marker: Marker, piece: Piece) -> bool:
        return piece.side is not None and touches(piece, marker)

    def reached(self, ref: Referee, piece: Piece, marker: Marker) -> None:
        assert piece.side is not None
        ref.remove_marker(marker)
        if ref.roll(piece, f"roll for {marker.id}") >= TREASURE_FROM:
            _add_token(ref, site(marker))
            _bring_creatures(ref, _place_near(ref, (piece.side + 1) % len(ref.warbands), "creature", site(marker)))
            return
        _bring_creatures(ref, site(marker))
        if ref.ask(piece.side, "treasure", "place a treasure token as well?", (True, False)):
            _add_token(ref, _place_near(ref, piece.side, "treasure", site(marker)))


HOOKS = (ConfusionGas(), Spheres(), SwapMarkers())
