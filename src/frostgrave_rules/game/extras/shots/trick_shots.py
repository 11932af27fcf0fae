"""What magic ammunition and charms do to activations."""

from frostgrave_rules.catalog import naming
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, harm
from frostgrave_rules.game.actions import MOVES, Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.shots import ShotFlag, ShotQuantity
from frostgrave_rules.resolve import deeds


class TrickShots(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        for source, against in ref.kit(piece).view.added(ShotQuantity.STUCK_AT):
            if not harm.test(ref, piece, Stat.FIGHT, against, name=f"Fight Roll against {source}").passed:
                activations.finish(ref, piece)

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        activation = activations.of(ref, piece)
        if action.kind in MOVES and activation and ShotFlag.HOLDS_STILL in activation.tags:
            raise RuleViolation("Shooting", f"{piece} gave up its move for that shot")
        if (curled := ref.kit(piece).view.flagged(ShotFlag.CURLED)) and _needs_limbs(ref, action):
            raise RuleViolation(curled.source, f"{piece} can neither shoot nor handle treasure")


def _needs_limbs(ref: Referee, action: Action) -> bool:
    if action.kind is ActionKind.CAST:
        return deeds.shoots(naming.spell(action.what, ref.rules.content).magic)
    if action.kind is ActionKind.USE and (magic := naming.item(action.what, ref.rules.content).use):
        return deeds.shoots(magic) or Fact.SHOT in magic.table.facts
    return action.kind in (ActionKind.PICK_UP, ActionKind.DROP)
