"""Magic that narrows what a figure may choose to do."""

from math import dist

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, engaging, looking, moving
from frostgrave_rules.game.actions import MOVES, Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.magic.summons import DESERTER
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag

_SLACK = 1e-6


class Compulsions(Hooks):
    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if piece.turn_tags and action.kind in MOVES:
            _check_no_closer(ref, piece, action)
        if not piece.figure.effects:
            return
        kit = ref.kit(piece)
        if Flag.FURIOUS in kit.flags and (why := _fury_forbids(ref, piece, action)):
            raise RuleViolation(_source(ref, piece, Flag.FURIOUS), f"{piece} {why}")
        if Flag.NO_SELF_HARM in kit.flags and action.path:
            drops = [leg.start.z - leg.end.z for leg in moving.way(ref, piece, action) if leg.how == "fall"]
            if max(drops, default=0) >= ref.rules.options.harmful_fall:
                raise RuleViolation(_source(ref, piece, Flag.NO_SELF_HARM), f"{piece} cannot be made to hurt itself")

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        """A deserter walks off the table, and one that dares not close on its prey stays where it is."""
        if DESERTER in piece.tags and not ref.foes(piece) and Flag.ROOTED not in ref.kit(piece).flags:
            moving.perform(ref, piece, Action(ActionKind.LEAVE))
            return True
        if not piece.turn_tags or ref.foes(piece) or not any(engaging.is_cowed(piece, each) for each in ref.on_table):
            return False
        activations.finish(ref, piece)
        return True


def _check_no_closer(ref: Referee, piece: Piece, action: Action) -> None:
    for foe in [each for each in ref.on_table if engaging.is_cowed(piece, each)]:
        if any(dist(leg.end, foe.at) < dist(piece.at, foe.at) - _SLACK for leg in moving.way(ref, piece, action)):
            raise RuleViolation(_source(ref, foe, Flag.DREADFUL), f"{piece} dares go no closer to {foe} in this turn")


def _source(ref: Referee, piece: Piece, flag: Flag) -> str:
    active = ref.kit(piece).view.flagged(flag)
    return active.source if active else flag


def quarry(ref: Referee, piece: Piece) -> Piece | None:
    """The enemy that a furious figure must rush at, if it can move."""
    kit = ref.kit(piece)
    if Flag.ROOTED in kit.flags or not kit.move or activations.refusal(ref, piece, Cost.MOVE):
        return None
    free = [each for each in ref.enemies(piece) if not ref.foes(each) and not ref.kit(each).is_object]
    free.sort(key=lambda each: looking.apart(piece, each))
    return next(
        (each for each in free if engaging.can_engage(ref, piece, each) and looking.sees(ref, piece, each)), None
    )


def _fury_forbids(ref: Referee, piece: Piece, action: Action) -> str:
    if ref.foes(piece):
        unable = Flag.CANNOT_ATTACK in ref.kit(piece).flags or activations.refusal(
            ref, piece, Cost.ACTION, in_combat=True
        )
        return "" if unable or action.kind is ActionKind.FIGHT else "must fight"
    enemy = quarry(ref, piece)
    obeys = enemy is None or (action.kind is ActionKind.MOVE and action.target == enemy.id)
    return "" if obeys else f"must move towards {enemy}"
