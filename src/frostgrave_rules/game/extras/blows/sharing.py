"""Damage that a figure passes on to one that it sees."""

from frostgrave_rules.game import harm, looking
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.stats import Stat
from frostgrave_rules.resolve.changes import Change
from frostgrave_rules.resolve.events import Consequence


class Sharing(Hooks):
    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind != "share":
            return
        piece, source, half = ref[consequence.who.id], consequence.source, int(consequence.what) // 2
        if not (seen := _in_sight(ref, piece)):
            if ref.playing(piece.id):
                harm.change(ref, piece, Change(damage=1))  # no trigger meets this, or it would never end
        elif half:
            asks = piece.side is not None and len(seen) > 1
            other = ref[str(ref.ask(piece, "victim", "share it with whom?", seen, source=source)) if asks else seen[0]]
            against = max([each.trigger.then.shares for each in ref.kit(piece).view.sheet.triggers])
            passed = harm.test(ref, other, Stat.WILL, against, name=f"Will Roll against {source}").passed
            if not passed and ref.playing(other.id):
                harm.hurt(ref, other, half, source, (), piece)


def _in_sight(ref: Referee, piece: Piece) -> tuple[str, ...]:
    """Enemies first, and the nearest foremost."""
    others = [each for each in ref.others(piece) if not ref.kit(each).is_object]
    seen = [each for each in others if looking.picks_out(ref, piece, each)]
    return tuple([each.id for each in sorted(seen, key=lambda it: (ref.allied(piece, it), looking.apart(piece, it)))])
