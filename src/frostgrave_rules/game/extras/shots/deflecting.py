"""Shots that fall on another figure than their target."""

from collections.abc import Iterable

from frostgrave_rules.game import looking
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic import aiming
from frostgrave_rules.game.magic.uses import Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Fact
from frostgrave_rules.model.sheets import Active
from frostgrave_rules.model.words.shots import ShotFlag, ShotQuantity
from frostgrave_rules.resolve.acts import Mark

_NOBODY = "nobody"


def _clauses(ref: Referee, piece: Piece, word: str, facts: Iterable[str]) -> list[Active]:
    sheet = ref.kit(piece).view.sheet
    return sheet.view(*facts).find(word) if word in sheet.clauses else []


def _magnets(ref: Referee, target: Piece, facts: Iterable[str], by: Piece | None) -> list[Piece]:
    others = [each for each in ref.on_table if each.id not in (target.id, by and by.id)]
    others = [each for each in others if by is None or looking.notices(ref, by, each)]
    drawing = [(each, it) for each in others for it in _clauses(ref, each, ShotQuantity.DRAWS_SHOTS, facts)]
    return [each for each, it in drawing if looking.apart(each, target) <= it.amount]


def _reflected(ref: Referee, piece: Piece, mirror: Active, by: Piece | None) -> Piece:
    seen = {it.id: it for it in ref.others(piece) if looking.picks_out(ref, piece, it)}
    seen = {id: it for id, it in seen.items() if by is None or looking.notices(ref, by, it)}
    if not seen or (mirror.amount > 1 and ref.roll(piece, f"roll for {mirror.source}") < mirror.amount):
        return piece
    if ShotFlag.DEFLECTS_WILDLY in ref.kit(piece).flags or piece.side is None:
        return list(seen.values())[ref.pick(piece, "roll for the new target", len(seen))]
    advice = next((id for id, each in seen.items() if each.side != piece.side), _NOBODY)
    chosen = ref.ask(piece, "target", "turn the shot on whom?", (_NOBODY, *seen), advice=advice, source=mirror.source)
    return seen.get(str(chosen), piece)


class Deflecting(Hooks):
    def deflects(self, ref: Referee, target: Piece, facts: Iterable[str], by: Piece | None) -> Piece:
        other = min(_magnets(ref, target, facts, by), key=lambda each: looking.apart(each, target), default=target)
        for mirror in _clauses(ref, other, ShotQuantity.DEFLECTS_ON, facts)[:1]:
            other = _reflected(ref, other, mirror, by)
        if other.id != target.id:
            ref.tell(other, f"is shot at in place of {target}")
        return other

    def diverts(self, use: Use, marks: list[Mark], roll: int) -> list[Mark]:
        shot = next((deed for deed in use.magic.deeds if Fact.SHOT in deed.facts), None)
        if shot is None:
            return marks
        ref, kept = use.ref, []
        for mark in marks:
            other = self.deflects(ref, target := ref[mark.figure.id], shot.facts, use.piece)
            kept.append(mark if other.id == target.id else aiming.mark(use, other, target.body))
        return kept
