"""Figures that must rush at another, and figures that cannot be rushed from afar."""

from collections.abc import Iterator

from frostgrave_rules.errors import RuleViolation
from frostgrave_rules.game import activations, looking, moving, treasure
from frostgrave_rules.game.actions import Action, ActionKind
from frostgrave_rules.game.activations import Cost
from frostgrave_rules.game.commanding import PERFORM
from frostgrave_rules.game.extras.creatures.stirring import stirs_of
from frostgrave_rules.game.hooks import Hooks
from frostgrave_rules.game.referee import TOUCHING, Referee
from frostgrave_rules.game.state import Piece
from frostgrave_rules.model.clauses import Flag, Quantity
from frostgrave_rules.model.habits import Cue
from frostgrave_rules.model.words.shots import ShotFlag, ShotQuantity

RUSH, _RUSHING = "rush", "rushing "


def _compelled(ref: Referee, piece: Piece) -> Action | None:
    """What it has to do next, if it is rushing at a figure and can go on."""
    activation = activations.of(ref, piece)
    ids = [tag.removeprefix(_RUSHING) for tag in activation.tags if tag.startswith(_RUSHING)] if activation else []
    token = ref.token(ids[0]) if ids else None
    if not (ids and (ref.playing(ids[0]) or (token and token.loose))):
        return None
    kit = ref.kit(piece)
    if foes := ref.foes(piece):
        unable = Flag.CANNOT_ATTACK in kit.flags or activations.refusal(ref, piece, Cost.ACTION, in_combat=True)
        return (
            None
            if unable or token or ref[ids[0]] not in foes
            else Action(ActionKind.FIGHT, figure=piece.id, target=ids[0])
        )
    ways = [
        Action(kind, figure=piece.id, target=ids[0]) for kind in [ActionKind.PICK_UP] * bool(token) + [ActionKind.MOVE]
    ]
    return next((each for each in ways if _is_open(ref, piece, each)), None)


def _is_open(ref: Referee, piece: Piece, action: Action) -> bool:
    try:
        for check in (moving.check, _check_approach) if action.kind is ActionKind.MOVE else (treasure.check_pick_up,):
            check(ref, piece, action)
        for hooks in [each for each in ref.hooked("check") if not isinstance(each, Urges)]:
            hooks.check(ref, piece, action)
    except RuleViolation:
        return False
    return True


def _coveted(ref: Referee, piece: Piece) -> dict[str, float]:
    """The tokens that it must go for, and how far off they are."""
    reach = ref.kit(piece).plus(0, ShotQuantity.COVETS)
    loose = (
        [it for it in ref.tokens if it.loose and not it.held] if reach and treasure.has_hands_for(ref, piece) else []
    )
    near = {each.id: looking.apart(piece, each.at) for each in loose if looking.sees(ref, piece, each.at)}
    return {id: inches for id, inches in near.items() if inches <= reach}


def _check_approach(ref: Referee, piece: Piece, action: Action) -> None:
    for foe in [each for each in ref.enemies(piece) if ShotFlag.ENGAGED_ON_SIGHT in ref.kit(each).flags]:
        limit = looking.facing(ref, foe, piece).ceiling(Quantity.SEEN_FROM)
        legs = moving.way(ref, piece, action) if limit and looking.apart(piece, foe) > limit.amount else ()
        if limit and legs and looking.apart(piece.body._replace(at=legs[-1].end), foe) <= TOUCHING:
            raise RuleViolation(limit.source, f'{piece} must start within {limit.amount}" of {foe} to engage it')


class Urges(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        seen = [each for stir in stirs_of(ref, piece, Cue.RUSHES) if stir.holds for each in stir.reached()]
        seen = [each for each in seen if looking.picks_out(ref, piece, each)]
        near = _coveted(ref, piece) | {each.id: looking.apart(piece, each) for each in seen}
        if near and activations.of(ref, piece):
            quarry = min(near, key=near.__getitem__)
            ref.tell(piece, f"must go for {ref.pieces.get(quarry, quarry)}")
            activations.tag(ref, piece, _RUSHING + quarry)

    def check(self, ref: Referee, piece: Piece, action: Action) -> None:
        if action.kind is ActionKind.MOVE:
            _check_approach(ref, piece, action)
            for stir in stirs_of(ref, piece, Cue.MOVES) if action.double else ():
                raise RuleViolation(stir.source, f"{piece} makes its moves one at a time, as each sets something off")
        must = _compelled(ref, piece)
        if must and action.what != RUSH and (action.kind, action.target) != (must.kind, must.target):
            raise RuleViolation("Activation", f"{piece} must go for {ref.pieces.get(must.target, must.target)}")

    def specials(self, ref: Referee, piece: Piece) -> Iterator[Action]:
        """The move itself may not be among those that are listed."""
        if (must := _compelled(ref, piece)) and must.kind is ActionKind.MOVE:
            yield Action(ActionKind.SPECIAL, figure=piece.id, what=RUSH)

    def special(self, ref: Referee, piece: Piece, action: Action) -> None:
        self.creature_acts(ref, piece)

    def creature_acts(self, ref: Referee, piece: Piece) -> bool:
        if must := _compelled(ref, piece):
            PERFORM[must.kind](ref, piece, must)
        return must is not None
