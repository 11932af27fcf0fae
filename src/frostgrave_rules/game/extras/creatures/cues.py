"""Sets off the auras whose cue has come."""

from collections.abc import Iterator
from functools import partial

from frostgrave_rules.game import activations
from frostgrave_rules.game.extras.creatures.stirring import Stir, all_stirs, stirs_of
from frostgrave_rules.game.extras.creatures.upshots import set_off
from frostgrave_rules.game.hooks import Hooks, Tripwire
from frostgrave_rules.game.kits import ACTIONS
from frostgrave_rules.game.magic.uses import Done, Play, Use
from frostgrave_rules.game.referee import Referee
from frostgrave_rules.game.state import Fate, Piece, Token
from frostgrave_rules.model.clauses import Quantity
from frostgrave_rules.model.habits import Cue
from frostgrave_rules.resolve.acts import Mark
from frostgrave_rules.resolve.events import Consequence
from frostgrave_rules.resolve.results import Winner

_ABOUT_ANOTHER = (Cue.FIGURE_DAMAGED, Cue.FIGURE_KILLED, Cue.FIGURE_CASTS, Cue.FIGURE_TOUCHES, Cue.FIGURE_CHARGES)
_PUT_OFF = (Cue.DAMAGED, Cue.FALLS, Cue.FIGURE_FALLS, Cue.TRIGGERED, Cue.ENSPELLED, *_ABOUT_ANOTHER)
_STRUCK = "struck by "


