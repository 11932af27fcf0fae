"""What magic ammunition and charms do to activations."""

from collections.abc import Iterator

from frostgrave_rules.catalog import naming
from frostgrave_rules.catalog.building import USUAL_CASTING_ROLL, new_effect
from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, harm
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.effects import lay
from frostgrave_rules.model.magic import Lasting
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.model.words.shots import ShotFlag, ShotQuantity
from frostgrave_rules.resolve import deeds

_MOVES = (ActionKind.MOVE, ActionKind.RUN, ActionKind.LEAVE)


class TrickShots(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        for source, against in ref.kit(piece).view.added(ShotQuantity.STUCK_AT):
            if not harm.test(ref, piece, Stat.FIGHT, against, name=f"Fight Roll against {source}").passed:
                activations.finish(ref, piece)

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        activation = activations.of(ref, piece)
        if action.kind in _MOVES and activation and ShotFlag.HOLDS_STILL in activation.tags:
            raise RuleViolation("Shooting", f"{piece} gave up its move for that shot")
        if (curled := ref.kit(piece).view.flagged(ShotFlag.CURLED)) and _needs_limbs(ref, action):
            raise RuleViolation(curled.source, f"{piece} can neither shoot nor handle treasure")

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        yield from (Action(ActionKind.SPECIAL, figure=piece.id, what=name) for name in _free_uses(ref, piece))

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        effect = new_effect(_free_uses(ref, piece)[action.what], USUAL_CASTING_ROLL, caster=piece.id)
        ref.tell(piece, f"uses {action.what}", "item_used")
        harm.update(ref, lay(piece.figure, effect, ref.rules))


def _needs_limbs(ref: Referee, action: Action) -> bool:
    if action.kind is ActionKind.CAST:
        return deeds.shoots(naming.spell(action.what, ref.rules.content).magic)
    if action.kind is ActionKind.USE and (magic := naming.item(action.what, ref.rules.content).use):
        return deeds.shoots(magic) or Fact.SHOT in magic.table.facts
    return action.kind in (ActionKind.PICK_UP, ActionKind.DROP)


def _free_uses(ref: Referee, piece: Piece) -> dict[str, Lasting]:
    names = {each.source for each in ref.kit(piece).view.find(ShotFlag.FREE_USE)}
    working = {each.lasting.id for each in piece.figure.effects}
    held = {item.name: item.use.lasting for item in piece.figure.carried if item.name in names and item.use}
    return {name: lasting for name, lasting in held.items() if lasting and lasting.id not in working}
