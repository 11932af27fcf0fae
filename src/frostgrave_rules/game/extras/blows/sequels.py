"""Carries out what triggers leave to the table."""

from frostgrave_rules.game import activations, harm, looking, placing, pushing
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Fate, Piece
from frostgrave_rules.resolve.events import Consequence


class Sequels(Hooks):
    def follows(self, ref: Referee, consequence: Consequence) -> None:
        piece, other = ref.pieces.get(consequence.who.id), ref.pieces.get(consequence.by.id if consequence.by else "")
        if piece and consequence.kind == "experience":
            ref.award(piece.owner, f"{piece}'s {consequence.source}", once=False, experience=int(consequence.what))
        elif piece and other and consequence.kind == "hurt_supporter":
            _hurt_supporter(ref, piece, other, consequence)
        elif piece and consequence.kind == "afflict":
            if harm.AFFLICTED + consequence.what not in piece.tags:
                harm.afflict(ref, piece, consequence.what)
        elif not (piece and ref.playing(piece.id)):
            return
        elif consequence.kind == "extra_action":
            extra_action(ref, piece, consequence.source)
        elif consequence.kind == "vanish":
            ref.tell(piece, consequence.text or "vanishes")
            harm.remove(ref, piece, Fate.VANISHED)
        elif consequence.kind in ("knock_back", "pull") and other:
            _shift(ref, piece, other, consequence.inches or 0.0, towards=consequence.kind == "pull")


def _hurt_supporter(ref: Referee, piece: Piece, foe: Piece, consequence: Consequence) -> None:
    """The foe may have fallen or been pushed since, so its supporters are the friends that are nearest to it."""
    gaps = {each.id: looking.apart(each, foe) for each in ref.others(piece) if each.side == piece.side}
    near = [ref[id] for id, gap in gaps.items() if gap <= min(gaps.values()) + TOUCHING]
    near = [each for each in near if all(it.id == foe.id for it in ref.foes(each))] or near
    if near:
        victim = ref.draw(piece, f"roll for {consequence.source}", near)
        harm.hurt(ref, victim, int(consequence.what), consequence.source, ())


def extra_action(ref: Referee, piece: Piece, source: str) -> None:
    if activations.of(ref, piece):
        ref.tell(piece, f"gains an action from {source}", "action")
        activations.add(ref, piece)


def _shift(ref: Referee, piece: Piece, other: Piece, inches: float, *, towards: bool) -> None:
    if pushing.is_fixed(ref, piece):
        return
    direction = looking.heading(piece.at, other.at) if towards else placing.away_from(piece, other)
    inches = min(inches, looking.apart(piece, other)) if towards else inches
    pushing.throw(ref, piece, direction, inches, other)