class Cues(Hooks):
    def activation_begins(self, ref: Referee, piece: Piece) -> None:
        stirs, before = all_stirs(ref, Cue.FIGURE_ACTIVATES), _actions(ref, piece)
        for stir in stirs:
            if ref.playing(piece.id) and stir.reaches(ref[piece.id]):
                set_off(stir, [ref[piece.id]])
        if stirs:
            before = _recount(ref, ref[piece.id], before)
        if stirs := stirs_of(ref, ref[piece.id], Cue.ACTIVATES):
            _set_off_all(stirs)
            _recount(ref, ref[piece.id], before)

    def activation_ends(self, ref: Referee, piece: Piece) -> None:
        _set_off_all(stirs_of(ref, piece, Cue.ACTIVATION_ENDS))

    def game_begins(self, ref: Referee) -> None:
        _set_off_all(all_stirs(ref, Cue.GAME_BEGINS))

    def turn_begins(self, ref: Referee) -> None:
        _set_off_all(all_stirs(ref, Cue.TURN_BEGINS))

    def initiative_rolled(self, ref: Referee, player: int, natural: int) -> None:
        _set_off_all([each for each in all_stirs(ref, Cue.INITIATIVE) if each.bearer.side == player], natural)

    def rolled(self, ref: Referee, piece: Piece, natural: int) -> None:
        _set_off_all(stirs_of(ref, piece, Cue.ROLLS), natural)
        for stir in all_stirs(ref, Cue.FIGURE_ROLLS):
            if ref.playing(stir.id) and stir.reaches(ref[piece.id]):
                set_off(stir, [ref[piece.id]], natural)

    def turn_ends(self, ref: Referee) -> None:
        _set_off_all(all_stirs(ref, Cue.TURN_ENDS))

    def tripwires(self, ref: Referee, piece: Piece) -> Iterator[Tripwire]:
        for stir in (*all_stirs(ref, Cue.FIGURE_NEARS), *_watching_moves(ref)):
            if stir.id != piece.id and not (stir.aura.on is Cue.FIGURE_NEARS and stir.reaches(piece)):
                radius = (stir.aura.radius or 0) + stir.bearer.radius + piece.radius
                yield Tripwire(stir.bearer.at, radius, partial(_comes_near, stir, piece.id))
        for stir in stirs_of(ref, piece, Cue.NEARS):
            for other in [each for each in ref.others(piece) if not stir.reaches(each)]:
                radius = (stir.aura.radius or 0) + other.radius + piece.radius
                yield Tripwire(other.at, radius, partial(_nears, stir, other.id))

    def moved(self, ref: Referee, piece: Piece, how: str) -> None:
        for stir in _watching_moves(ref) if how == "move" else ():
            piece, tag = ref[piece.id], _passed(stir)
            near = tag in piece.turn_tags or stir.reaches(piece)
            piece = ref.untag(piece.id, tag)
            if (
                near
                and ref.playing(piece.id)
                and (stir.aura.on is Cue.FIGURE_MOVES or stir.bearer not in ref.foes(piece))
            ):
                set_off(stir, [piece])
        if how == "move":
            _set_off_all(stirs_of(ref, ref[piece.id], Cue.MOVES))

    def joined_combat(self, ref: Referee, piece: Piece, foe: Piece) -> None:
        _put_off(ref, piece, Cue.FIGURE_TOUCHES, foe)
        _put_off(ref, foe, Cue.FIGURE_TOUCHES, piece)
        _put_off(ref, foe, Cue.FIGURE_CHARGES, piece)

    def fought(self, ref: Referee, attacker: Piece, defender: Piece, winner: Winner) -> None:
        for piece, foe, win in ((attacker, defender, Winner.DEFENDER), (defender, attacker, Winner.ATTACKER)):
            if stirs := stirs_of(ref, piece, Cue.FIGURE_BESTS):
                tags, struck = ref[piece.id].turn_tags, _STRUCK + foe.id
                ref.change(piece.id, turn_tags=tuple([each for each in tags if each != struck]))
                for stir in stirs if winner is win and struck not in tags else ():
                    set_off(stir, [foe])
            for stir in stirs_of(ref, foe, Cue.FIGURE_BEATEN) if winner is win else ():
                set_off(stir, [ref[piece.id]])

    def picked_up(self, ref: Referee, piece: Piece, token: Token) -> None:
        faces: dict[str, int] = {}
        for stir in all_stirs(ref, Cue.FIGURE_LOOTS):
            if ref.playing(piece.id) and ref.playing(stir.id) and stir.reaches(ref[piece.id]):
                if stir.aura.then.roll and stir.id not in faces:
                    faces[stir.id] = ref.roll(stir.bearer, f"roll for {stir.source}")
                set_off(stir, [ref[piece.id]], faces.get(stir.id))

    def damaged(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if by and stirs_of(ref, piece, Cue.FIGURE_BESTS) and any(foe.id == by.id for foe in ref.foes(piece)):
            ref.tag_for_turn(piece.id, _STRUCK + by.id)
        for stir in stirs_of(ref, piece, Cue.DAMAGED_IN_COMBAT):
            if by and any(foe.id == by.id for foe in ref.foes(piece)):
                set_off(stir, [each for each in stir.reached() if each.id != by.id])
        if by:
            _put_off(ref, ref[by.id], Cue.FIGURE_DAMAGED, piece)
        if piece.figure.health:
            _put_off(ref, piece, Cue.DAMAGED, by)

    def removed(self, ref: Referee, piece: Piece, by: Piece | None) -> None:
        if piece.fate is Fate.FALLEN:
            _put_off(ref, piece, Cue.FALLS, by)
            if by:
                _put_off(ref, ref[by.id], Cue.FIGURE_KILLED, piece)
            for id in dict.fromkeys([stir.id for stir in all_stirs(ref, Cue.FIGURE_FALLS)]):
                _put_off(ref, ref[id], Cue.FIGURE_FALLS, piece)

    def spell_cast(self, ref: Referee, piece: Piece) -> None:
        for id in dict.fromkeys([stir.id for stir in all_stirs(ref, Cue.FIGURE_CASTS)]):
            _put_off(ref, ref[id], Cue.FIGURE_CASTS, piece)

    def diverts(self, use: Use, marks: list[Mark], roll: int) -> list[Mark]:
        ref, ids = use.ref, [each.figure.id for each in marks]
        stirs = [it for it in all_stirs(ref, Cue.ENSPELLED) if it.id in ids and use.source.name in it.aura.then.spells]
        for stir in stirs:
            _put_off(ref, stir.bearer, Cue.ENSPELLED, use.piece)
        return [each for each in marks if all(stir.id != each.figure.id for stir in stirs)]

    def follows(self, ref: Referee, consequence: Consequence) -> None:
        if consequence.kind not in _PUT_OFF:
            return
        cue, other = Cue(consequence.kind), ref.pieces.get(consequence.by.id if consequence.by else "")
        if not ref.playing(consequence.who.id) and cue in (
            Cue.DAMAGED,
            Cue.ENSPELLED,
            Cue.FIGURE_CASTS,
            Cue.FIGURE_TOUCHES,
            Cue.FIGURE_CHARGES,
            Cue.FIGURE_FALLS,
        ):
            return
        for stir in stirs_of(ref, ref[consequence.who.id], cue):
            if cue in (*_ABOUT_ANOTHER, Cue.FIGURE_FALLS):
                set_off(stir, [other] if other and stir.reaches(other) else [])
            elif cue is not Cue.TRIGGERED or stir.source == consequence.source:
                set_off(stir, stir.reached())


def _put_off(ref: Referee, piece: Piece, cue: Cue, other: Piece | None) -> None:
    """Until the action is over, since its resolver may still hold the figures that this would change."""
    if stirs := stirs_of(ref, piece, cue):
        who, by = ref.who(piece), ref.who(other or piece)
        ref.chance.note(Consequence(kind=cue.value, who=who, by=by, source=stirs[0].source, text="reacts"))


def _set_off_all(stirs: list[Stir], face: int | None = None) -> None:
    for stir in stirs:
        if stir.ref.playing(stir.id):
            set_off(stir, stir.reached(), face)


def _stir(use: Use, done: Done) -> None:
    if use.ref.playing(use.piece.id):
        _set_off_all([it for it in stirs_of(use.ref, use.ref[use.piece.id], Cue.USED) if it.source == use.source.name])


PLAYS = {"stir": Play(_stir)}


def _actions(ref: Referee, piece: Piece) -> int:
    kit = ref.kit(piece)
    usual = kit.plus(ACTIONS, Quantity.ACTIONS)
    return usual if kit.action_limit is None else min(usual, kit.action_limit)


def _recount(ref: Referee, piece: Piece, before: int) -> int:
    """What has just befallen a figure may change its actions from `before`, unless something else took those away."""
    now, most, activation = _actions(ref, piece), ref.kit(piece).action_limit, activations.of(ref, piece)
    if activation and most is not None and most < activation.actions:
        not_moving = min(activation.not_moving, max(most - 1, 1))
        activations.change(ref, piece, actions=most, not_moving=not_moving, must_move=activation.must_move and most > 0)
    elif activation and now > before == activation.actions:
        ref.tell(piece, f"has {now} action{'s' * (now != 1)} after all", "action")
        activations.change(ref, piece, actions=now, not_moving=max(now - 1, 1))
    return now


def _watching_moves(ref: Referee) -> list[Stir]:
    return all_stirs(ref, Cue.FIGURE_PASSES) + all_stirs(ref, Cue.FIGURE_MOVES)


def _passed(stir: Stir) -> str:
    return f"passed {stir.source} of {stir.id}"


def _nears(stir: Stir, id: str) -> bool:
    if stir.ref.playing(id) and stir.reaches(stir.ref[id]):
        set_off(stir, [stir.ref[id]])
    return False


def _comes_near(stir: Stir, id: str) -> bool:
    ref, piece = stir.ref, stir.ref[id]
    if ref.playing(stir.id) and stir.reaches(piece):
        if stir.aura.on is Cue.FIGURE_NEARS:
            set_off(stir, [piece])
        else:
            ref.tag_for_turn(id, _passed(stir))
    return False
