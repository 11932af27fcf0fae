"""Mud and Wall, as they are underground."""

from collections.abc import Iterator

from attrs import evolve

from frostgrave_rules.game import activations, harm
from frostgrave_rules.game.actions import Action
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import fixtures
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.modules import props
from frostgrave_rules.game.objectives import aimed_at, offer
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag
from frostgrave_rules.model.stats import Stat

MUD, MUD_RADIUS = "mud", 1.5
WALL, COLLAPSES_ON, ATTACK, BREAKS_ON = "wall", (15, 20), "attack wall", 12


class AlteredSpells(Hooks):
    def spell_landed(self, ref: Referee, use: Use, targets: list[Piece]) -> None:
        for wall in [each for each in ref.marked(WALL) if each.caster and each.fades_on is None]:
            ref.change_marker(wall.id, fades_on=COLLAPSES_ON)
        for mud in ref.marked(MUD) if ref.rules.options.stone_floors else ():
            if mud.radius > MUD_RADIUS:
                patch = tuple([evolve(each, length=2 * MUD_RADIUS) for each in mud.terrain])
                props.remake(ref, mud, radius=MUD_RADIUS, terrain=patch)

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        for wall in ref.marked(WALL) if Flag.CANNOT_ATTACK not in ref.kit(piece).flags else ():
            if wall.caster and any(props.is_beside(piece, each) for each in wall.terrain):
                yield from offer(ref, piece, ATTACK, wall.id)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        activations.spend(ref, piece, Cost.ACTION)
        if harm.test(ref, piece, Stat.FIGHT, BREAKS_ON, name="Fight Roll against the wall").passed:
            fixtures.dismiss(ref, aimed_at(ref, action), piece)
