"""The Living Museum."""

from frostgrave_rules.catalog.building import figure
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import harm, placing
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Placement, Scenario
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.scenarios._figures import appear
from frostgrave_rules.game.scenarios._rewards import award_kill
from frostgrave_rules.game.siting import DIAGONALS, clear, cross, off, pillar
from frostgrave_rules.game.state import Piece, Token
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.table.terrain import Terrain

SIDE, STATUES_OUT, NERVE = 12.0, 3.5, 8
_STATUE, _CONSTRUCT = "statue", "Medium Construct"


class LivingMuseum(Scenario):
    name = "The Living Museum"
    prizes = (_CONSTRUCT,)

    def set_up(self, ref: Referee) -> None:
        clear(ref, SIDE * 0.7, ref.centre)
        for quarter, at in enumerate(cross(ref.centre, SIDE / 2)):
            ref.add_terrain(Terrain(at=at, length=0.5, width=SIDE - 4, height=2.0, angle=90.0 * quarter))
        for x, y in ((0, 0), *DIAGONALS):
            at = off(ref.centre, x * STATUES_OUT, y * STATUES_OUT)
            ref.add_marker(_STATUE, at=at, radius=0.5, terrain=(pillar(at, 2.0),))
            ref.add_token(off(at, -x or 1, 0), central=not x)

    def treasure_placements(self, ref: Referee) -> tuple[Placement, ...]:
        return ()

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        token = ref.token(action.target) if action.kind in (ActionKind.CAST, ActionKind.USE) else None
        if token and _is_guarded(ref, token):
            raise RuleViolation(self.name, f"{token.id} takes a Will Roll to pick up, so magic cannot fetch it")

    def grasps(self, ref: Referee, piece: Piece, token: Token) -> bool:
        return not _is_guarded(ref, token) or harm.test(ref, piece, Stat.WILL, NERVE).passed

    def picked_up(self, ref: Referee, piece: Piece, token: Token) -> None:
        if _is_guarded(ref, token) and (statues := ref.marked(_STATUE)):
            statue = ref.draw(None, "roll for the statue", statues)
            assert statue.at
            ref.remove_marker(statue)
            placing.settle_all(ref)
            appear(ref, figure(_CONSTRUCT, rules=ref.rules), statue.at, _STATUE)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        # A construct that a player brought along is no part of the scenario.
        if piece.owner is None and by and by.side != piece.side:
            award_kill(ref, piece, by, _CONSTRUCT, 10)


def _is_guarded(ref: Referee, token: Token) -> bool:
    return ref.rules.options.museum_every_pick_up or not token.touched


SCENARIO = LivingMuseum()
