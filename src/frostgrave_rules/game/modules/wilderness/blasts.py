"""Where explosive spells go off."""

from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.entries import Entry
from frostgrave_rules.model.magic import Aim, Spell
from frostgrave_rules.model.words.wilderness import WildFlag
from frostgrave_rules.table.terrain import Point


def _is_explosive(ref: Referee, spell: Entry) -> bool:
    clauses = [clause for rule in ref.rules.content.standing_rules for clause in rule.clauses]
    return any(each.to == WildFlag.EXPLOSIVE and each.holds({f"spell:{spell.key}"}) for each in clauses)


def _reach(use: Use, targets: list[Piece]) -> tuple[list[Point], float]:
    magic = use.magic
    if magic.table.radius:
        return [use.action.at or use.subject.at], magic.table.radius
    if magic.aim is Aim.AREA and not magic.table.in_sight:
        return [use.piece.at], (magic.range or 0) + use.piece.radius
    return [each.at for each in targets], max([each.radius for each in targets], default=0.0)


class BlastHooks(Hooks):
    """For terrain that explosive spells disturb."""

    pending = ""
    """The kind of marker for a rune's blast. It waits until the move that set it off is over."""

    def minds_blasts(self, ref: Referee) -> bool:
        raise NotImplementedError

    def blast(self, ref: Referee, places: list[Point], radius: float) -> None:
        raise NotImplementedError

    def spell_landed(self, ref: Referee, use: Use, targets: list[Piece]) -> None:
        if self.minds_blasts(ref) and not use.magic.table.trigger and _is_explosive(ref, use.source):
            self.blast(ref, *_reach(use, targets))

    def detonated(self, ref: Referee, spell: Spell, at: Point) -> None:
        if self.minds_blasts(ref) and _is_explosive(ref, spell):
            ref.add_marker(self.pending, to=at, radius=spell.magic.table.radius or 0.0)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        self._go_off(ref)

    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        self._go_off(ref)  # the rune may have killed the last figure to act

    def turn_ends(self, ref: Referee) -> None:
        self._go_off(ref)

    def _go_off(self, ref: Referee) -> None:
        while waiting := ref.marked(self.pending):
            ref.remove_marker(marker := waiting[0])
            assert marker.to
            self.blast(ref, [marker.to], marker.radius)
